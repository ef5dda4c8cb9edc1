"""The records of one count, from all its checkpoints, with the files of its audits."""

from __future__ import annotations

import hashlib
import sys
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from nqueens.base.arguments import brief
from nqueens.boards.problem import Problem
from nqueens.counting.selection import schemes_of
from nqueens.errors import CheckpointError, InputError
from nqueens.runner.checkpoint import coverage, file_format
from nqueens.runner.checkpoint.file_format import Header
from nqueens.runner.scheme import Piece, Scheme, Shard


class File(NamedTuple):
    """A checkpoint, as it was read."""

    name: str
    header: Header
    pieces: list[Piece]
    sha256: str

    @property
    def audit(self) -> str | None:
        """Which kind of second count it holds, if it holds one."""
        return self.header.get("audit")

    @property
    def parts(self) -> int:
        return Shard(*self.header["shard"]).parts


def read_file(name: str, is_standard_input: bool = False) -> File | None:
    """None if it has no header. A shard that was killed at its start has no work to lose."""
    with nullcontext(sys.stdin.buffer) if is_standard_input else open(name, "rb") as stream:
        data = file_format.read_bytes(stream, name)
    contents = file_format.parse(data, name)
    if contents.header is None:
        return None
    return File(name, contents.header, contents.pieces, hashlib.sha256(data).hexdigest())


@dataclass
class Records:
    #: With its method.
    problem: Problem
    scheme: Scheme
    #: Each distinct record, and the first file that holds it.
    pieces: dict[Piece, str] = field(default_factory=dict)
    #: How many shards the count was cut into; the most, if the files differ.
    parts: int = 1
    #: The files of second counts, whose records are never among the pieces.
    audits: list[File] = field(default_factory=list)

    @classmethod
    def of(cls, files: list[File]) -> Records:
        """From files of one problem, by one scheme."""
        # The files differ only in their shards, unless one's numbers are forged or a later
        # release's. So one file of each kind is checked.
        kinds = {(file.header["units"], file.header["block"]): file for file in files}
        [(problem, scheme)] = [recorded_scheme(file.header, file.name) for file in kinds.values()]
        records = cls(problem, scheme, audits=[file for file in files if file.audit])
        claims = set()
        for file in files:
            if file.audit:
                continue
            records.parts = max(records.parts, file.parts)
            for piece in file.pieces:
                if piece.claim not in claims:
                    claims.add(piece.claim)
                    records.pieces[piece] = file.name
        return records

    @cached_property
    def settled(self) -> list[Piece]:
        """The records, joined so that none overlap. Raises CheckpointError if they disagree."""
        return coverage.settle(self.pieces)

    @cached_property
    def gaps(self) -> list[range]:
        """The units that no record covers, cut where blocks end."""
        return list(coverage.missing(self.scheme.blocks(Shard()), self.settled))

    @cached_property
    def by_block(self) -> dict[int, list[Piece]]:
        size = self.scheme.block
        blocks: dict[int, list[Piece]] = {}
        for piece in self.pieces:
            blocks.setdefault(piece.start // size, []).append(piece)
        return blocks

    @cached_property
    def by_start(self) -> dict[int, Piece]:
        """One of the records that start at each unit."""
        return {piece.start: piece for piece in self.pieces}

    @property
    def missing_shards(self) -> list[int]:
        return sorted({self.scheme.shard_of(gap.start, self.parts) for gap in self.gaps})

    def count(self) -> Any:
        """What the records add up to. They must have no gaps."""
        return self.scheme.total(sum(piece.subtotal for piece in self.settled))


def recorded_problem(header: Header, name: str) -> Problem:
    try:
        return Problem.from_description(header["problem"])
    except (TypeError, ValueError) as error:
        raise CheckpointError(f"{name} holds an unknown problem: {error}") from None


def recorded_scheme(header: Header, name: str) -> tuple[Problem, Scheme]:
    """The problem and the scheme that a checkpoint's header names."""
    problem = recorded_problem(header, name)
    numbering = {key: value for key, value in header.items() if key != "audit"}
    with suppress(InputError):
        for scheme in schemes_of(problem):
            ours = file_format.make_header(problem.describe(), scheme, Shard(*header["shard"]))
            if file_format.same_count(numbering, ours):
                return problem, scheme
    raise CheckpointError(
        f"{name} has work units that this nqueens does not know "
        f"({brief(header['scheme'])}, method={problem.method}); it may need a newer one"
    )
