"""Tell the user how far a count has come."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from nqueens.base.arguments import flag

#: Called with the units done and the units in all.
Callback = Callable[[int, int], object]

#: Seconds between redraws when the bar goes to a log and not to a screen.
LOG_INTERVAL = 30.0
#: The progress of several counts together has this many steps.
_STEPS = 10**6


class Bar:
    """A bar with the time left, in a terminal or a notebook, shown after ``delay`` seconds."""

    def __init__(self, delay: float = 0) -> None:
        self._delay = delay
        self._bar: Any = None

    def __call__(self, done: int, total: int) -> None:
        if self._bar is None:
            from tqdm.auto import tqdm

            on_screen = sys.stderr.isatty() or "ipykernel" in sys.modules
            self._bar = tqdm(
                total=total,
                initial=done,
                delay=self._delay,
                smoothing=0,
                miniters=0,
                mininterval=0.1 if on_screen else LOG_INTERVAL,
                bar_format="{percentage:5.1f}% |{bar}| {elapsed} so far, {remaining} left",
            )
        self._bar.update(done - self._bar.n)

    def clear(self) -> None:
        """Make room for a line of output. The next report draws the bar again."""
        if self._bar is not None and sys.stderr.isatty():
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def reporter(progress: bool | Callback | None) -> Iterator[Callback]:
    """The callback that a ``progress=`` option stands for."""
    if not callable(progress):
        progress = Bar() if progress is not None and flag("progress", progress) else _silence
    try:
        yield progress
    finally:
        if isinstance(progress, Bar):
            progress.close()


def shares(report: Callback, weights: Sequence[int]) -> list[Callback]:
    """A callback for each of some counts that run in turn, which reports on them all together."""
    if len(weights) == 1:
        return [report]
    whole = sum(weights)

    def tell(before: int, own: int, done: int, total: int) -> None:
        own_steps = _STEPS * own * done // total if total else _STEPS * own
        report((_STEPS * before + own_steps) // whole, _STEPS)

    callbacks: list[Callback] = []
    before = 0
    for own in weights:
        callbacks.append(partial(tell, before, own))
        before += own
    return callbacks


def _silence(done: int, total: int) -> None:
    pass
