"""The public ``draw``, which finds the boards in its arguments. rendering/ does the rest."""

from collections.abc import Iterable, Sized
from itertools import islice
from typing import Any, NamedTuple, SupportsIndex

from numpy.typing import ArrayLike

from nqueens.base.arguments import brief, clash, flag, integer
from nqueens.base.limits import MOST_DRAWN_BOARDS, MOST_DRAWN_SIDE, MOST_DRAWN_SQUARES
from nqueens.boards.arrays import as_columns, as_width, require_on_board, width_of
from nqueens.boards.batches import Batch, as_matrices, split
from nqueens.boards.puzzle import Puzzle, as_puzzle, drawing_of, from_columns, from_matrix
from nqueens.boards.rendering.drawing import Drawing
from nqueens.boards.rendering.gallery import Gallery
from nqueens.errors import InputError


def draw(
    board: SupportsIndex | ArrayLike | Puzzle | Iterable[ArrayLike | Puzzle],
    *,
    torus: bool = False,
    title: str = "",
    coordinates: bool | None = None,
    dots: bool = True,
    matrix: bool = False,
    columns: int | None = None,
    labels: Iterable[object] | None = None,
    per_row: int | None = None,
) -> Drawing | Gallery:
    """Draw a board or a puzzle with its attacks, or several as a gallery.

    In text, ``Q!`` is a queen under attack, ``#`` a square where none may stand, and ``*`` a
    square between attacking queens or, on an unfinished board with none, an attacked square.

    Args:
        board: A sequence of columns, a `Puzzle` or a side; or a batch of boards or puzzles.
        torus: Let the diagonals wrap around.
        title: A line above the text and a gallery's SVG, and the name of any SVG.
        coordinates: Number the rows and columns, from 0. By default only one board's SVG has them.
        dots: Mark an unfinished board's attacked squares. Say False for a worksheet.
        matrix: A board is a matrix, with 1 for a queen and 0 for none.
        columns: Each board is a rectangle of so many columns.
        labels: A caption for each board of a gallery.
        per_row: How many boards stand side by side; by default, as many as fit a page.

    >>> print(draw([0, -1, 2]))
    Q!. .
    . * .
    . . Q!
    >>> print(draw([0, -1, -1], dots=False))
    Q . .
    . . .
    . . .
    >>> print(draw([[1, 3, 0, 2], [2, 0, 3, 1]], coordinates=True))
      0 1 2 3     0 1 2 3
    0 . Q . .   0 . . Q .
    1 . . . Q   1 Q . . .
    2 Q . . .   2 . . . Q
    3 . . Q .   3 . Q . .
    """
    torus = flag("torus", torus)
    if coordinates is not None:
        coordinates = flag("coordinates", coordinates)
    dots = flag("dots", dots)
    if per_row is not None:
        per_row = integer("per_row", per_row, least=1)
    matrix = flag("matrix", matrix)
    columns = as_width(columns)
    batch = as_matrices(board, columns) if matrix else _boards(board)
    if batch.is_single and (labels is not None or per_row is not None):
        raise InputError("labels and per_row are for a gallery, but this is one board")
    if len(batch.boards) > MOST_DRAWN_BOARDS:
        raise InputError(f"a gallery has at most {MOST_DRAWN_BOARDS:,} boards")

    # The lengths are checked first, so that no time goes into the puzzles of huge boards.
    _require_room([len(each) for each in batch.boards if isinstance(each, Sized)])
    shaped = batch.each(lambda each: _shaped(each, matrix, columns, torus))
    _require_room([each.puzzle.n for each in shaped])
    titles = [str(title)] if batch.is_single else _labels(labels, len(shaped))
    drawings = [
        drawing_of(each.puzzle, torus, its_title, coordinates, each.shape, dots)
        for each, its_title in zip(shaped, titles, strict=True)
    ]
    return drawings[0] if batch.is_single else Gallery(drawings, str(title), per_row)


class _Shaped(NamedTuple):
    """A board as a puzzle, and the rows and columns of it to draw."""

    puzzle: Puzzle
    shape: tuple[int, int]


def _shaped(board: Any, matrix: bool, columns: int | None, torus: bool) -> _Shaped:
    if matrix:
        rows = len(board)
        puzzle = from_matrix(board)
    elif columns is None or isinstance(board, Puzzle):
        puzzle = as_puzzle(board)
        rows = puzzle.n
        if columns not in (None, rows):
            raise clash("columns", "a puzzle", "a puzzle is square")
    elif isinstance(board, Iterable):
        listed = as_columns(board)
        require_on_board(listed, columns)
        rows = len(listed)
        puzzle = from_columns(listed, columns)
    else:
        rows = integer("n", board)
        puzzle = Puzzle(max(rows, columns))
    return _Shaped(puzzle, (rows, width_of(rows, columns, torus)))


def require_drawable(n: int) -> None:
    if n > MOST_DRAWN_SIDE:
        raise InputError(f"n must be at most {MOST_DRAWN_SIDE} for a drawing, not {brief(n)}")


def _require_room(sides: list[int]) -> None:
    require_drawable(max(sides, default=0))
    if sum(n * n for n in sides) > MOST_DRAWN_SQUARES:
        raise InputError(f"a gallery has at most {MOST_DRAWN_SQUARES:,} squares")


def _boards(given: Any) -> Batch:
    """An endless stream is read only just past the limit."""
    is_stream = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    if not is_stream or hasattr(given, "__array__"):
        return split(given)
    first = list(islice(given, MOST_DRAWN_BOARDS + 1))
    batch = split(first)
    if batch.is_single and len(first) > MOST_DRAWN_BOARDS:
        raise InputError(f"n must be at most {MOST_DRAWN_SIDE} for a drawing")
    return batch


def _labels(labels: Iterable[object] | None, count: int) -> list[str]:
    if labels is None:
        return [""] * count
    texts = [" ".join(str(label).split()) for label in islice(labels, count + 1)]
    if len(texts) != count:
        raise InputError(f"labels must have one entry for each of the {count:,} boards")
    return texts
