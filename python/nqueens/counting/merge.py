"""Read the checkpoints of one count together, and total them."""

import itertools
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from nqueens.boards.problem import Problem
from nqueens.counting.selection import recorded_scheme, schemes_of, select
from nqueens.errors import CheckpointError
from nqueens.runner.checkpoint import file_format, ledger
from nqueens.runner.checkpoint.file_format import Header
from nqueens.runner.run import Options
from nqueens.runner.scheme import Piece, Scheme, Shard

#: How many files, shards or runs of shards a message names.
_NAMED = 6


@dataclass
class Checkpoints:
    """The checkpoints of one problem, by one scheme."""

    problem: Problem
    scheme: Scheme
    #: Each distinct record, and the first file that holds it.
    pieces: dict[Piece, str]
    #: How many shards the count was cut into; the most, if the files differ.
    parts: int

    @cached_property
    def settled(self) -> list[Piece]:
        return ledger.settle(self.pieces)

    def gaps(self) -> list[range]:
        """The units that no record covers."""
        return list(ledger.missing(self.scheme.blocks(Shard()), self.settled))

    def shards_of(self, spans: Iterable[range]) -> list[int]:
        """The shards that some spans, each within a block, lie in."""
        return sorted({self._shard_of(span.start, self.parts) for span in spans})

    def part(self, shard: Shard, units: range) -> "Checkpoints":
        """Only the records of a shard that hold any of some units."""
        pieces = {
            piece: file
            for piece, file in self.pieces.items()
            if self._shard_of(piece.start, shard.parts) == shard.number
            if piece.start < units.stop and units.start < piece.stop
        }
        return replace(self, pieces=pieces)

    def _shard_of(self, unit: int, parts: int) -> int:
        return unit // self.scheme.block % parts + 1


class _File(NamedTuple):
    name: str
    header: Header
    pieces: list[Piece]


def load(paths: Sequence[str | os.PathLike[str]]) -> Checkpoints:
    """Read checkpoints, and refuse a mix of problems or of methods."""
    names = [os.fspath(path) for path in paths]
    leases = {f"{name}.lock" for name in names}  # A pattern such as shards/* finds these too.
    contents = [(name, file_format.load(name)) for name in names if name not in leases]
    # A shard killed at its start leaves no header, and has no work to lose.
    files = [_File(name, each.header, each.pieces) for name, each in contents if each.header]
    if not files:
        raise CheckpointError(f"{contents[0][0]} holds no checkpoint")
    first = files[0]
    by_scheme: dict[tuple[str, str], list[_File]] = {}
    for file in files:
        if _without_method(file.header) != _without_method(first.header):
            raise CheckpointError(
                f"mixed problems: {first.name} holds {file_format.describe(first.header)}, "
                f"but {file.name} holds {file_format.describe(file.header)}"
            )
        key = str(file.header["problem"].get("method")), file.header["scheme"]
        by_scheme.setdefault(key, []).append(file)
    if len(by_scheme) > 1:
        raise _mixed_schemes(list(by_scheme.values()))
    return _combine(files)


def merge(found: Checkpoints) -> int:
    """The count, if the records agree and cover every unit."""
    if gaps := found.gaps():
        advice = f"rerun {_shards(found, gaps)}" if found.parts > 1 else "resume the count"
        # A shard that has no file yet cannot follow its checkpoint.
        if found.parts > 1:
            chosen, scheme = select(found.problem._replace(method="auto"), Options())
            if (chosen.method, scheme.name) != (found.problem.method, found.scheme.name):
                advice += f" with {_how_to_begin(found)}"
        raise CheckpointError(
            f"{sum(map(len, gaps)):,} of {found.scheme.units:,} units are missing; {advice}"
        )
    return found.scheme.total(sum(piece.subtotal for piece in found.settled))


def as_ranges(numbers: list[int]) -> list[str]:
    """Rising numbers in the runs that ``sbatch --array`` takes.

    >>> as_ranges([1, 2, 3, 5, 7, 8])
    ['1-3', '5', '7-8']
    """
    groups = itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in group] for _, group in groups]
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def _without_method(header: Header) -> dict[str, Any]:
    return {**header["problem"], "method": None}


def _combine(files: list[_File]) -> Checkpoints:
    try:
        problem = Problem.from_description(files[0].header["problem"])
    except (TypeError, ValueError) as error:
        raise CheckpointError(f"{files[0].name} holds an unknown problem: {error}") from None
    # The files differ only in their shards, unless one's numbers are forged or a later release's.
    kinds = {(file.header["units"], file.header["block"]): file for file in files}
    [scheme] = [recorded_scheme(problem, file.header, file.name) for file in kinds.values()]
    first = {piece[:3]: (piece, file.name) for file in reversed(files) for piece in file.pieces}
    pieces = dict(first.values())
    return Checkpoints(problem, scheme, pieces, max(file.header["shard"][1] for file in files))


def _how_to_begin(found: Checkpoints) -> str:
    """What gives a new shard the same units."""
    if next(schemes_of(found.problem)).name == found.scheme.name:
        return f"--method {found.problem.method}"
    return f"a release whose units are {found.scheme.name}"


def _mixed_schemes(groups: list[list[_File]]) -> CheckpointError:
    """Schemes number their units differently, so only one's work can be kept: the furthest on."""
    sets = [(_combine(files), files) for files in groups]
    best = min(sets, key=lambda each: sum(map(len, each[0].gaps())) / each[0].scheme.units)[0]
    others = [file.name for found, files in sets if found is not best for file in files]
    if gaps := best.gaps():
        work = f"run {_shards(best, gaps)}" if best.parts > 1 else "resume the count"
        advice = f"{work} with {_how_to_begin(best)}"
    else:
        advice = f"the files of {_how_to_begin(best)} are complete"
    counted = ", ".join(f"{files[0].name} by {found.problem.method}" for found, files in sets)
    return CheckpointError(f"mixed methods ({counted}): set aside {_few(others, ', ')}; {advice}")


def _shards(found: Checkpoints, gaps: list[range]) -> str:
    """The shards that the gaps lie in, as words."""
    shards = found.shards_of(gaps)
    if len(shards) <= _NAMED:
        names = ", ".join(f"{shard}/{found.parts}" for shard in shards)
        return f"shards {names}" if len(shards) > 1 else f"shard {names}"
    runs = _few(as_ranges(shards), ",")
    return f"{len(shards):,} of {found.parts:,} shards ({runs}; `nqueens status` lists them)"


def _few(names: list[str], separator: str) -> str:
    return separator.join([*names[:_NAMED], "..."] if len(names) > _NAMED else names)
