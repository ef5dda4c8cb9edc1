"""A board with constraints."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqueens.base.arguments import integer
from nqueens.base.limits import MOST_DRAWN_SIDE, MOST_PUZZLE_SIDE
from nqueens.boards.arrays import as_columns, integers
from nqueens.boards.rendering.drawing import Drawing
from nqueens.boards.rendering.marks import Marks
from nqueens.boards.squares import Integers, all_squares, index_of
from nqueens.errors import InputError, InputTypeError

Squares = Iterable[tuple[int, int]] | Mapping[int, int] | ArrayLike

#: A puzzle's ``repr`` gives only the length of a longer list.
_MOST_SHOWN = 100


class Puzzle:
    """An n x n board with queens already placed, blocked squares and excluded diagonals.

    A square is ``(row, column)``, from 0. A diagonal is named by its ``row - column``, and an
    antidiagonal by its ``row + column``; on the torus too, they exclude just those squares.
    ``placed`` may also be a dictionary from each queen's row to her column.
    Queens that attack each other are allowed, and leave no solution. Immutable.

    >>> import nqueens
    >>> puzzle = Puzzle(8, placed=[(4, 3), (3, 1)])
    >>> puzzle.placed
    ((3, 1), (4, 3))
    >>> nqueens.count(puzzle)
    2
    """

    __slots__ = ("_antidiagonals", "_blocked", "_diagonals", "_n", "_placed")

    def __init__(
        self,
        n: SupportsIndex,
        *,
        placed: Squares = (),
        blocked: Squares = (),
        excluded_diagonals: Iterable[int] = (),
        excluded_antidiagonals: Iterable[int] = (),
    ) -> None:
        n = integer("n", n, most=MOST_PUZZLE_SIDE)
        self._n = n
        self._placed = _squares("placed", placed, n)
        self._blocked = _squares("blocked", blocked, n)
        self._diagonals = _lines("excluded_diagonals", excluded_diagonals, 1 - n, n - 1)
        self._antidiagonals = _lines("excluded_antidiagonals", excluded_antidiagonals, 0, 2 * n - 2)

    @property
    def n(self) -> int:
        """The side of the board."""
        return self._n

    @property
    def placed(self) -> tuple[tuple[int, int], ...]:
        """The queens' squares, sorted by row."""
        return tuple(zip(*self._placed.T.tolist(), strict=True))

    @property
    def blocked(self) -> tuple[tuple[int, int], ...]:
        """The squares on which no queen may stand, sorted by row. They stop no attack."""
        return tuple(zip(*self._blocked.T.tolist(), strict=True))

    @property
    def excluded_diagonals(self) -> tuple[int, ...]:
        """The values of ``row - column`` that no queen may have."""
        return tuple(self._diagonals.tolist())

    @property
    def excluded_antidiagonals(self) -> tuple[int, ...]:
        """The values of ``row + column`` that no queen may have."""
        return tuple(self._antidiagonals.tolist())

    def to_dict(self) -> dict[str, Any]:
        """Every argument of the constructor, in plain lists and integers.

        >>> puzzle = Puzzle(4, placed=[(0, 1)])
        >>> puzzle.to_dict()["placed"]
        [[0, 1]]
        >>> Puzzle(**puzzle.to_dict()) == puzzle
        True
        """
        lists = {name: values.tolist() for name, values in arrays_of(self).items()}
        return {"n": self._n, **lists}

    def to_json(self) -> str:
        """`to_dict` as one line of JSON, which `read` and the commands take.

        >>> Puzzle(4, placed=[(0, 1)]).to_json()
        '{"n": 4, "placed": [[0, 1]], "blocked": [], "excluded_diagonals": [], ...}'
        """
        return json.dumps(self.to_dict())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        parts = [str(self._n)]
        for name, values in arrays_of(self).items():
            if len(values) > _MOST_SHOWN:
                parts.append(f"{name}=<{len(values)} items>")
            elif len(values):
                parts.append(f"{name}={values.tolist()}")
        return f"Puzzle({', '.join(parts)})"

    def _repr_svg_(self) -> str | None:
        return drawing_of(self).svg if self._n <= MOST_DRAWN_SIDE else None

    def _key(self) -> tuple[object, ...]:
        return self._n, *(values.tobytes() for values in arrays_of(self).values())


# The package's own view of a puzzle. These are functions, to keep them out of its public face.


def queens_of(puzzle: Puzzle) -> Integers:
    """The placed queens' squares, sorted by row. Read-only."""
    return puzzle._placed


