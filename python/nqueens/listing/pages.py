"""Cut a list down to a page: the boards from a start, up to a limit."""

from collections.abc import Iterator

from nqueens.base.arguments import clash, integer
from nqueens.listing.batches import LazyBatch
from nqueens.listing.finding import is_barren, is_walked
from nqueens.listing.stream import Listing
from nqueens.runner.progress import Callback, reporter


class Page:
    """The options are checked at once, and the boards are listed as they are asked for."""

    def __init__(self, listing: Listing, start: int, limit: int | None) -> None:
        self.listing = listing
        self.start = integer("start", start)
        self.limit = None if limit is None else integer("limit", limit)
        problem = listing.problem
        if self.start and (problem.unique or is_walked(problem)):
            options = ["unique"] if problem.unique else problem.restrictions
            option = next(name for name in options if name != "a puzzle")
            raise clash("start", option, "only full square boards are counted by their first rows")

    def lazy_batches(
        self, progress: bool | Callback, *, is_held: bool = False
    ) -> Iterator[LazyBatch]:
        """With ``is_held``, the caller will hold the whole page."""
        if self.start and not is_barren(self.listing.problem):
            batches = self._from_start(progress)
        else:
            batches = self.listing.lazy_batches(is_held=is_held and self.limit is None)
        return batches if self.limit is None else _first(self.limit, batches)

    def _from_start(self, progress: bool | Callback) -> Iterator[LazyBatch]:
        """Most of the boards before the start are counted, and the rest are listed and dropped."""
        from nqueens.listing.places import Cursor  # A plain list need not wait for it to load.

        start = self.start
        first = None
        with reporter(progress) as report:
            report(0, start)
            cursor = Cursor(self.listing, lambda passed: report(passed, start))
            cursor.approach(start)
            batches = (batch for part in cursor for batch in self.listing.lazy_batches(part))
            passed = cursor.passed
            for batch in batches:
                if passed + batch.size > start:
                    first = LazyBatch.of(batch.make()[start - passed :])
                    break
                passed += batch.size
                report(passed, start)
            report(start, start)
        if first is not None:
            yield first
            yield from batches


def _first(count: int, batches: Iterator[LazyBatch]) -> Iterator[LazyBatch]:
    """So many boards. No batch is asked for once they have come, since it could take long."""
    if count == 0:
        return
    for batch in batches:
        if batch.size >= count:
            yield LazyBatch.of(batch.make()[:count])
            return
        yield batch
        count -= batch.size
