"""Grade one board: which queens attack each other, and which stand on forbidden squares."""

import itertools
from typing import Any, NamedTuple

from nqueens.base.words import plural
from nqueens.boards.checking import Square, attacking_pairs, conflicts
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import Puzzle, forbids, queens_of

#: How many attacking pairs, or queens on forbidden squares, are named.
_NAMED = 20
#: The families of lines, in the order of `attacking_pairs`.
_LINE_NAMES = "row", "column", "diagonal", "diagonal"


class Attack(NamedTuple):
    first: Square
    second: Square
    #: What the two share: "row", "column" or "diagonal".
    line: str

    def __str__(self) -> str:
        return f"{self.first} and {self.second} share a {self.line}"


class BoardGrade(NamedTuple):
    """The verdict on one board. Its squares count from ``base``, as the file does."""

    n: int
    base: int
    #: How many queens it has, and how many it should have.
    queens: int
    wanted: int
    #: How many pairs of queens attack each other.
    conflicts: int
    #: The first of those pairs, and the first queens on forbidden squares.
    attacks: list[Attack]
    forbidden: list[Square]

    @property
    def valid(self) -> bool:
        return self.queens == self.wanted and not self.conflicts and not self.forbidden

    @property
    def invalid_count(self) -> int:
        return 0 if self.valid else 1

    @property
    def first_invalid(self) -> int | None:
        """As for many boards, the place of the first that is invalid."""
        return None if self.valid else 0

    def summary(self) -> str:
        if self.valid:
            return f"valid: {plural(self.wanted, 'queen')}, and none attacks another"
        if self.conflicts or self.forbidden:
            pairs = plural(self.conflicts, "attacking pair")
            return f"invalid: {pairs}; (row, column) count from {self.base}"
        if self.queens > self.wanted:
            return f"invalid: {plural(self.queens, 'queen')}, and not {self.wanted:,}"
        wanted = plural(self.wanted, "queen")
        return f"incomplete: {self.queens:,} of {wanted}, and none attacks another"

    def details(self) -> list[str]:
        """A line for each fault that is named."""
        lines = [str(attack) for attack in self.attacks]
        if self.conflicts > len(self.attacks):
            lines.append(f"and {self.conflicts - len(self.attacks):,} more")
        return lines + [f"{square} is a forbidden square" for square in self.forbidden]

    def __str__(self) -> str:
        return "\n  ".join([self.summary(), *self.details()])

    def fields(self) -> dict[str, Any]:
        """The same as JSON values."""
        return {
            "valid": self.valid,
            "n": self.n,
            "base": self.base,
            "queens": self.queens,
            "conflicts": self.conflicts,
            "pairs": [[list(attack.first), list(attack.second)] for attack in self.attacks],
            "forbidden": [list(square) for square in self.forbidden],
        }


def grade_board(puzzle: Puzzle, problem: Problem, base: int) -> BoardGrade:
    """Grade a puzzle's placed queens as a solution of a problem."""

    def as_written(square: Square) -> Square:
        row, column = square
        return row + base, column + base

    conflict_count = conflicts(puzzle, torus=problem.torus)
    attacks = []
    if conflict_count:  # The search for pairs is far slower than their count.
        for a, b, family in itertools.islice(attacking_pairs(puzzle, problem.torus), _NAMED):
            attacks.append(Attack(as_written(a), as_written(b), _LINE_NAMES[family]))
    queens = queens_of(puzzle)
    forbidden = queens[forbids(puzzle, queens)][:_NAMED].tolist()
    return BoardGrade(
        n=problem.n,
        base=base,
        queens=len(queens),
        wanted=problem.wanted[0],
        conflicts=conflict_count,
        attacks=attacks,
        forbidden=[as_written(square) for square in forbidden],
    )
