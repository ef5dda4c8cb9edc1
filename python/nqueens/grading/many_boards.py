"""Grade another solver's whole output: invalid boards, duplicates and missing solutions.

A board's place is its index among those that were found in the file.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from nqcore.boards import least_images
from nqueens.base.threads import call
from nqueens.base.words import plural
from nqueens.boards.checking import chunks, is_solution
from nqueens.boards.problem import Problem
from nqueens.boards.puzzle import forbids, queens_of
from nqueens.boards.squares import Integers
from nqueens.grading.missing import Missing, find_missing, keys_of
from nqueens.grading.one_board import grade_board
from nqueens.reading.found_boards import Found
from nqueens.reading.likely_size import usual_size

#: How many of each kind of fault are named.
_NAMED = 5
#: Grading a size takes a pass over the whole file, so there is a limit to their number.
_MOST_SIZES = 1000
#: The turns and mirror images of a square.
_SYMMETRIES = 8


class Placed(NamedTuple):
    """Some of a file's boards, as a batch."""

    places: Integers
    boards: Integers


class Where(NamedTuple):
    """Where a board is in the file."""

    place: int
    line: int
    #: Its line in words, with its place on that line if it shares one.
    name: str


class Invalid(NamedTuple):
    board: Where
    cause: str


class Duplicate(NamedTuple):
    board: Where
    first: Where


class ManyGrade(NamedTuple):
    """The verdict on the boards of one size."""

    problem: Problem
    #: What the file counts from.
    base: int
    board_count: int
    distinct_count: int
    invalid_count: int
    duplicate_count: int
    #: The first faults of each kind.
    invalid: list[Invalid]
    duplicates: list[Duplicate]
    #: None unless they were looked for.
    missing: Missing | None
    #: Whether some line of the file has several boards, so that a line does not name one.
    has_shared_lines: bool

    @property
    def valid(self) -> bool:
        lacks_some = self.missing is not None and self.missing.absent != 0
        return self.distinct_count == self.board_count and not lacks_some

    @property
    def first_invalid(self) -> int | None:
        """The place of the first invalid board."""
        return self.invalid[0].board.place if self.invalid else None

    def __str__(self) -> str:
        problem = self.problem
        size = (
            f"side {problem.n}" if problem.columns is None else f"{problem.n} x {problem.columns}"
        )
        noun = "class" if problem.unique else "solution"
        repeats = "is in the class of" if problem.unique else "repeats"
        distinct = plural(self.distinct_count, f"distinct {noun}")
        lines = [f"{plural(self.board_count, 'board')} of {size}: {distinct}"]
        lines.append(f"{self.invalid_count:,} invalid")
        lines += [f"  {board.name}: {cause}" for board, cause in self.invalid]
        lines.append(plural(self.duplicate_count, "duplicate"))
        lines += [f"  {board.name} {repeats} {first.name}" for board, first in self.duplicates]
        if self.missing is not None:
            whose = "" if problem.puzzle is None else " of the puzzle"
            total = plural(self.missing.total, noun)
            lines.append(f"{self.missing.absent:,} missing, of {total}{whose}")
            lines += [f"  {' '.join(map(str, board))}" for board in self._as_written(self.missing)]
        return "\n".join(lines)

    def fields(self) -> dict[str, Any]:
        """The same as JSON values. Counts that could be too large for a float are strings."""
        fields = {
            "valid": self.valid,
            "n": self.problem.n,
            "base": self.base,
            "boards": self.board_count,
            "distinct": self.distinct_count,
            "invalid": self.invalid_count,
            "invalid_examples": [[board.line, cause] for board, cause in self.invalid],
            "duplicates": self.duplicate_count,
            "duplicate_examples": [[board.line, first.line] for board, first in self.duplicates],
        }
        if self.has_shared_lines:
            fields["invalid_boards"] = [board.place + 1 for board, _ in self.invalid]
            fields["duplicate_boards"] = [[a.place + 1, b.place + 1] for a, b in self.duplicates]
        if self.missing is not None:
            fields["count"] = str(self.missing.total)
            fields["missing"] = str(self.missing.absent)
            fields["missing_examples"] = self._as_written(self.missing)
        return fields

    def _as_written(self, missing: Missing) -> list[list[int]]:
        """The examples, counted as the file counts. An empty row stays -1."""
        return [
            [column + self.base if column >= 0 else column for column in board]
            for board in missing.examples
        ]


class SeveralSizes(NamedTuple):
    """The verdict on a file that has boards of several sizes, from the smallest."""

    grades: list[ManyGrade]

    @property
    def valid(self) -> bool:
        return all(grade.valid for grade in self.grades)

    @property
    def invalid_count(self) -> int:
        return sum(grade.invalid_count for grade in self.grades)

    @property
    def first_invalid(self) -> int | None:
        places = [grade.first_invalid for grade in self.grades]
        return min((place for place in places if place is not None), default=None)

    def __str__(self) -> str:
        return "\n".join(map(str, self.grades))

    def fields(self) -> dict[str, Any]:
        """The figures of them all, with the commonest size as "n", and each one's in "sizes"."""
        sizes = [grade.fields() for grade in self.grades]
        commonest = max(self.grades, key=lambda grade: (grade.board_count, grade.problem.n))
        whole = commonest.fields()
        for key in whole.keys() - {"valid", "n", "base"}:
            whole[key] = _added([fields[key] for fields in sizes])
        return whole | {"valid": self.valid, "sizes": sizes}


