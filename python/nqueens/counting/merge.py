"""Work with checkpoints after the fact: total them, or audit them."""

from __future__ import annotations

import os
import random
import time
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from nqcore.base.kernel import Signal
from nqueens.counting.problem import Problem
from nqueens.errors import CheckpointError
from nqueens.runner.checkpoint import file_format, ledger
from nqueens.runner.run import Options, local_workers
from nqueens.runner.scheme import Piece, Scheme, Shard
from nqueens.runner.threads import claim, count_span, run_workers

if TYPE_CHECKING:
    from nqueens.runner.scheme import Subtotal


class Recorded(NamedTuple):
    """The checkpoints of one problem."""

    problem: Problem
    scheme: Scheme
    #: Each distinct record, and the first file that holds it.
    pieces: dict[Piece, str]
    #: How many shards the count was cut into; the most, if the files differ.
    parts: int


class Mismatch(NamedTuple):
    file: str
    piece: Piece
    recomputed: Subtotal


class Audit(NamedTuple):
    checked: list[Piece]
    mismatches: list[Mismatch]


def load(paths: Sequence[str | os.PathLike[str]]) -> Recorded:
    """Read checkpoints, and refuse a mix of problems."""
    files = [(os.fspath(path), file_format.load(path)) for path in paths]
    # A shard killed at its start leaves no header, and has no work to lose.
    headers = [(name, found.header) for name, found in files if found.header is not None]
    if not headers:
        raise CheckpointError(f"{files[0][0]} holds no checkpoint")
    first_name, first = headers[0]
    try:
        problem = Problem.from_description(first["problem"])
        scheme = problem.scheme()
    except (TypeError, ValueError) as error:
        raise CheckpointError(f"{first_name} holds an unknown problem: {error}") from None
    for name, header in headers:
        if header["problem"] != first["problem"]:
            raise CheckpointError(
                f"mixed problems: {first_name} holds {file_format.describe(first)}, "
                f"but {name} holds {file_format.describe(header)}"
            )
        if header != file_format.make_header(problem.describe(), scheme, Shard(*header["shard"])):
            raise CheckpointError(f"{name} has work units that this nqueens does not know")
    pieces = {piece: name for name, found in reversed(files) for piece in found.pieces}
    return Recorded(problem, scheme, pieces, max(header["shard"][1] for _, header in headers))


def merge(recorded: Recorded) -> int:
    """The count, if the records agree and cover every unit."""
    scheme, settled = recorded.scheme, ledger.settle(recorded.pieces)
    gaps = list(ledger.missing(scheme.blocks(Shard()), settled))
    if gaps:
        shards = sorted({gap.start // scheme.block % recorded.parts + 1 for gap in gaps})
        names = ", ".join(f"{shard}/{recorded.parts}" for shard in shards)
        advice = f"rerun shard{'s' * (len(shards) > 1)} {names}"
        raise CheckpointError(
            f"{sum(map(len, gaps)):,} of {scheme.units:,} units are missing; "
            f"{advice if recorded.parts > 1 else 'resume the count'}"
        )
    return scheme.total(sum(piece.subtotal for piece in settled))


def audit(recorded: Recorded, options: Options, seconds: float, seed: int) -> Audit:
    """Recompute records in a seeded random order, until all are done or time runs out."""
    workers, memory = local_workers(recorded.scheme, options)
    deadline = time.monotonic() + seconds
    waiting = deque(random.Random(seed).sample(sorted(recorded.pieces), len(recorded.pieces)))
    result = Audit([], [])

    def work(signal: Signal) -> None:
        checker = recorded.scheme.checker(memory)
        for piece in claim(waiting, signal):
            parts = list(count_span(checker, range(piece.start, piece.stop), signal))
            if parts and parts[-1].stop == piece.stop:
                result.checked.append(piece)
                recomputed = sum(part.subtotal for part in parts)
                if recomputed != piece.subtotal:
                    result.mismatches.append(Mismatch(recorded.pieces[piece], piece, recomputed))

    def tick(signal: Signal) -> None:
        if time.monotonic() > deadline:
            signal.stop()

    run_workers(work, min(workers, len(waiting)), tick)
    result.mismatches.sort()
    return result
