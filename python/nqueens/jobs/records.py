"""Read the checkpoints of one count together, with those of its audits, and total them."""

import itertools
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from nqueens.boards.problem import Problem
from nqueens.counting.selection import recorded_scheme, schemes_of, select
from nqueens.errors import CheckpointError
from nqueens.runner.checkpoint import coverage, file_format
from nqueens.runner.checkpoint.file_format import Header
from nqueens.runner.run import Options
from nqueens.runner.scheme import Piece, Scheme, Shard, size

#: How many files, shards or runs of shards a message names.
_NAMED = 6


class File(NamedTuple):
    name: str
    header: Header
    pieces: list[Piece]
    sha256: str


@dataclass
class Checkpoints:
    """The checkpoints of one problem, by one scheme."""

    problem: Problem
    scheme: Scheme
    #: Each distinct record, and the first file that holds it.
    pieces: dict[Piece, str]
    #: How many shards the count was cut into; the most, if the files differ.
    parts: int
    #: The files of second counts, whose records are never among the pieces.
    audits: list[File]

    @cached_property
    def settled(self) -> list[Piece]:
        return coverage.settle(self.pieces)

    @cached_property
    def gaps(self) -> list[range]:
        """The units that no record covers."""
        return list(coverage.missing(self.scheme.blocks(Shard()), self.settled))

    @cached_property
    def starting_at(self) -> dict[int, list[Piece]]:
        return _grouped(self.pieces, 0)

    @cached_property
    def ending_at(self) -> dict[int, list[Piece]]:
        return _grouped(self.pieces, 1)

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


def read(paths: Sequence[str | os.PathLike[str]]) -> list[File]:
    """A folder stands for its checkpoints."""
    names: list[str] = []
    for path in (os.fspath(each) for each in paths):
        if os.path.isdir(path):
            inside = (os.path.join(path, name) for name in sorted(os.listdir(path)))
            names += (n for n in inside if n.endswith(".jsonl") or file_format.is_checkpoint(n))
        else:
            names.append(path)
    leases = {f"{name}.lock" for name in names}  # A pattern such as shards/* finds these too.
    contents = {name: file_format.load(name) for name in dict.fromkeys(names) if name not in leases}
    # A shard killed at its start leaves no header, and has no work to lose.
    return [File(name, c.header, c.pieces, c.sha256) for name, c in contents.items() if c.header]


def combine(files: list[File]) -> Checkpoints:
    """Refuses a mix of problems or of methods."""
    by_scheme: dict[tuple[str, str], list[File]] = {}
    for file in files:
        if _without_method(file.header) != _without_method(files[0].header):
            raise mixed_problems(files[0], file)
        key = str(file.header["problem"].get("method")), file.header["scheme"]
        by_scheme.setdefault(key, []).append(file)
    if len(by_scheme) > 1:
        raise _mixed_schemes(list(by_scheme.values()))
    return _combine(files)


def merge(found: Checkpoints) -> int:
    """The count, if the records agree and cover every unit."""
    refuse_gaps([found])
    return found.scheme.total(sum(piece.subtotal for piece in found.settled))


def refuse_gaps(counts: list[Checkpoints]) -> None:
    if not (unfinished := [found for found in counts if found.gaps]):
        return
    first, advice = unfinished[0], "resume the count"
    if first.parts > 1:
        advice = f"rerun {_shards(unfinished)}"
        # A shard that has no file yet cannot follow its checkpoint.
        chosen, scheme = select(first.problem._replace(method="auto"), Options())
        if (chosen.method, scheme.name) != (first.problem.method, first.scheme.name):
            advice += f" with {_how_to_begin(first)}"
    if any(found.audits and not found.pieces for found in unfinished):
        advice = "an audit's records are not the count's, so give the count's own files too"
    missing, units = sum(size(c.gaps) for c in unfinished), sum(c.scheme.units for c in counts)
    raise CheckpointError(f"{missing:,} of {units:,} units are missing; {advice}")


def problem_of(file: File) -> Problem:
    try:
        return Problem.from_description(file.header["problem"])
    except (TypeError, ValueError) as error:
        raise CheckpointError(f"{file.name} holds an unknown problem: {error}") from None


def mixed_problems(one: File, other: File) -> CheckpointError:
    return CheckpointError(
        f"mixed problems: {one.name} holds {file_format.describe(one.header)}, "
        f"but {other.name} holds {file_format.describe(other.header)}"
    )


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


def _grouped(pieces: Iterable[Piece], field: Literal[0, 1]) -> dict[int, list[Piece]]:
    groups: dict[int, list[Piece]] = {}
    for piece in pieces:
        groups.setdefault(piece[field], []).append(piece)
    return groups


def _combine(files: list[File]) -> Checkpoints:
    problem = problem_of(files[0])
    # The files differ only in their shards, unless one's numbers are forged or a later release's.
    kinds = {(file.header["units"], file.header["block"]): file for file in files}
    [scheme] = [recorded_scheme(problem, file.header, file.name) for file in kinds.values()]
    own = [file for file in files if "audit" not in file.header]
    first = {piece[:3]: (piece, file.name) for file in reversed(own) for piece in file.pieces}
    parts = max((file.header["shard"][1] for file in own), default=1)
    audits = [file for file in files if "audit" in file.header]
    return Checkpoints(problem, scheme, dict(first.values()), parts, audits)


def _how_to_begin(found: Checkpoints) -> str:
    """What gives a new shard the same units."""
    if next(schemes_of(found.problem)).name == found.scheme.name:
        return f"--method {found.problem.method}"
    return f"a release whose units are {found.scheme.name}"


def _mixed_schemes(groups: list[list[File]]) -> CheckpointError:
    """Schemes number their units differently, so only one's work can be kept: the furthest on."""
    sets = [(_combine(files), files) for files in groups]
    best = min(sets, key=lambda each: size(each[0].gaps) / each[0].scheme.units)[0]
    others = [file.name for found, files in sets if found is not best for file in files]
    if best.gaps:
        work = f"run {_shards([best])}" if best.parts > 1 else "resume the count"
        advice = f"{work} with {_how_to_begin(best)}"
    else:
        advice = f"the files of {_how_to_begin(best)} are complete"
    counted = ", ".join(f"{files[0].name} by {found.problem.method}" for found, files in sets)
    return CheckpointError(f"mixed methods ({counted}): set aside {_few(others, ', ')}; {advice}")


def _shards(counts: list[Checkpoints]) -> str:
    """The shards that their gaps lie in, as words."""
    found, shards = counts[0], sorted({shard for c in counts for shard in c.shards_of(c.gaps)})
    if len(shards) <= _NAMED:
        names = ", ".join(f"{shard}/{found.parts}" for shard in shards)
        return f"shards {names}" if len(shards) > 1 else f"shard {names}"
    runs = _few(as_ranges(shards), ",")
    return f"{len(shards):,} of {found.parts:,} shards ({runs}; `nqueens status` lists them)"


def _few(names: list[str], separator: str) -> str:
    return separator.join([*names[:_NAMED], "..."] if len(names) > _NAMED else names)
