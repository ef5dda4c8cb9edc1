"""Complete a puzzle, or prove that it has no solution.

A quick way that may miss is tried first. The exact search, which decides, then starts again in a
new order whenever its patience runs out, each time with twice as much.
"""

from collections.abc import Iterator
from functools import partial
from random import Random

import numpy as np

from nqcore.puzzles import ExactKernel
from nqueens.base.limits import MOST_OPEN_ROWS
from nqueens.base.threads import call
from nqueens.boards.remainder import ENDLESS_PATIENCE, Remainder
from nqueens.boards.squares import Integers
from nqueens.solving.constructions import linear_completion
from nqueens.solving.repairs import LocalSearch
from nqueens.solving.timeouts import TimeCheck

#: Up to this many open rows, a flat puzzle that local search misses is most likely a hard one,
#: and restarts would only repeat parts of a long proof.
_NO_RESTARTS_UP_TO = 64
#: Past this many open rows the torus's search is slow, so some linear solutions are tried first.
_LINEAR_PAST = 32
#: The dead ends that an exact search of the least effort may meet.
_FIRST_PATIENCE = 1000


def complete(remainder: Remainder, rng: Random, check_time: TimeCheck) -> Integers | None:
    """A solution of the remainder's puzzle, or None if it has none."""
    if not remainder.possible:
        return None
    if remainder.torus:
        return _complete_torus(remainder, rng, check_time)
    return _complete_flat(remainder, rng, check_time)


def _complete_torus(remainder: Remainder, rng: Random, check_time: TimeCheck) -> Integers | None:
    if remainder.open_rows > _LINEAR_PAST:
        board = linear_completion(remainder.puzzle, rng, check_time)
        if board is not None:
            return board
    exact = _ExactSearch(remainder, restarts=True)
    for effort in _efforts(check_time):
        if exact.decides(effort, rng, check_time):
            break
    return exact.board


def _complete_flat(remainder: Remainder, rng: Random, check_time: TimeCheck) -> Integers | None:
    """Local search and the exact search take turns."""
    local = LocalSearch.of(remainder)
    exact = _ExactSearch(remainder, restarts=remainder.open_rows > _NO_RESTARTS_UP_TO)
    for effort in _efforts(check_time):
        columns = local.attempt(effort, rng, check_time)
        if columns is not None:
            return remainder.board(np.column_stack([remainder.rows, columns]))
        if remainder.open_rows <= MOST_OPEN_ROWS:
            if exact.decides(effort, rng, check_time):
                break
        # The puzzle is too large for the exact search, but a plain lack of room still shows.
        elif effort == 1 and (remainder.has_dead_line() or remainder.lacks_diagonals()):
            return None
    return exact.board


def _efforts(check_time: TimeCheck) -> Iterator[int]:
    """1, 2, 4 and so on, until the time is up."""
    effort = 1
    while True:
        yield effort
        effort *= 2
        check_time()


class _ExactSearch:
    """Its kernel is costly to make, and so waits until it is needed."""

    def __init__(self, remainder: Remainder, restarts: bool) -> None:
        self._remainder = remainder
        self._restarts = restarts
        self._kernel: ExactKernel | None = None
        #: The solution, once one is found.
        self.board: Integers | None = None

    def decides(self, effort: int, rng: Random, check_time: TimeCheck) -> bool:
        """Whether one more try finds a solution, or shows that there is none."""
        if self._kernel is None:
            self._kernel = self._remainder.search()
        patience = ENDLESS_PATIENCE
        if self._restarts:
            patience = min(_FIRST_PATIENCE * effort, ENDLESS_PATIENCE)
        find_one = partial(self._kernel.find, 1, patience, rng.getrandbits(64))
        found, finished = call(find_one, check_time)
        if found:
            self.board = self._remainder.board(self._remainder.squares_at(found[0]))
        return bool(found) or finished
