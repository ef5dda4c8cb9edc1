"""Recompute a sample of the work in checkpoints, another way."""

import random
import time
from collections import Counter, deque
from typing import NamedTuple

from nqcore.base import AVAILABLE, IS_ICELAKE, Signal
from nqueens.base import machine
from nqueens.base.threads import claim, run_workers
from nqueens.counting.merge import Checkpoints
from nqueens.counting.schemes.checkerboard import CheckerboardScheme
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.errors import InputError
from nqueens.runner.progress import reporter
from nqueens.runner.run import Options, local_workers
from nqueens.runner.scheme import Maker, Piece, Subtotal
from nqueens.runner.spans import subtotal_of


class Mismatch(NamedTuple):
    file: str
    piece: Piece
    recomputed: Subtotal


class Audit(NamedTuple):
    checked: list[Piece]
    mismatches: list[Mismatch]


def _in_sample_order(found: Checkpoints, rng: random.Random) -> list[Piece]:
    """Where units are long, short ones tend to come first, so that some end in the time allowed."""
    pieces = rng.sample(sorted(found.pieces, key=lambda piece: piece[:3]), len(found.pieces))
    if found.scheme.long_units:
        pieces.sort(key=lambda piece: found.scheme.cost(piece.span) * rng.random())
    return pieces


def other_instruction_set(found: Checkpoints) -> str:
    """Of those that made the fewest records, the fastest. Format 1 is taken to use the default."""
    if isinstance(found.scheme, FormulaScheme):
        raise InputError("this count needed no search, so --recount has nothing to run again")
    if not found.scheme.vectorised:
        raise InputError(
            f"--recount needs vector loops, and this count by {found.problem.method} has none; "
            "audit it with --seconds inf, or count again by another --method"
        )
    made = Counter(name for piece in found.pieces for name in _possible_sets(found, piece))
    name = min(AVAILABLE, key=made.__getitem__)
    if made[name] == len(found.pieces):
        raise InputError(f"--recount needs another instruction set, but this CPU has only {name}")
    return name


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


def audit(
    found: Checkpoints, options: Options, seconds: float, seed: int, recount_on: str | None = None
) -> Audit:
    """Recompute records in a seeded random order, until all are done or time runs out.

    That is by the second algorithm, or else by the kernel on a named instruction set.
    """
    workers, memory = local_workers(found.scheme, options)
    deadline = time.monotonic() + seconds
    waiting = deque(_in_sample_order(found, random.Random(seed)))
    result = Audit([], [])

    def work(signal: Signal) -> None:
        machine.chosen_instruction_set.set(recount_on)
        kernel = found.scheme.kernel(memory) if recount_on else found.scheme.audit_kernel(memory)
        for piece in claim(waiting, signal):
            recomputed = subtotal_of(kernel, piece.span, signal)
            if not signal.stopped:
                result.checked.append(piece)
                if recomputed != piece.subtotal:
                    result.mismatches.append(Mismatch(found.pieces[piece], piece, recomputed))

    def tick(signal: Signal) -> None:
        report(len(result.checked), len(found.pieces))
        if time.monotonic() > deadline:
            signal.stop()

    with reporter(options.progress) as report:
        run_workers(work, min(workers, len(waiting)), tick)
        report(len(result.checked), len(found.pieces))
    result.mismatches.sort(key=lambda mismatch: (mismatch.file, mismatch.piece[:3]))
    return result
