"""What is to be counted or solved: a caller's options, checked against each other.

Puzzles need NumPy, which a count of an integer never loads, so they are imported where used.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from nqueens.base.arguments import choice, clash, flag, integer
from nqueens.errors import InputTypeError

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import SupportsIndex, TypeAlias

    import numpy as np
    from numpy.typing import NDArray

    from nqueens.boards.puzzle import Puzzle

    #: A side, a puzzle, or a list of columns with -1 for each row to fill.
    Board: TypeAlias = SupportsIndex | Puzzle | Sequence[int] | NDArray[np.integer[Any]]

SYMMETRIES = ("half-turn", "quarter-turn")

#: What a problem asks for. The first two are blank boards, and "flat" includes its classes. "all"
#: is every number of queens. An odd torus stands apart there, because it has no colours.
Kind = Literal[
    "flat",
    "torus",
    "torus classes",
    "half-turn",
    "quarter-turn",
    "fewer",
    "odd torus fewer",
    "all",
    "odd torus all",
    "rectangle",
    "puzzle",
    "torus puzzle",
    "tried",
]


class Problem(NamedTuple):
    """A count, in the one spelling that checkpoints record, once "auto" has chosen a method."""

    n: int
    method: str
    torus: bool = False
    unique: bool | str = False
    symmetry: str | None = None
    queens: int | Literal["all"] | None = None
    puzzle: Puzzle | None = None
    #: Set only for a rectangle, which has n rows.
    columns: int | None = None
    #: Count the squares that backtracking tries for one solution, and not solutions.
    tried: bool = False

    @property
    def shape(self) -> tuple[int, int]:
        return self.n, self.n if self.columns is None else self.columns

    @property
    def side(self) -> int:
        """The longer one."""
        return max(self.shape)

    @property
    def wanted(self) -> range:
        """The numbers of queens to count."""
        if self.queens == "all":
            return range(min(self.shape) + 1)
        queens = min(self.shape) if self.queens is None else self.queens
        return range(queens, queens + 1)

    @property
    def has_gaps(self) -> bool:
        """Whether it asks for other than one queen in each row."""
        return self.wanted != range(self.n, self.n + 1)

    @property
    def restrictions(self) -> list[str]:
        """Those of its options that restrict the board or the queens, as messages name them."""
        options = {
            "symmetry": self.symmetry,
            "queens": self.queens,
            "a puzzle": self.puzzle,
            "columns": self.columns,
        }
        return [name for name, value in options.items() if value is not None]

    @property
    def kind(self) -> Kind:
        if self.tried:
            return "tried"
        if self.symmetry:
            return "half-turn" if self.symmetry == "half-turn" else "quarter-turn"
        if self.queens == "all":
            return "odd torus all" if self.torus and self.n % 2 else "all"
        if self.queens is not None:
            return "odd torus fewer" if self.torus and self.n % 2 else "fewer"
        if self.columns is not None:
            return "rectangle"
        if self.puzzle is not None:
            return "torus puzzle" if self.torus else "puzzle"
        if self.torus:
            return "torus classes" if self.unique else "torus"
        return "flat"

    def describe(self, method: bool = True) -> dict[str, Any]:
        """The fields that are set, as JSON values; with the method, or without it."""
        fields = {
            key: value
            for key, value in self._asdict().items()
            if value is not None and value is not False and (method or key != "method")
        }
        if self.puzzle is not None:
            from nqueens.boards.puzzle import constraints_of

            fields["puzzle"] = constraints_of(self.puzzle)
        return fields

    @classmethod
    def from_description(cls, fields: dict[str, Any]) -> Problem:
        options = {key: value for key, value in fields.items() if key != "job"}
        board = options.pop("n", None)
        if "puzzle" in options:
            from nqueens.boards.puzzle import Puzzle

            board = Puzzle(board, **options.pop("puzzle"))
        tried = options.pop("tried", False)
        return any_problem(board, **options)._replace(tried=tried)


def any_problem(board: Any, *, queens: Any = None, **options: Any) -> Problem:
    """As `make_problem`, for the callers that let ``queens`` be "all"."""
    is_all = isinstance(queens, str) and queens == "all"
    return make_problem(board, queens=None if is_all else queens, all_queens=is_all, **options)


def make_problem(
    board: Any,
    *,
    method: str = "auto",
    torus: bool = False,
    unique: bool | str = False,
    symmetry: str | None = None,
    queens: int | None = None,
    columns: int | None = None,
    all_queens: bool = False,
) -> Problem:
    """Check the options of a count against each other. Its method is checked when it is counted."""
    n, puzzle = size_and_puzzle(board)
    choice("symmetry", symmetry, (None, *SYMMETRIES))
    torus = flag("torus", torus)
    unique = check_unique(unique, torus, puzzle)
    queens = None if queens is None else integer("queens", queens)
    columns = None if columns is None or integer("columns", columns) == n else int(columns)
    if columns is not None and (puzzle or not hasattr(board, "__index__")):
        raise clash("columns", "a puzzle", "a puzzle is square")
    if columns is not None and torus:
        raise clash("columns", "torus")
    queens = None if queens == min(n, n if columns is None else columns) else queens

    problem = Problem(
        n, method, torus, unique, symmetry, "all" if all_queens else queens, puzzle, columns
    )
    given = problem.restrictions
    if symmetry and len(given) > 1:
        raise clash(given[0], given[1])
    if given and unique:
        raise clash("unique", given[0])
    if symmetry and torus:
        raise clash("symmetry", "torus")
    return problem


def size_and_puzzle(board: Any) -> tuple[int, Puzzle | None]:
    """The side of an integer, a puzzle or a partial board, and the puzzle unless it is blank."""
    if not isinstance(board, int):
        from nqueens.boards.puzzle import Puzzle, as_puzzle, is_blank

        if isinstance(board, dict):
            raise InputTypeError(
                "n must be an integer, a Puzzle or a list of columns, not dict; to complete a "
                "board, write Puzzle(n, placed={row: column, ...})"
            )
        if isinstance(board, Puzzle | list | tuple | range) or getattr(board, "shape", None):
            puzzle = as_puzzle(board)
            return puzzle.n, None if is_blank(puzzle) else puzzle
    return integer("n", board), None


def check_unique(unique: Any, torus: bool, puzzle: Puzzle | None) -> bool | str:
    if isinstance(unique, str):
        choice("unique", unique, (False, True, "shifts"))
        if not torus:
            raise clash("unique='shifts'", "torus=False", "only the torus can be shifted")
    else:
        unique = flag("unique", unique)
    if unique and puzzle is not None:
        raise clash("unique", "a puzzle", "only a blank board takes it; `canonical` finds classes")
    return unique if isinstance(unique, str) else bool(unique)
