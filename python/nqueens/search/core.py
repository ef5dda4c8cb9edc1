"""The shape that all the algorithms share.

An algorithm is a generator. It yields an `Event` for everything that it does, beginning with
"start", and returns why it stopped. Counting the steps and enforcing their limit happens here.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import numpy as np

from nqueens.arguments import integer
from nqueens.boards.squares import Integers
from nqueens.search.player import Player, make_page, record
from nqueens.search.step import Step

Reason = Literal["solved", "none exists", "local minimum", "step limit"]

#: These events are traced, but are not steps: they try nothing new.
_FREE_ACTIONS = ("start", "backtrack")


class Event(NamedTuple):
    action: str
    #: The queens' columns afterwards: -1, or nothing, for rows that have none.
    board: Sequence[int]
    square: tuple[int, int] | None = None
    #: Figures that the algorithm keeps, such as ``h``.
    stats: Mapping[str, int] = MappingProxyType({})


Search = Generator[Event, None, Reason]


@dataclass(frozen=True, eq=False)
class Result:
    """How a search ended.

    Attributes:
        board: The solution if ``solved``. Otherwise the last state, with -1 for an empty row,
            or None if no solution exists.
        solved: Whether ``board`` is a solution.
        steps: How many steps were taken. Each algorithm says what its step is.
        reason: "solved", "none exists", "local minimum" or "step limit".
        stats: The algorithm's own figures, such as ``nodes`` and ``max_frontier``.
    """

    board: Integers | None
    solved: bool
    steps: int
    reason: Reason
    stats: Mapping[str, int]


class Run(Iterator[Step]):
    """A search under way: an iterator that does the work of each step when it is asked for."""

    def __init__(self, name: str, n: int, search: Search, max_steps: int) -> None:
        self.name, self.n = name, n
        self._search, self._max_steps = search, max_steps
        self._steps = 0
        self._reason: Reason | None = None
        self._keep(next(search))  # The algorithm checks its options before it yields "start".

    def __next__(self) -> Step:
        if not self._advance():
            raise StopIteration
        return self._snapshot()

    def result(self) -> Result:
        """Finish the search, if it has not ended, and say how it went."""
        while self._advance():
            pass
        assert self._reason is not None
        last = self._snapshot()
        board = None if self._reason == "none exists" else np.array(last.board, np.int64)
        return Result(board, self._reason == "solved", self._steps, self._reason, last.stats)

    def player(self, watch: Callable[[Step], object] | None = None) -> Player:
        """Finish the search, and return a page that plays the rest. ``watch`` sees each step."""
        steps, skipped = record(self._snapshot(), self, watch)
        return make_page(self.name, steps, skipped, self.result().reason)

    def _advance(self) -> bool:
        if self._reason is None:
            try:
                event = next(self._search)
            except StopIteration as end:
                self._reason = end.value
                return False
            if event.action in _FREE_ACTIONS or self._steps < self._max_steps:
                self._steps += event.action not in _FREE_ACTIONS
                self._keep(event)
                return True
            self._reason = "step limit"
        return False

    def _keep(self, event: Event) -> None:
        # An algorithm goes on changing its board, so the last step allowed needs its own copy.
        at_limit = self._steps == self._max_steps
        self._last = event._replace(board=tuple(event.board)) if at_limit else event

    def _snapshot(self) -> Step:
        action, board, square, stats = self._last
        columns = tuple(board)
        return Step(
            self._steps, action, square, columns + (-1,) * (self.n - len(columns)), dict(stats)
        )


class Algorithm:
    """A search algorithm. Call it for its `Result`, or call `steps` to watch it."""

    def __init__(
        self, search: Callable[..., Search], most_side: int, default_limit: Callable[[int], int]
    ) -> None:
        functools.update_wrapper(self, search)
        self._search, self._most_side, self._default_limit = search, most_side, default_limit
        self._name = search.__name__
        limit = inspect.Parameter("max_steps", inspect.Parameter.KEYWORD_ONLY, default=None)
        parameters = [*inspect.signature(search).parameters.values(), limit]
        self.__signature__ = inspect.Signature(parameters, return_annotation=Result)

    def __call__(self, n: int, *, max_steps: int | None = None, **options: Any) -> Result:
        return self.steps(n, max_steps=max_steps, **options).result()

    def steps(self, n: int, *, max_steps: int | None = None, **options: Any) -> Run:
        """The same search as a lazy stream. The default limit allows some seconds of work."""
        n = integer("n", n, most=self._most_side)
        limit = max(self._default_limit(max(n, 1)), 1) if max_steps is None else max_steps
        return Run(self._name, n, self._search(n, **options), integer("max_steps", limit))

    def __reduce__(self) -> str:
        return self._name


def algorithm(
    most_side: int, default_limit: Callable[[int], int]
) -> Callable[[Callable[..., Search]], Algorithm]:
    """Make an `Algorithm` of a generator, given its largest n and its step limit for each n."""
    return lambda search: Algorithm(search, most_side, default_limit)
