"""A second count of recorded units: its scheme, and the comparison with the first."""

import itertools
import random
from collections.abc import Iterable, Iterator, Mapping
from contextvars import copy_context
from dataclasses import replace
from typing import Any, NamedTuple

from nqcore.base import AVAILABLE, IS_ICELAKE, Signal
from nqueens.base import machine
from nqueens.counting.schemes.checkerboard import CheckerboardScheme
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.errors import InputError
from nqueens.jobs.records import Checkpoints
from nqueens.runner.scheme import Kernel, Maker, Piece, Scheme, Subtotal

ALGORITHM = "second algorithm"


class Mismatch(NamedTuple):
    """Units, from ``start`` up to ``stop``, whose subtotal came out differently the second time."""

    file: str
    start: int
    stop: int
    subtotal: Subtotal
    recomputed: Subtotal

    def __str__(self) -> str:
        return (
            f"MISMATCH in {self.file}, units {self.start} to {self.stop - 1}: "
            f"recorded {self.subtotal}, recomputed {self.recomputed}"
        )

    def fields(self) -> dict[str, Any]:
        return {
            **self._asdict(),
            "subtotal": str(self.subtotal),
            "recomputed": str(self.recomputed),
        }


class Check(NamedTuple):
    """A record, or a few in a row, and the second count's pieces for the same units."""

    file: str
    records: list[Piece]
    again: list[Piece]

    @property
    def mismatch(self) -> Mismatch | None:
        first, second = (sum(p.subtotal for p in some) for some in (self.records, self.again))
        start, stop = self.records[0].start, self.records[-1].stop
        return None if first == second else Mismatch(self.file, start, stop, first, second)


class SecondScheme(Scheme):
    """Another scheme's units, by its second algorithm, or by its kernel on an instruction set."""

    def __init__(self, first: Scheme, instruction_set: str | None) -> None:
        self.first, self.instruction_set = first, instruction_set
        self.audit = "recount" if instruction_set else "audit"
        self.name, self.units, self.long_units = first.name, first.units, first.long_units
        self.sequential = first.sequential
        self.least_memory, self.most_memory = first.least_memory, first.most_memory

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


def second_counts(found: Checkpoints, recount: bool) -> list[tuple[Checkpoints, Scheme]]:
    """The records, with the scheme that counts them again.

    A recount takes, for each record, the fastest instruction set that did not make it.
    """
    if not recount:
        return [(found, SecondScheme(found.scheme, None))]
    if isinstance(found.scheme, FormulaScheme):
        raise InputError("this count needed no search, so --recount has nothing to run again")
    if not found.scheme.vectorised:
        raise InputError(
            f"--recount needs vector loops, and this count by {found.problem.method} has none; "
            "audit it with --seconds inf, or count again by another --method"
        )
    groups: dict[str, dict[Piece, str]] = {}
    for piece, file in found.pieces.items():
        used = _possible_sets(found, piece)
        if name := next((each for each in AVAILABLE if each not in used), None):
            groups.setdefault(name, {})[piece] = file
    if not groups:
        only = " and ".join(AVAILABLE)
        raise InputError(f"--recount needs another instruction set, but this CPU has only {only}")
    return [
        (replace(found, pieces=pieces), SecondScheme(found.scheme, name))
        for name, pieces in groups.items()
    ]


def spans_in_sample_order(found: Checkpoints, rng: random.Random) -> list[range]:
    """The recorded units, cut wherever a record starts or stops.

    Where units are long, short ones tend to come first, so that some end in the time allowed.
    """
    ends = sorted(found.starting_at.keys() | found.ending_at.keys())
    # How many records hold the units from each end to the next.
    depths = itertools.accumulate(
        len(found.starting_at.get(end, ())) - len(found.ending_at.get(end, ())) for end in ends
    )
    spans = list(itertools.compress(itertools.starmap(range, itertools.pairwise(ends)), depths))
    rng.shuffle(spans)
    if found.scheme.long_units:
        spans.sort(key=lambda span: found.scheme.cost(span) * rng.random())
    return spans


def compare(
    found: Checkpoints, again: Mapping[int, Piece], starts: Iterable[int]
) -> Iterator[Check]:
    """Check the records that start at some units. ``again`` has the second count, by its starts.

    The two may be cut differently, so each is followed until both stop at the same unit.
    """
    for start in starts:
        for record in found.starting_at.get(start, ()) if start in again else ():
            ours, theirs = [record], [again[start]]
            while ours[-1].stop != theirs[-1].stop:
                if theirs[-1].stop < ours[-1].stop and theirs[-1].stop in again:
                    theirs.append(again[theirs[-1].stop])
                elif ours[-1].stop < theirs[-1].stop and ours[-1].stop in found.starting_at:
                    ours.append(found.starting_at[ours[-1].stop][0])
                else:
                    break
            else:
                yield Check(found.pieces[record], ours, theirs)


def confirmed(found: Checkpoints) -> tuple[dict[str, list[Piece]], set[Mismatch]]:
    """The records that each route has confirmed, by the audits' files, and those that differ."""
    routes, mismatches = dict[str, list[Piece]](), set[Mismatch]()
    for file in found.audits:
        again = {piece.start: piece for piece in file.pieces}
        for check in compare(found, again, again):
            if check.mismatch:
                mismatches.add(check.mismatch)
                continue
            sets = {name for each in check.records for name in _possible_sets(found, each)}
            for piece in check.again:
                route = route_of(file.header["audit"], piece.maker)
                # The same loops again would repeat any fault of their own.
                if route == ALGORITHM or (piece.maker and piece.maker.instruction_set not in sets):
                    routes.setdefault(route, []).append(piece)
    return routes, mismatches


def route_of(audit: str | None, maker: Maker | None) -> str:
    return f"kernel on {maker.instruction_set}" if audit == "recount" and maker else ALGORITHM


def union(spans: Iterable[Piece]) -> list[range]:
    """Their units, as spans that rise and do not touch."""
    joined: list[range] = []
    for start, stop in sorted(span[:2] for span in spans):
        if joined and start <= joined[-1].stop:
            start, stop = joined[-1].start, max(stop, joined.pop().stop)
        joined.append(range(start, stop))
    return joined


def _possible_sets(found: Checkpoints, piece: Piece) -> list[str]:
    """The instruction sets whose loops may have made a record.

    That is usually the one that it names. But version 1.1.0 wrote "avx512" for the checkerboard
    even on CPUs before Ice Lake, where it ran its AVX2 loops. So such a record may be by either,
    unless this machine has the same model of CPU and shows it to be a later one.
    """
    maker = piece.maker or Maker.here()
    is_checkerboard = isinstance(found.scheme.terms()[0], CheckerboardScheme)
    is_doubtful = is_checkerboard and maker[:2] == ("1.1.0", "avx512")
    if is_doubtful and not (IS_ICELAKE and maker.cpu == machine.cpu_name()):
        return ["avx512", "avx2"]
    return [maker.instruction_set]