def _added(values: list[Any]) -> Any:
    """Join lists of examples, and add up counts, which may be strings."""
    if isinstance(values[0], list):
        return [example for examples in values for example in examples]
    total = sum(map(int, values))
    return str(total) if isinstance(values[0], str) else total


def grade_many(
    found: Found, n: int | None, problem_of: Callable[[int], Problem], complete: bool
) -> ManyGrade | SeveralSizes:
    """Grade all of a file's boards as having n rows, or if n is None, by the sizes they show."""
    if n is None and _has_several_sizes(found):
        grades = []
        for side in np.unique(found.sizes).tolist():
            places = np.flatnonzero(found.sizes == side)
            grades.append(_grade_size(found, places, problem_of(side), complete))
        return SeveralSizes(grades)
    side = usual_size(found.sizes) if n is None else n
    return _grade_size(found, np.arange(len(found)), problem_of(side), complete)


def _has_several_sizes(found: Found) -> bool:
    """Whether two sizes each have a board with a queen in every column.

    A list that was cut short seldom has that. So otherwise the file has one size, and a board of
    any other is a faulty one.
    """
    sides = np.unique(found.sizes).tolist()
    if not 1 < len(sides) <= _MOST_SIZES:
        return False
    sure_sides = 0
    for side in sides:
        columns = np.sort(full_boards(found, side).boards)
        if (columns == np.arange(side)).all(axis=1).any():
            sure_sides += 1
    return sure_sides > 1


def full_boards(found: Found, n: int, queens: int | None = None) -> Placed:
    """The boards of n rows that could be solutions.

    A puzzle must have its queens, n by default. One that shares a row or stands on a forbidden
    square is left out of the board, which is then no solution.
    """
    has_side = found.sizes == n
    if not found.puzzles:
        columns = found.columns
        if not has_side.all():
            columns = columns[np.repeat(has_side, found.sizes)]
        places = np.flatnonzero(has_side)
        return Placed(places, columns.reshape(len(places), n))

    queen_counts = np.array([len(queens_of(puzzle)) for puzzle in found.puzzles])
    could_be_solution = has_side & (queen_counts == (n if queens is None else queens))
    could_be_solution[list(found.strays)] = False
    places = np.flatnonzero(could_be_solution)
    boards = np.full((len(places), n), -1, np.int64)
    for board, place in zip(boards, places.tolist(), strict=True):
        puzzle = found.puzzles[place]
        squares = queens_of(puzzle)
        rows, columns = squares.T
        board[rows] = np.where(forbids(puzzle, squares), -1, columns)
    return Placed(places, boards)


def _grade_size(found: Found, places: Integers, problem: Problem, complete: bool) -> ManyGrade:
    """Grade the boards at some places, which include all those of the problem's size."""
    solutions = _solutions(found, problem)
    invalid = np.setdiff1d(places, solutions.places, assume_unique=True)
    distinct, first_places = _distinct(solutions, problem)
    is_repeat = solutions.places != first_places
    repeats = [_where(found, place) for place in solutions.places[is_repeat][:_NAMED]]
    firsts = [_where(found, place) for place in first_places[is_repeat][:_NAMED]]
    return ManyGrade(
        problem=problem,
        base=found.base,
        board_count=len(places),
        distinct_count=len(distinct),
        invalid_count=len(invalid),
        duplicate_count=int(is_repeat.sum()),
        invalid=[Invalid(_where(found, i), _cause(found, i, problem)) for i in invalid[:_NAMED]],
        duplicates=list(map(Duplicate, repeats, firsts)),
        missing=find_missing(distinct, problem, _NAMED) if complete else None,
        has_shared_lines=bool((np.diff(np.sort(found.lines, kind="stable")) == 0).any()),
    )


def _where(found: Found, place: int) -> Where:
    return Where(int(place), int(found.lines[place]), found.name(place))


def _solutions(found: Found, problem: Problem) -> Placed:
    n, width = problem.shape
    queens = problem.wanted[0]
    places, boards = full_boards(found, n, queens)
    is_valid = is_solution(boards, torus=problem.torus, queens=queens, columns=width)
    return Placed(places[is_valid], boards[is_valid])


def _distinct(solutions: Placed, problem: Problem) -> tuple[Integers, Integers]:
    """The distinct solutions in order, and for each of those given, the place of its first copy.

    With ``unique``, each board is first replaced by the least member of its class.
    """
    places, boards = solutions
    if not len(boards):
        return boards, places
    if problem.unique:
        turns = 1 if problem.unique == "shifts" else _SYMMETRIES
        for some in chunks(boards):
            call(partial(least_images, boards[some], turns, problem.torus))
    _, firsts, group_of = np.unique(
        keys_of(boards, problem), return_index=True, return_inverse=True
    )
    return boards[firsts], places[firsts[group_of]]


def _cause(found: Found, place: int, problem: Problem) -> str:
    """The first thing that is wrong with an invalid board."""
    side = found.sizes[place]
    if side != problem.n:
        return f"its side is {side}, not {problem.n}"
    stray = found.stray_entry(place)
    if stray:
        return stray
    grade = grade_board(found.puzzle(place), problem, found.base)
    details = grade.details()
    return details[0] if details else grade.summary()
