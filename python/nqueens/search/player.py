"""A self-contained web page that plays a search."""

import html
import itertools
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import resources
from string import Template

from nqueens.boards import drawing
from nqueens.limits import MOST_PLAYED_SIDE
from nqueens.search.core import Run, Step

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


def record(run: Run, first: Step, watch: Callable[[Step], object] | None) -> Player:
    """Play a run to its end, from the step at which it stands, and show ``watch`` each step."""
    if run.n > MOST_PLAYED_SIDE:
        raise ValueError(f"n must be at most {MOST_PLAYED_SIDE} for a page, not {run.n}")
    steps, skipped = [first], 0
    for step in run:
        if watch:
            watch(step)
        if len(steps) > MOST_FRAMES:
            steps.pop()
            skipped += 1
        steps.append(step)
    frames = [_frame(first, (-1,) * run.n)]
    frames += [_frame(step, before.board) for before, step in itertools.pairwise(steps)]
    data = {"n": run.n, "frames": frames, "skipped": skipped, "reason": run.result().reason}
    page = resources.files("nqueens.search").joinpath("player.html").read_text(encoding="utf-8")
    return Player(
        Template(page).substitute(
            title=html.escape(f"{run.name.replace('_', ' ')}, n = {run.n}"),
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
            crown=drawing.CROWN,
            light=drawing.LIGHT,
            dark=drawing.DARK,
            ink=drawing.INK,
            alert=drawing.ALERT,
        )
    )


def _frame(step: Step, before: tuple[int, ...]) -> list[object]:
    """Only the rows that changed are kept."""
    changes = [[row, column] for row, column in enumerate(step.board) if column != before[row]]
    stats = ", ".join(f"{name} {value}" for name, value in step.stats.items())
    return [step.number, step.action, step.square, changes, stats]
