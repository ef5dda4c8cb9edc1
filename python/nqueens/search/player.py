"""A self-contained web page that plays a search."""

import html
import itertools
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib import resources
from string import Template

from nqueens.base.limits import MOST_PLAYED_SIDE
from nqueens.boards.rendering import svg
from nqueens.errors import InputError
from nqueens.search import tree
from nqueens.search.step import Event, Frame, Step

#: A page holds this many steps, and then skips to the last.
MOST_FRAMES = 20_000
#: On a larger board, the numbers on the squares would be too small to read.
MOST_SCORED_SIDE = 20


@dataclass(frozen=True)
class Player:
    """A page with a board and step, play and pause controls. Jupyter shows it."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{html.escape(self.html)}" sandbox="allow-scripts" title="Search" '
            'style="width:100%;max-width:1000px;height:660px;border:0"></iframe>'
        )


def record(
    first: Frame, rest: Iterable[Frame], watch: Callable[[Step], object] | None
) -> tuple[list[Frame], int]:
    """The frames that a page can hold, and how many it skips. ``watch`` sees every step."""
    n = len(first.step.board)
    if n > MOST_PLAYED_SIDE:
        raise InputError(f"n must be at most {MOST_PLAYED_SIDE} for a page, not {n}")
    frames: list[Frame] = []
    skipped = 0
    for step, event in itertools.chain([first], rest):
        if watch:
            watch(step)
        if len(frames) > MOST_FRAMES:
            frames.pop()  # One frame past the limit is kept, so that the page ends on the last.
            skipped += 1
        # A step and its event both carry scores. The page shows only the step's.
        scores = step.scores if n <= MOST_SCORED_SIDE else {}
        frames.append(Frame(step._replace(scores=scores), event._replace(scores={})))
    return frames, skipped


def make_page(name: str, frames: list[Frame], skipped: int, reason: str, note: str) -> Player:
    first = frames[0]
    n = len(first.step.board)
    nothing = Frame(Step(0, "", None, (-1,) * n, {}), Event("", ()))
    # After a gap, the tree may lack the last frame's parent.
    nodes, node_at_frame = tree.grow(frames[:-1] if skipped else frames)
    data = {
        "n": n,
        "frames": [_changes(*pair) for pair in itertools.pairwise([nothing, *frames])],
        "skipped": skipped,
        "reason": reason,
        "note": note,
        "hasDomains": first.event.domains is not None,
        "hasFrontier": "max_frontier" in first.step.stats,
        "nodes": [[node.parent, node.x, node.depth, node.born, node.closed] for node in nodes],
        "current": node_at_frame,
    }
    page = resources.files("nqueens.search").joinpath("player.html").read_text(encoding="utf-8")
    return Player(
        Template(page).substitute(
            title=html.escape(f"{name.replace('_', ' ')}, n = {n}"),
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
            crown=svg.CROWN,
            light=svg.LIGHT,
            dark=svg.DARK,
            ink=svg.INK,
            alert=svg.ALERT,
        )
    )


def _changes(before: Frame, after: Frame) -> list[object]:
    """A frame as player.html reads it, by position.

    Of its board it has only the queens that moved, and of its domains only the squares that left
    or joined one.
    """
    step = after.step
    n = len(step.board)
    moved = [
        [row, column] for row, column in enumerate(step.board) if column != before.step.board[row]
    ]
    stats = ", ".join(f"{name} {value}" for name, value in step.stats.items())
    old = before.event.domains or {}
    new = after.event.domains or {}
    toggled = [
        row * n + column
        for row in sorted({*old, *new})
        if old.get(row) is not new.get(row)  # An unchanged domain is the very same object.
        for column in sorted({*old.get(row, ())} ^ {*new.get(row, ())})
    ]
    return [step.number, step.action, step.square, moved, stats, toggled, dict(step.scores)]
