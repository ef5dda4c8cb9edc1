"""Find a place in the list of solutions by counting, without visiting the boards before it.

A puzzle's list is the lists of its parts, one after another: a part has one more queen, on a free
square of the first open row. So a part whose boards all come too early is counted and passed, and
the part that holds the place is split in its turn.
"""

from collections.abc import Callable, Iterator

from nqueens.boards.puzzle import Puzzle, is_blank, with_queens
from nqueens.boards.remainder import Remainder
from nqueens.listing.sizes import Sizes, few_boards
from nqueens.listing.stream import Listing


class Cursor:
    """A place in a list, between two parts. Iterating takes the parts that come after it.

    ``passed`` boards come before it, and whoever takes a part adds its size to those. During a long
    count, ``tick`` is called with that number now and then.
    """

    def __init__(self, listing: Listing, tick: Callable[[int], object]) -> None:
        self._listing = listing
        self.whole = listing.problem.puzzle or Puzzle(listing.problem.n)

        def tick_with_place() -> None:
            tick(self.passed)

        self.sizes = Sizes(listing, tick_with_place)
        self.rewind()

    def rewind(self) -> None:
        """Go back to the start of the list. The sizes that are known stay known."""
        self.passed = 0
        self._stack: list[Iterator[Puzzle]] = [iter([self.whole])]

    def __iter__(self) -> Iterator[Puzzle]:
        while self._stack:
            part = next(self._stack[-1], None)
            if part is None:
                self._stack.pop()
            else:
                yield part

    def split(self, part: Puzzle) -> None:
        """Let a part that was just taken come again, as its own parts."""
        self._stack.append(self._parts_of(part))

    def approach(self, place: int) -> None:
        """Pass the boards before a place, but for the last few, which are listed sooner."""
        few = few_boards(self._listing)
        parts = iter(self)
        while place - self.passed > few:
            part = next(parts, None)
            if part is None:
                return
            if self.sizes.is_oversized(part, place - self.passed):
                self.split(part)
            elif self.passed + self.sizes.of(part) <= place:
                self.passed += self.sizes.of(part)
            else:
                self._enter(part, place)

    def _parts_of(self, whole: Puzzle) -> Iterator[Puzzle]:
        remainder = Remainder(whole, self._listing.problem.torus)
        if remainder.possible:
            for square in remainder.first_free_squares():
                yield with_queens(whole, [square])

    def _enter(self, whole: Puzzle, place: int) -> None:
        """Split the part that holds a place. Count from the nearest boundary that is known: its
        start, its end, or the middle of a blank board, whose halves are mirror images."""
        parts = list(self._parts_of(whole))
        size = self.sizes.of(whole)
        boards_before = {0: self.passed, len(parts): self.passed + size}
        if is_blank(whole):
            middle = whole.n // 2
            in_middle_column = self.sizes.of(parts[middle]) if whole.n % 2 else 0
            boards_before[middle] = (size - in_middle_column) // 2

        first = min(boards_before, key=lambda index: abs(boards_before[index] - place))
        passed = boards_before[first]
        while passed > place:
            first -= 1
            passed -= self.sizes.of(parts[first])
        self._stack.append(iter(parts[first:]))
        self.passed = passed
