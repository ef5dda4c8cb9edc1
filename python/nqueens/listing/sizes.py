"""How many boards the parts of a list have, and when it pays to count them."""

import math
import time
from collections.abc import Callable
from functools import partial

from nqueens.base.limits import MOST_BACKTRACKED_PUZZLE, MOST_COUNTED_SIDE
from nqueens.base.threads import call
from nqueens.boards.problem import Problem, make_problem
from nqueens.boards.puzzle import Puzzle, is_blank, queens_of
from nqueens.boards.remainder import ENDLESS_PATIENCE, Remainder
from nqueens.counting.costs import checkerboard_is_faster
from nqueens.counting.count import count_problem
from nqueens.counting.prefix_counts import first_alike
from nqueens.listing.finding import is_backtracked
from nqueens.listing.guessing import guess_log10
from nqueens.listing.stream import Listing
from nqueens.runner.run import Options

#: On a flat board, counting overtakes listing at about so many boards. It does so much sooner on a
#: puzzle that is too large for backtracking, since the exact search is slow to put boards in order.
_FEW_BOARDS = 1 << 20
_FEW_ON_LARGE_PUZZLE = 1 << 14
#: On the torus a count always wins, once it has repaid its start. A board there takes twice as long
#: to list with each open row, and with this many rows the least number below repays it.
_SLOW_TORUS_ROWS = 26
_FEWEST_ON_TORUS = 16
#: A part is not counted if it seems to have so many times more boards than are to be passed. The
#: count of a blank board is worth more, because it also tells where the middle of the list is.
_OVERSIZED = 2
_OVERSIZED_BLANK = 4
#: A large puzzle's guess can be ten times too low. But the parts that a search counts cost no more
#: apart than together, so it is safer to split those.
_OVERSIZED_FOR_SEARCH = 1 / 8


def few_boards(listing: Listing) -> int:
    """Up to this many boards are passed sooner by listing them than by counting."""
    problem = listing.problem
    if problem.torus:
        open_rows = Remainder.of(problem).open_rows
        return _FEWEST_ON_TORUS << max(_SLOW_TORUS_ROWS - open_rows, 0)
    return _FEW_ON_LARGE_PUZZLE if _is_large_puzzle(problem) else _FEW_BOARDS


def _is_large_puzzle(problem: Problem) -> bool:
    return problem.puzzle is not None and not is_backtracked(problem, problem.puzzle)


class Sizes:
    """Counts the parts of one list, each once. ``tick`` is called now and then during long work."""

    def __init__(self, listing: Listing, tick: Callable[[], None]) -> None:
        self._listing = listing
        self._problem = listing.problem
        self._tick = tick
        self._known: dict[tuple[int, ...], int] = {}
        self._seconds: dict[tuple[int, ...], float] = {}

    def of(self, part: Puzzle) -> int:
        """How many boards a part has."""
        key = self._key(part)
        if key not in self._known:
            began = time.perf_counter()
            self._known[key] = self._count(part)
            self._seconds[key] = time.perf_counter() - began
        return self._known[key]

    def seconds_for(self, part: Puzzle) -> float:
        """How long it took to count a part."""
        return self._seconds[self._key(part)]

    def is_oversized(self, part: Puzzle, boards: int) -> bool:
        """Whether counting a part would be a wasteful way to pass only so many boards."""
        if self._key(part) in self._known:
            return False
        remainder = Remainder(part, self._problem.torus)
        if not self._seems_oversized(remainder, boards):
            return False
        # A part can look roomy and yet have no solution. Splitting that one might never end.
        find_one = partial(remainder.search().find, 1, ENDLESS_PATIENCE, 0)
        found, _ = call(find_one, lambda _: self._tick())
        return bool(found)

    def _seems_oversized(self, remainder: Remainder, boards: int) -> bool:
        part = remainder.puzzle
        guess = guess_log10(remainder)
        if guess <= 0:
            return False
        excess = guess - math.log10(boards)
        if excess > math.log10(_OVERSIZED_BLANK if is_blank(part) else _OVERSIZED):
            return True
        if excess > math.log10(_OVERSIZED_FOR_SEARCH) and _is_large_puzzle(self._problem):
            return remainder.torus or part.n > MOST_COUNTED_SIDE or not checkerboard_is_faster(part)
        return False

    def _key(self, part: Puzzle) -> tuple[int, ...]:
        """The columns of a part's queens. The parts of a blank board that are alike share a key."""
        columns = queens_of(part)[:, 1]
        if self._problem.puzzle is None:
            return first_alike(columns[None], part.n, self._problem.torus)[0]
        return tuple(columns.tolist())

    def _count(self, part: Puzzle) -> int:
        torus = self._problem.torus
        if torus and self._problem.puzzle is None and len(queens_of(part)) == 1:
            return self.of(Puzzle(part.n)) // part.n
        if self._is_listed_sooner(part):
            size = 0
            for batch in self._listing.batches(part):
                size += len(batch)
                self._tick()
            return size
        options = Options(self._listing.workers, progress=lambda *_: self._tick())
        return int(count_problem(make_problem(part, torus=torus), options))

    def _is_listed_sooner(self, part: Puzzle) -> bool:
        """A count takes a part for any puzzle. A list knows that backtracking suits a blank board's
        parts, on larger sides than it suits most puzzles."""
        problem = self._problem
        if problem.torus or problem.puzzle or problem.n <= MOST_BACKTRACKED_PUZZLE:
            return False
        if not is_backtracked(problem, part):
            return False
        return guess_log10(Remainder(part, torus=False)) < math.log10(_FEW_BOARDS)
