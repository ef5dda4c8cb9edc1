"""The one way to list solutions: in dictionary order, as a stream of batches."""

from collections.abc import Iterator
from typing import NamedTuple

from nqueens.base import machine
from nqueens.base.arguments import integer
from nqueens.base.limits import MOST_OPEN_ROWS, MOST_SIDE_WITH_FEWER, MOST_SYMMETRIC_SIDE
from nqueens.base.theory import fitted_log10
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import Puzzle, is_blank
from nqueens.errors import InputError
from nqueens.listing import images
from nqueens.listing.batches import Boards, LazyBatch
from nqueens.listing.finding import find_boards, is_barren, is_walked

#: From these sides, a list repays the work of making most of its boards from the others.
_LEAST_MIRRORED_SIDE = 12
_LEAST_SHIFTED_SIDE = 17
#: A stream keeps at most so many bytes of its first boards, to make the others from them.
_MOST_KEPT_BYTES = 32_000_000
#: The count is past any memory long before this side, and would soon be past a float.
_MOST_FITTED_SIDE = 64


class Listing(NamedTuple):
    """A problem that can be listed, and the number of threads for it."""

    problem: Problem
    workers: int

    @classmethod
    def of(cls, problem: Problem, workers: int | None) -> "Listing":
        """Refuses a board that is too large to list."""
        workers = machine.worker_count(workers)
        if is_walked(problem):
            most = MOST_SYMMETRIC_SIDE if problem.symmetry else MOST_SIDE_WITH_FEWER
            integer("columns", problem.columns or 0, most=MOST_SIDE_WITH_FEWER)
            integer("n", problem.n, most=most)
        elif problem.n > MOST_OPEN_ROWS and not (problem.puzzle or is_barren(problem)):
            raise InputError(f"n must be at most {MOST_OPEN_ROWS:,} to list solutions; try `solve`")
        return cls(problem, workers)

    def batches(self, part: Puzzle | None = None) -> Iterator[Boards]:
        """Batches that are not empty, of the whole list, or of a part that has more queens."""
        return (batch.make() for batch in self.lazy_batches(part))

    def lazy_batches(
        self, part: Puzzle | None = None, *, is_held: bool = False
    ) -> Iterator[LazyBatch]:
        """The same batches, not yet made.

        With ``is_held``, the caller will hold the whole list. It then needs no prompt first batch,
        and has room for any boards that are kept for their images.
        """
        problem = self.problem
        if not self._is_made_of_images(part, is_held):
            return map(LazyBatch.of, find_boards(problem, part, self.workers))
        if not problem.torus:
            return images.by_mirror(problem, self.workers)
        if is_held:
            return images.by_classes(problem, self.workers)
        return images.by_shifts(problem, self.workers)

    def rough_length(self) -> float | None:
        """About how many boards the list has, if it is that of a blank square with n queens."""
        problem = self.problem
        if problem.puzzle or is_walked(problem):
            return None
        if not problem.n or is_barren(problem):
            return 0
        n = min(problem.n, _MOST_FITTED_SIDE)
        turns = 8 if problem.unique is True else 1
        shifts = n * n if problem.torus and problem.unique else 1
        return 10 ** fitted_log10(n, problem.torus) / (turns * shifts)

    def _is_made_of_images(self, part: Puzzle | None, is_held: bool) -> bool:
        problem = self.problem
        least_side = _LEAST_SHIFTED_SIDE if problem.torus else _LEAST_MIRRORED_SIDE
        if problem.n < least_side or problem.unique:
            return False
        if part is not None and not is_blank(part):
            return False
        length = self.rough_length()
        if not length:
            return False
        kept_boards = length / (problem.n if problem.torus else 2)
        return is_held or kept_boards * problem.n <= _MOST_KEPT_BYTES
