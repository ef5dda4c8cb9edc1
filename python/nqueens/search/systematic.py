"""Searches that fill the board row by row, and so can prove that no solution exists."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from nqueens.base.arguments import choice
from nqueens.base.limits import MOST_SEARCHED_SIDE
from nqueens.search.attacks import Attacks
from nqueens.search.core import Search, algorithm
from nqueens.search.step import Event

Space = Literal["safe", "permutations", "all"]


@dataclass(slots=True)
class Node:
    """A state: its parent's queens, and one more in the next row. The root is None."""

    parent: "Node | None"
    column: int


def queens_of(node: Node | None) -> list[int]:
    board = []
    while node:
        board.append(node.column)
        node = node.parent
    return board[::-1]


def next_columns(n: int, board: list[int], space: Space) -> Iterator[int]:
    """Where the next row's queen may go: anywhere, in an unused column, or where she is safe."""
    row = len(board)
    if row == n:
        return
    attacks = Attacks(n, board)
    for column in range(n):
        if space == "safe" and attacks.on(row, column):
            continue
        if space == "permutations" and attacks.columns[column]:
            continue
        yield column


def tree_search(n: int, space: Space, newest_first: bool) -> Search:
    """Breadth-first and depth-first search differ only in which end of the frontier they take."""
    choice("space", space, ("safe", "permutations", "all"))
    frontier: deque[Node | None] = deque([None])
    stats = {"nodes": 1, "max_frontier": 1}
    expanded = []
    yield Event("start", [], stats=dict(stats))
    if n == 0:
        return "solved"
    while frontier:
        node = frontier.pop() if newest_first else frontier.popleft()
        board = queens_of(node)
        children = []
        expanded.append(board)
        for column in next_columns(n, board, space):
            child = [*board, column]
            children.append(Node(node, column))
            stats["nodes"] += 1
            stats["max_frontier"] = max(stats["max_frontier"], len(frontier) + len(children))
            yield Event("generate", child, (len(board), column), dict(stats), expanded=expanded)
            expanded = []
            if len(child) == n and Attacks(n, child).pairs == 0:
                return "solved"
        frontier.extend(reversed(children) if newest_first else children)
    return "none exists"


@algorithm(MOST_SEARCHED_SIDE, default_limit=lambda n: min(1_000_000, 100_000_000 // n))
def breadth_first(n: int, *, space: Space = "safe", max_steps: int | None = None) -> Search:
    """Search the states level by level, from the empty board. A step generates one node.

    A node is tested when it is generated.

    Args:
        space: Where a queen may be added: on a "safe" square, in an unused column
            ("permutations"), or anywhere ("all").
        max_steps: Stop after so many steps. The default allows some seconds of work.

    >>> breadth_first(8).stats
    {'nodes': 1966, 'max_frontier': 573}
    """
    return tree_search(n, space, newest_first=False)


@algorithm(MOST_SEARCHED_SIDE, default_limit=lambda n: min(1_000_000, 10_000_000 // n))
def depth_first(n: int, *, space: Space = "safe", max_steps: int | None = None) -> Search:
    """Search the same states as `breadth_first`, the newest first. A step generates one node.

    Args:
        space: Where a queen may be added: on a "safe" square, in an unused column
            ("permutations"), or anywhere ("all").
        max_steps: Stop after so many steps. The default allows some seconds of work.

    >>> depth_first(8).stats
    {'nodes': 125, 'max_frontier': 19}
    """
    return tree_search(n, space, newest_first=True)


@algorithm(MOST_SEARCHED_SIDE, default_limit=lambda n: 5_000_000)
def backtracking(n: int, *, max_steps: int | None = None) -> Search:
    """Place a queen on the first safe square of each row, and go back when a row has none.

    A step tries one square, which it will "place" or "reject". The trace also shows each
    "backtrack".

    Args:
        max_steps: Stop after so many steps. The default allows some seconds of work.

    >>> result = backtracking(8)
    >>> result.board, result.steps
    (array([0, 4, 7, 5, 2, 6, 1, 3]), 876)
    """
    board: list[int] = []
    attacks = Attacks(n)
    column = 0
    yield Event("start", board)
    while len(board) < n:
        row = len(board)
        if column == n:
            if not board:
                return "none exists"
            column = board.pop()
            attacks.remove(row - 1, column)
            yield Event("backtrack", board, (row - 1, column))
            column += 1
        elif attacks.on(row, column):
            yield Event("reject", board, (row, column))
            column += 1
        else:
            board.append(column)
            attacks.add(row, column)
            yield Event("place", board, (row, column))
            column = 0
    return "solved"
