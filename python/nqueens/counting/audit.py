"""Recompute a sample of the work in checkpoints, by a different algorithm."""

from __future__ import annotations

import random
import time
from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from nqcore.base.kernel import Signal
from nqueens.counting.merge import Checkpoints
from nqueens.runner.run import Options, local_workers
from nqueens.runner.scheme import Piece
from nqueens.runner.threads import claim, count_span, run_workers

if TYPE_CHECKING:
    from nqueens.runner.scheme import Subtotal


class Mismatch(NamedTuple):
    file: str
    piece: Piece
    recomputed: Subtotal


class Audit(NamedTuple):
    checked: list[Piece]
    mismatches: list[Mismatch]


def _in_sample_order(found: Checkpoints, rng: random.Random) -> list[Piece]:
    """Where units are long, short ones tend to come first, so that some end in the time allowed."""
    pieces = rng.sample(sorted(found.pieces), len(found.pieces))
    if found.scheme.long_units:
        pieces.sort(key=lambda piece: found.scheme.cost(range(*piece[:2])) * rng.random())
    return pieces


def audit(found: Checkpoints, options: Options, seconds: float, seed: int) -> Audit:
    """Recompute records in a seeded random order, until all are done or time runs out."""
    workers, memory = local_workers(found.scheme, options)
    deadline = time.monotonic() + seconds
    waiting = deque(_in_sample_order(found, random.Random(seed)))
    result = Audit([], [])

    def work(signal: Signal) -> None:
        kernel = found.scheme.audit_kernel(memory)
        for piece in claim(waiting, signal):
            parts = list(count_span(kernel, range(piece.start, piece.stop), signal))
            if parts and parts[-1].stop == piece.stop:
                result.checked.append(piece)
                recomputed = sum(part.subtotal for part in parts)
                if recomputed != piece.subtotal:
                    result.mismatches.append(Mismatch(found.pieces[piece], piece, recomputed))

    def tick(signal: Signal) -> None:
        if time.monotonic() > deadline:
            signal.stop()

    run_workers(work, min(workers, len(waiting)), tick)
    result.mismatches.sort()
    return result
