"""A self-contained web page that plays a search."""

import html
import itertools
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib import resources
from string import Template

from nqueens.boards import picture
from nqueens.limits import MOST_PLAYED_SIDE
from nqueens.search.step import Step

#: A page holds this many steps, and then skips to the last.
MOST_FRAMES = 20_000


@dataclass(frozen=True)
class Player:
    """A page with a board and step, play and pause controls. Jupyter shows it."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{html.escape(self.html)}" sandbox="allow-scripts" title="Search" '
            'style="width:100%;max-width:560px;height:660px;border:0"></iframe>'
        )


def record(
    first: Step, rest: Iterable[Step], watch: Callable[[Step], object] | None
) -> tuple[list[Step], int]:
    """The steps that a page can hold, and how many it skips. ``watch`` sees each of the rest."""
    if (n := len(first.board)) > MOST_PLAYED_SIDE:
        raise ValueError(f"n must be at most {MOST_PLAYED_SIDE} for a page, not {n}")
    steps, skipped = [first], 0
    for step in rest:
        if watch:
            watch(step)
        if len(steps) > MOST_FRAMES:
            steps.pop()
            skipped += 1
        steps.append(step)
    return steps, skipped


def make_page(name: str, steps: list[Step], skipped: int, reason: str) -> Player:
    n = len(steps[0].board)
    frames = [_frame(steps[0], (-1,) * n)]
    frames += [_frame(step, before.board) for before, step in itertools.pairwise(steps)]
    data = {"n": n, "frames": frames, "skipped": skipped, "reason": reason}
    page = resources.files("nqueens.search").joinpath("player.html").read_text(encoding="utf-8")
    return Player(
        Template(page).substitute(
            title=html.escape(f"{name.replace('_', ' ')}, n = {n}"),
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
            crown=picture.CROWN,
            light=picture.LIGHT,
            dark=picture.DARK,
            ink=picture.INK,
            alert=picture.ALERT,
        )
    )


def _frame(step: Step, before: tuple[int, ...]) -> list[object]:
    """Only the rows that changed are kept."""
    changes = [[row, column] for row, column in enumerate(step.board) if column != before[row]]
    stats = ", ".join(f"{name} {value}" for name, value in step.stats.items())
    return [step.number, step.action, step.square, changes, stats]
