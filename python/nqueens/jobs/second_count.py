"""The two routes by which an audit counts units again, and what each route can confirm.

One is the scheme's second algorithm. The other, a recount, is its own kernel with the vector loops
of another instruction set.
"""

from contextvars import copy_context
from dataclasses import replace
from typing import NamedTuple

from nqcore.base import AVAILABLE, IS_ICELAKE, Signal
from nqueens.base import machine
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.errors import InputError
from nqueens.jobs.records import Records
from nqueens.runner.scheme import Kernel, Maker, Piece, Scheme, Subtotal

ALGORITHM = "second algorithm"


class SecondScheme(Scheme):
    """Another scheme's units, by its second algorithm, or by its kernel on an instruction set."""

    def __init__(self, first: Scheme, instruction_set: str | None) -> None:
        self.first = first
        self.instruction_set = instruction_set
        self.audit = "recount" if instruction_set else "audit"
        self.name = first.name
        self.units = first.units
        self.long_units = first.long_units
        self.sequential = first.sequential
        self.least_memory = first.least_memory
        self.most_memory = first.most_memory

    def kernel(self, memory: int) -> Kernel:
        if self.instruction_set is None:
            return self.first.audit_kernel(memory)
        return _Recount(self.first, memory, self.instruction_set)

    audit_kernel = kernel

    def maker(self) -> Maker:
        here = Maker.here()
        return here._replace(instruction_set=self.instruction_set or here.instruction_set)


class _Recount:
    """A kernel may make its parts only when it needs them, so the choice holds while it runs."""

    def __init__(self, scheme: Scheme, memory: int, instruction_set: str) -> None:
        self._context = copy_context()
        self._context.run(machine.chosen_instruction_set.set, instruction_set)
        self._kernel = self._context.run(scheme.kernel, memory)

    def run(self, start: int, stop: int, signal: Signal) -> tuple[int, Subtotal]:
        return self._context.run(self._kernel.run, start, stop, signal)


class SecondCount(NamedTuple):
    """Some records, and the scheme that counts their units again."""

    records: Records
    scheme: SecondScheme


def by_second_algorithm(counts: list[Records]) -> list[SecondCount]:
    return [SecondCount(records, SecondScheme(records.scheme, None)) for records in counts]


def by_other_loops(counts: list[Records]) -> list[SecondCount]:
    """Each record goes to the fastest instruction set that did not make it.

    Units that have no vector loops are left out, since the same code would run again.
    """
    seconds = []
    has_vector_loops = False
    for records in counts:
        groups: dict[str, dict[Piece, str]] = {}
        for piece, file in records.pieces.items():
            if not can_recount(records.scheme, piece):
                continue
            has_vector_loops = True
            used = _possible_sets(records.scheme, piece)
            others = [name for name in AVAILABLE if name not in used]
            if others:
                groups.setdefault(others[0], {})[piece] = file
        for name, pieces in groups.items():
            scheme = SecondScheme(records.scheme, name)
            seconds.append(SecondCount(replace(records, pieces=pieces), scheme))
    if not has_vector_loops:
        raise _no_vector_loops(counts[0])
    if not seconds:
        only = " and ".join(AVAILABLE)
        raise InputError(f"--recount needs another instruction set, but this CPU has only {only}")
    return seconds


def _no_vector_loops(records: Records) -> InputError:
    if isinstance(records.scheme, FormulaScheme):
        return InputError("this count needed no search, so --recount has nothing to run again")
    if records.scheme.vectorised:
        return InputError("--recount needs vector loops, and these units have none; leave it out")
    return InputError(
        f"--recount needs vector loops, and this count by {records.problem.method} has none; "
        "audit it with --seconds inf, or count again by another --method"
    )


def can_recount(scheme: Scheme, units: Piece | range) -> bool:
    """Whether the whole block that holds some units has vector loops."""
    start = units.start - units.start % scheme.block
    return scheme.has_vector_loops(range(start, min(start + scheme.block, scheme.units)))


def route_of(audit: str | None, maker: Maker | None) -> str:
    """In words, from the kind of an audit and the maker of one of its pieces."""
    return f"kernel on {maker.instruction_set}" if audit == "recount" and maker else ALGORITHM


def is_independent(scheme: Scheme, audit: str | None, again: Piece, first: list[Piece]) -> bool:
    """Whether other code made a second count's piece than made the first count's.

    The same loops again would repeat any fault of their own.
    """
    if audit != "recount":
        return True
    if again.maker is None or not can_recount(scheme, again):
        return False
    return all(again.maker.instruction_set not in _possible_sets(scheme, piece) for piece in first)


def _possible_sets(scheme: Scheme, piece: Piece) -> list[str]:
    """The instruction sets whose loops may have made a record.

    That is usually the one that it names. But version 1.1.0 wrote "avx512" for the checkerboard
    even on CPUs before Ice Lake, where it ran its AVX2 loops. So such a record may be by either,
    unless this machine has the same model of CPU and shows it to be a later one.
    """
    maker = piece.maker or Maker.here()
    is_old_avx512 = maker.version == "1.1.0" and maker.instruction_set == "avx512"
    if is_old_avx512 and scheme.name.startswith("checkerboard/1"):
        is_known_cpu = IS_ICELAKE and maker.cpu == machine.cpu_name()
        if not is_known_cpu:
            return ["avx512", "avx2"]
    return [maker.instruction_set]
