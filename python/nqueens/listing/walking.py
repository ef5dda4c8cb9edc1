"""Find and list boards that are symmetric, rectangular, or have fewer queens than rows."""

import random
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from nqcore.backtrack import Walk
from nqueens.base.threads import call
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import Puzzle, queens_of
from nqueens.boards.remainder import Remainder

_IMAGES = {None: 1, "half-turn": 2, "quarter-turn": 4}
#: A batch has at most so many boards, and so many steps: some milliseconds. Both start smaller.
_MOST_BOARDS, _MOST_STEPS, _FIRST_STEPS = 1 << 16, 1 << 20, 1 << 10


def most_queens(n: int, torus: bool) -> int:
    """How many fit on a blank board. For the torus this is Kløve's and Monsky's theorem."""
    if not torus or n < 2:
        return n - (n in (2, 3))
    return n - 2 if n % 3 == 0 or n % 4 == 0 else n - (n % 2 == 0)


def in_dictionary_order(problem: Problem) -> Iterator[NDArray[np.int8]]:
    """Batches that are not empty, for a side from 1. An empty row is -1, and so comes first."""
    start = _starter(problem)
    if start is not None:
        walk, most = start(None), 1
        while not walk.finished:
            if len(batch := call(partial(walk.take, most, _MOST_STEPS))):
                yield np.ascontiguousarray(batch[:, : problem.n])
                most = min(4 * most, _MOST_BOARDS)


def find_one(problem: Problem, seed: int, tick: Callable[..., None]) -> NDArray[np.int8] | None:
    """Begin again in a new order, with more patience each time, until a walk finds one or ends."""
    start, rng, steps = _starter(problem), random.Random(seed), _FIRST_STEPS
    while start is not None:
        walk = start(rng.getrandbits(64))
        if len(found := call(partial(walk.take, 1, steps), tick)):
            return np.asarray(found[0])
        if walk.finished:
            break
        steps += steps // 4
        tick()
    return None


def _starter(problem: Problem) -> Callable[[int | None], Walk] | None:
    """A function from a seed to a new walk, or None if there can be no board. A rectangle is
    walked as a corner of the square on its longer side."""
    n, images, queens = problem.side, _IMAGES[problem.symmetry], problem.wanted.start
    # A turn fixes the centre, and moves all other queens in twos or fours.
    centre = [(n // 2, n // 2)] if images > 1 and n % 2 else []
    puzzle = problem.puzzle or Puzzle(n, placed=centre)
    remainder, wanted = Remainder(puzzle, problem.torus), queens - len(queens_of(puzzle))
    if not remainder.peaceful or wanted < 0 or wanted % images:
        return None
    if queens > min(most_queens(n, problem.torus), *problem.shape):
        return None
    board, allowed = np.full(n, -1), np.zeros((n, n), np.uint8)
    board[queens_of(puzzle)[:, 0]] = queens_of(puzzle)[:, 1]
    allowed[tuple(remainder.free_squares.T)] = 1
    allowed[problem.shape[0] :] = allowed[:, problem.shape[1] :] = 0
    return partial(Walk, board.tolist(), allowed, wanted, problem.torus, images)
