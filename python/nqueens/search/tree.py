"""The tree that a search grew, laid out for the player."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nqueens.search.step import Frame

#: More levels or nodes than these could not be told apart. Breadth-first search of 8 queens fits.
MOST_LEVELS = 12
MOST_NODES = 2500


@dataclass
class Node:
    """A board. ``born`` and ``closed`` are frames: between them it waits to be finished with."""

    parent: int | None
    depth: int
    born: int
    closed: int | None = None
    children: list[int] = field(default_factory=list)
    #: Across the page, in leaves.
    x: float = 0


def grow(frames: Sequence[Frame]) -> tuple[list[Node], list[int]]:
    """The nodes, and which is in hand at each frame, for as many frames as the tree can hold.

    Both are empty for a large board, a local search, or frames that do not begin at the start.
    """
    first = frames[0].step
    n = len(first.board)
    starts_empty = first.action == "start" and all(column < 0 for column in first.board)
    if not starts_empty or not 0 < n <= MOST_LEVELS:
        return [], []
    nodes = [Node(None, 0, 0)]
    numbers = {first.board: 0}
    current = []
    for frame, (step, event) in enumerate(frames):
        if step.square and step.action in ("generate", "place"):
            if len(nodes) == MOST_NODES:
                break
            row, _ = step.square
            parent = numbers[_changed(step.board, row, -1)]
            numbers[step.board] = len(nodes)
            nodes[parent].children.append(len(nodes))
            nodes.append(Node(parent, nodes[parent].depth + 1, frame))
        closed = [(*board, *[-1] * (n - len(board))) for board in event.expanded]
        if step.square and step.action == "backtrack":
            closed.append(_changed(step.board, *step.square))
        for board in closed:
            nodes[numbers[board]].closed = frame
        current.append(numbers[step.board])
    _place(nodes, 0, 0)
    return nodes, current


def _changed(board: tuple[int, ...], row: int, column: int) -> tuple[int, ...]:
    return (*board[:row], column, *board[row + 1 :])


def _place(nodes: list[Node], number: int, left: int) -> int:
    """Give each leaf the next place, and centre a parent over her leaves. Returns the next free."""
    right = left
    for child in nodes[number].children:
        right = _place(nodes, child, right)
    right = max(right, left + 1)
    nodes[number].x = (left + right) / 2
    return right
