"""The public ``draw``."""

from typing import SupportsIndex

from numpy.typing import ArrayLike

from nqueens.arguments import flag
from nqueens.boards.picture import Drawing
from nqueens.boards.puzzle import Puzzle, as_puzzle, picture_of
from nqueens.limits import MOST_DRAWN_SIDE


def draw(
    board: SupportsIndex | ArrayLike | Puzzle, *, torus: bool = False, title: str = ""
) -> Drawing:
    """Draw a board or a puzzle, with its attacks.

    In text, ``Q!`` is a queen under attack, ``#`` a square where none may stand, and ``*`` a
    square between attacking queens or, on an unfinished board with none, an attacked square.

    >>> print(draw([1, 3, 0, 2]))
    . Q . .
    . . . Q
    Q . . .
    . . Q .
    >>> print(draw([0, -1, 2]))
    Q!. .
    . * .
    . . Q!
    """
    puzzle = as_puzzle(board)
    require_drawable(puzzle.n)
    return picture_of(puzzle, flag("torus", torus), str(title))


def require_drawable(n: int) -> None:
    if n > MOST_DRAWN_SIDE:
        raise ValueError(f"n must be at most {MOST_DRAWN_SIDE} for a drawing, not {n}")