def arrays_of(puzzle: Puzzle) -> dict[str, Integers]:
    """The constructor's options, as sorted arrays."""
    return {
        "placed": puzzle._placed,
        "blocked": puzzle._blocked,
        "excluded_diagonals": puzzle._diagonals,
        "excluded_antidiagonals": puzzle._antidiagonals,
    }


def with_queens(puzzle: Puzzle, squares: ArrayLike) -> Puzzle:
    """The same puzzle, with queens on some more squares."""
    constraints: dict[str, Any] = arrays_of(puzzle)
    constraints["placed"] = np.vstack([puzzle._placed, squares])
    return Puzzle(puzzle.n, **constraints)


def constraints_of(puzzle: Puzzle) -> dict[str, list[Any]]:
    """The constructor's options that are not empty, as JSON values."""
    return {name: values.tolist() for name, values in arrays_of(puzzle).items() if len(values)}


def is_blank(puzzle: Puzzle) -> bool:
    """Whether it has no constraint at all."""
    return not any(map(len, arrays_of(puzzle).values()))


def forbids(puzzle: Puzzle, squares: Integers) -> NDArray[np.bool_]:
    """Which of the squares are blocked, or on an excluded diagonal."""
    rows = squares[..., 0]
    columns = squares[..., 1]
    forbidden = np.zeros(rows.shape, bool)
    if len(puzzle._blocked):
        forbidden |= np.isin(index_of(squares, puzzle.n), index_of(puzzle._blocked, puzzle.n))
    if len(puzzle._diagonals) or len(puzzle._antidiagonals):
        forbidden |= np.isin(rows - columns, puzzle._diagonals)
        forbidden |= np.isin(rows + columns, puzzle._antidiagonals)
    return forbidden


def drawing_of(
    puzzle: Puzzle,
    torus: bool = False,
    title: str = "",
    coordinates: bool | None = None,
    shape: tuple[int, int] | None = None,
    dots: bool = True,
) -> Drawing:
    """With a ``shape``, only that rectangle at the top left is drawn."""
    shape = shape or (puzzle.n, puzzle.n)
    forbidden = forbids(puzzle, all_squares(*shape)).reshape(shape)
    return Drawing(Marks(puzzle._placed, forbidden, torus, dots), title, coordinates)


def from_columns(columns: Integers, width: int | None = None) -> Puzzle:
    """The puzzle whose queens are a board's. A column of -1 is an empty row.

    A rectangle, here and in `from_matrix`, gives the square whose top left corner it fills.
    """
    rows = np.flatnonzero(columns != -1)
    return Puzzle(max(len(columns), width or 0), placed=np.column_stack([rows, columns[rows]]))


def from_matrix(matrix: Any) -> Puzzle:
    """The puzzle with a queen wherever a matrix is not 0."""
    return Puzzle(max(np.shape(matrix)), placed=np.argwhere(matrix))


def as_puzzle(board: SupportsIndex | ArrayLike | Puzzle) -> Puzzle:
    """A puzzle, a side or a sequence of columns, as a puzzle."""
    if isinstance(board, Puzzle):
        return board
    if not isinstance(board, Iterable):
        return Puzzle(integer("n", board))
    return from_columns(as_columns(board))


def _squares(name: str, squares: Any, n: int) -> Integers:
    """A caller's squares as a read-only array, sorted and with none twice."""
    if isinstance(squares, Mapping):
        squares = list(squares.items())
    array = integers(name, squares)
    if array.size and (array.ndim != 2 or array.shape[1] != 2):
        raise InputError(f"{name} must hold (row, column) pairs")
    array = array.reshape(-1, 2)
    if array.size and (array.min() < 0 or array.max() >= n):
        is_off = ((array < 0) | (array >= n)).any(axis=1)
        square = tuple(array[is_off][0].tolist())
        raise InputError(f"the {name} square {square} is off the {n} x {n} board")
    array = array.astype(np.int64)
    keys = index_of(array, n)
    if not (keys[1:] > keys[:-1]).all():
        array = array[np.unique(keys, return_index=True)[1]]
    array.flags.writeable = False
    return array


def _lines(name: str, lines: Any, least: int, most: int) -> Integers:
    if not isinstance(lines, Iterable):
        raise InputTypeError(f"{name} must be a sequence of integers, not {type(lines).__name__}")
    return np.array(sorted({integer(name, line, least, most) for line in lines}), np.int64)
