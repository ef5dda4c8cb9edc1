"""Find a place in the list of solutions by counting, without visiting the boards before it.

A puzzle's list is the lists of its parts, one after another: a part has one more queen, on a free
square of the first open row. So a part whose boards all come too early is counted and passed, and
the part that holds the place is split in its turn.
"""

import math
from collections.abc import Callable, Iterator

from nqueens.base.theory import fitted_log10
from nqueens.boards.problem import Problem, make_problem
from nqueens.boards.puzzle import Puzzle, is_blank, queens_of, with_queens
from nqueens.boards.remainder import Remainder
from nqueens.counting.count import count_problem
from nqueens.counting.prefix_counts import first_alike
from nqueens.runner.run import Options

#: Listing so many boards takes about as long as counting the parts of a small puzzle.
WORTH_LISTING = 1 << 16
#: A part that may have so many times more boards than are to be passed is split without a count.
_OVERSIZED = 64


class Descent:
    """The parts that are still to come. ``passed`` boards come before them."""

    def __init__(self, problem: Problem, workers: int, tick: Callable[[int], object]) -> None:
        self._problem, self.root = problem, problem.puzzle or Puzzle(problem.n)
        self._options = Options(workers, progress=lambda *_: tick(self.passed))
        self._known: dict[tuple[int, ...], int] = {}  # by the columns of a part's queens
        self.rewind()

    def rewind(self) -> None:
        self.passed = 0
        self._stack: list[Iterator[Puzzle]] = [iter([self.root])]

    def __iter__(self) -> Iterator[Puzzle]:
        while self._stack:
            if (part := next(self._stack[-1], None)) is None:
                self._stack.pop()
            else:
                yield part

    def split(self, part: Puzzle) -> None:
        """Let a part that was just taken come again, as its own parts."""
        self._stack.append(self._parts_of(part))

    def _parts_of(self, whole: Puzzle) -> Iterator[Puzzle]:
        rest = Remainder(whole, self._problem.torus)
        if rest.possible:
            yield from (with_queens(whole, [square]) for square in rest.first_free_squares())

    def size(self, part: Puzzle) -> int:
        """How many boards a part has. The parts of a blank board that are alike share a count."""
        n, torus, queens = part.n, self._problem.torus, queens_of(part)[:, 1]
        blank = self._problem.puzzle is None
        key = first_alike(queens[None], n, torus)[0] if blank else tuple(queens.tolist())
        if key not in self._known:
            if blank and torus and len(queens) == 1:
                self._known[key] = self.size(self.root) // n
            else:
                self._known[key] = count_problem(make_problem(part, torus=torus), self._options)
        return self._known[key]

    def approach(self, place: int) -> None:
        """Pass all but a few of the boards before this place."""
        parts = iter(self)
        while place - self.passed > WORTH_LISTING and (part := next(parts, None)) is not None:
            if self._is_oversized(part, place):
                self.split(part)
            elif self.passed + (size := self.size(part)) <= place:
                self.passed += size
            else:
                self._enter(part, place)

    def _is_oversized(self, part: Puzzle, place: int) -> bool:
        """An early place on a board that is too large to count is reached from below: the first
        count is of a small part, and the parts grow from there."""
        open_rows = part.n - len(queens_of(part))
        if self._known or open_rows < 1:
            return False
        return fitted_log10(open_rows, torus=False) > math.log10(_OVERSIZED * place)

    def _enter(self, whole: Puzzle, place: int) -> None:
        """Split the part that holds a place. Count from the nearest boundary that is known: its
        start, its end, or the middle of a blank board, whose halves are mirror images."""
        parts, size = list(self._parts_of(whole)), self.size(whole)
        boundaries = {0: self.passed, len(parts): self.passed + size}
        if is_blank(whole):
            centre = self.size(parts[whole.n // 2]) if whole.n % 2 else 0
            boundaries[whole.n // 2] = (size - centre) // 2
        first, passed = min(boundaries.items(), key=lambda boundary: abs(boundary[1] - place))
        while passed > place:
            first -= 1
            passed -= self.size(parts[first])
        self._stack.append(iter(parts[first:]))
        self.passed = passed
