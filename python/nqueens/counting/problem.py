"""What is to be counted, checked, and the method and work units that go with it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from nqueens.arguments import choice, clash, flag, has_torus_solution, integer
from nqueens.counting import schemes
from nqueens.limits import MOST_COUNTED_SIDE, MOST_SIDE_WITH_FEWER, MOST_SYMMETRIC_SIDE
from nqueens.runner.scheme import Scheme

if TYPE_CHECKING:
    from nqueens.boards.puzzle import Puzzle

METHODS = ("auto", "backtrack", "join", "orbits")
SYMMETRIES = ("half-turn", "quarter-turn")

#: From these sizes on, the fast methods repay their tables.
JOIN_FROM, ORBITS_FROM = 12, 17


class Problem(NamedTuple):
    """A count, in the one spelling that checkpoints record."""

    n: int
    method: str
    torus: bool = False
    unique: bool | str = False
    symmetry: str | None = None
    queens: int | None = None
    puzzle: Puzzle | None = None

    def describe(self) -> dict[str, Any]:
        """The fields that are set, as JSON values."""
        fields = {
            key: value
            for key, value in self._asdict().items()
            if value is not None and value is not False
        }
        if self.puzzle is not None:
            fields["puzzle"] = self.puzzle._constraints()
        return fields

    @classmethod
    def from_description(cls, fields: dict[str, Any]) -> Problem:
        options = dict(fields)
        board = options.pop("n", None)
        if "puzzle" in options:
            from nqueens.boards.puzzle import Puzzle

            board = Puzzle(board, **options.pop("puzzle"))
        return make_problem(board, **options)

    def scheme(self) -> Scheme:
        """The work units. Refuses a board that is too large."""
        n, queens = self.n, self.queens
        if queens is not None:
            return _fewer_queens(n, queens, self.torus)
        if self.torus and not has_torus_solution(n):
            return schemes.Known(0)
        if self.puzzle is not None:
            from nqueens.counting.schemes.exact import puzzle_scheme

            return puzzle_scheme(self.puzzle, self.torus)
        if n < 2:
            return schemes.Known(1)
        if self.symmetry:
            _require_side(n, MOST_SYMMETRIC_SIDE, "a symmetric count")
            return _symmetric(n, self.symmetry)
        _require_side(n, MOST_COUNTED_SIDE, "an exact count", "; `estimate` can approximate it")
        if self.method == "orbits":
            return schemes.Orbits(n, self.unique)
        plain = schemes.Join(n) if self.method == "join" else schemes.Backtrack(n, self.torus)
        if not self.unique:
            return plain
        # Burnside's lemma. No reflection fixes a solution, and the two quarter turns fix the same.
        half, quarter = (_symmetric(n, symmetry) for symmetry in SYMMETRIES)
        return schemes.Sum([(1, plain), (1, half), (2, quarter)], divisor=8)


def make_problem(
    board: Any,
    *,
    method: str = "auto",
    torus: bool = False,
    unique: bool | str = False,
    symmetry: str | None = None,
    queens: int | None = None,
) -> Problem:
    """Check the options of a count against each other, and choose its method."""
    n, puzzle = size_and_puzzle(board)
    choice("method", method, METHODS)
    choice("symmetry", symmetry, (None, *SYMMETRIES))
    torus = flag("torus", torus)
    unique = check_unique(unique, torus, puzzle)
    queens = None if queens is None else integer("queens", queens)
    queens = None if queens == n else queens

    # Each of these has a search of its own, and they do not mix.
    special = {"symmetry": symmetry, "queens": queens, "a puzzle": puzzle}
    given = [name for name, value in special.items() if value is not None]
    if len(given) > 1:
        raise clash(given[0], given[1])
    if given and unique:
        raise clash("unique", given[0])
    if symmetry and torus:
        raise clash("symmetry", "torus")
    if given and method in ("join", "orbits"):
        raise clash(f"method={method!r}", given[0])
    if method == ("join" if torus else "orbits"):
        raise clash(f"method={method!r}", f"torus={torus}")
    if torus and unique and method == "backtrack":
        raise clash("method='backtrack'", "unique", "the torus's classes need method='orbits'")

    if method == "auto" and not given:
        if torus and (unique or n >= ORBITS_FROM):
            method = "orbits"
        elif not torus and n >= JOIN_FROM:
            method = "join"
    method = "backtrack" if method == "auto" else method
    return Problem(n, method, torus, unique, symmetry, queens, puzzle)


def size_and_puzzle(board: Any) -> tuple[int, Puzzle | None]:
    """The side of a board given as an integer or a puzzle, and the puzzle unless it is blank."""
    # Told by its method, so that counting an integer never imports NumPy.
    if hasattr(board, "_constraints"):
        return board.n, None if board._is_blank() else board
    return integer("n", board), None


def check_unique(unique: Any, torus: bool, puzzle: Puzzle | None) -> bool | str:
    if isinstance(unique, str):
        choice("unique", unique, (False, True, "shifts"))
        if not torus:
            raise clash("unique='shifts'", "torus=False", "only the torus can be shifted")
    else:
        unique = flag("unique", unique)
    if unique and puzzle is not None:
        raise clash("unique", "a puzzle", "its constraints break the symmetries")
    return unique if isinstance(unique, str) else bool(unique)


def _require_side(n: int, most: int, what: str, advice: str = "") -> None:
    if n > most:
        raise ValueError(f"n must be at most {most} for {what}, not {n}{advice}")


def _symmetric(n: int, symmetry: str) -> Scheme:
    quarter = symmetry == "quarter-turn"
    # A quarter turn moves queens in fours, and fixes only the centre.
    return schemes.Known(0) if quarter and n % 4 > 1 else schemes.Symmetric(n, quarter)


def _fewer_queens(n: int, queens: int, torus: bool) -> Scheme:
    if queens > n:
        return schemes.Known(0)
    if queens < 2:
        return schemes.Known(n ** (2 * queens))
    _require_side(n, MOST_SIDE_WITH_FEWER, "a count of fewer queens")
    from nqueens.counting.schemes.fewer import Fewer

    # On the smallest tori, one queen attacks every square.
    return schemes.Known(0) if torus and n < 4 else Fewer(n, queens, torus)
