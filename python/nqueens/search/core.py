"""The shape that all the algorithms share.

An algorithm is a generator. It yields an `Event` for everything that it does, beginning with
"start", and returns why it stopped. Counting the steps and enforcing their limit happens here:
an algorithm lists ``max_steps`` among its options only so that editors show it.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, ParamSpec, Self, cast

import numpy as np

from nqueens.base.arguments import integer
from nqueens.boards.squares import Integers
from nqueens.search.player import Player, make_page, record
from nqueens.search.step import Event, Frame, Step

Options = ParamSpec("Options")
Reason = Literal["solved", "none exists", "local minimum", "step limit"]

#: These events are traced, but are not steps: they try nothing new.
_FREE_ACTIONS = ("start", "backtrack")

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
        note: The option that would have let it go on, if there is one.
    """

    board: Integers | None
    solved: bool
    steps: int
    reason: Reason
    stats: Mapping[str, Any]
    note: str = ""


class Run(Iterator[Step]):
    """A search under way: an iterator that does the work of each step when it is asked for."""

    def __init__(self, name: str, n: int, search: Search, max_steps: int) -> None:
        self.name = name
        self.n = n
        self._search = search
        self._max_steps = max_steps
        self._steps = 0
        self._reason: Reason | None = None
        self._keep(next(search))  # The algorithm checks its options before it yields "start".

    def __next__(self) -> Step:
        if not self._advance():
            raise StopIteration
        return self.current

    def result(self) -> Result:
        """Finish the search, if it has not ended, and say how it went."""
        while self._advance():
            pass
        assert self._reason is not None
        last = self.current
        board = None if self._reason == "none exists" else np.array(last.board, np.int64)
        note = {
            "step limit": f"max_steps raises the limit, which was {self._steps:,}",
            "local minimum": "sideways and restarts let it go on",
        }.get(self._reason, "")
        return Result(board, self._reason == "solved", self._steps, self._reason, last.stats, note)

    def player(self, watch: Callable[[Step], object] | None = None) -> Player:
        """Finish the search, and return a page that plays the rest. ``watch`` sees each frame."""
        rest = (Frame(step, self._last) for step in self)
        frames, skipped = record(Frame(self.current, self._last), rest, watch)
        result = self.result()
        return make_page(self.name, frames, skipped, result.reason, result.note)

    def _advance(self) -> bool:
        """Take the next event, and return whether there was one within the limit."""
        if self._reason is not None:
            return False
        try:
            event = next(self._search)
        except StopIteration as end:
            self._reason = end.value
            return False
        if event.action not in _FREE_ACTIONS:
            if self._steps == self._max_steps:
                self._reason = "step limit"
                return False
            self._steps += 1
        self._keep(event)
        return True

    def _keep(self, event: Event) -> None:
        # An algorithm goes on changing its board, so the last step allowed needs its own copy.
        at_limit = self._steps == self._max_steps
        self._last = event._replace(board=tuple(event.board)) if at_limit else event

    @property
    def current(self) -> Step:
        """The last step. Before any has been taken, it is "start", with the first board."""
        event = self._last
        board = (*event.board, *[-1] * (self.n - len(event.board)))
        scores = {row: tuple(map(int, some)) for row, some in event.scores.items()}
        return Step(self._steps, event.action, event.square, board, dict(event.stats), scores)


class Algorithm(Generic[Options]):
    """A search algorithm. Call it for its `Result`, or call ``steps`` to watch it."""

    def __init__(
        self, search: Callable[Options, Search], most_side: int, default_limit: Callable[[int], int]
    ) -> None:
        start: Callable[..., Search] = search

        def steps(n: int, *, max_steps: int | None = None, **options: Any) -> Run:
            """The same search as a lazy stream."""
            n = integer("n", n, most=most_side)
            if max_steps is None:
                max_steps = max(default_limit(max(n, 1)), 1)
            return Run(search.__name__, n, start(n, **options), integer("max_steps", max_steps))

        functools.update_wrapper(self, search)
        self._name = search.__name__
        signature = inspect.signature(search)
        self.__signature__ = signature.replace(return_annotation=Result)
        steps.__module__ = search.__module__
        steps.__qualname__ = f"{self._name}.steps"
        vars(steps)["__signature__"] = signature.replace(return_annotation=Run)
        self.steps = cast(Callable[Options, Run], steps)

    def __call__(self, *arguments: Options.args, **options: Options.kwargs) -> Result:
        return self.steps(*arguments, **options).result()

    def __get__(self, owner: object, kind: type | None = None) -> Self:
        """This makes `help` treat it as a function, and show its signature."""
        return self

    def __repr__(self) -> str:
        return f"<algorithm {self._name}>"

    def __reduce__(self) -> str:
        return self._name


def algorithm(
    most_side: int, default_limit: Callable[[int], int]
) -> Callable[[Callable[Options, Search]], Algorithm[Options]]:
    """Make an `Algorithm` of a generator, given its largest n and its step limit for each n."""
    return lambda search: Algorithm(search, most_side, default_limit)
