"""Check a file of boards: grade them, and say what could have been misread.

one_board.py grades a file's only board, and many_boards.py a solver's whole output.
common_puzzle.py finds the puzzle that they solve, and as_read.py shows one as it was read.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from nqueens.base.arguments import clash
from nqueens.boards.checking import is_solution
from nqueens.boards.problem import Problem, make_problem
from nqueens.boards.puzzle import Puzzle
from nqueens.errors import InputError
from nqueens.grading.as_read import board_as_read
from nqueens.grading.common_puzzle import common_puzzle
from nqueens.grading.many_boards import ManyGrade, SeveralSizes, grade_many
from nqueens.grading.one_board import BoardGrade, grade_board
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import Hints
from nqueens.reading.likely_size import usual_size

#: A list with a larger number than this is not taken for a board of a wider rectangle.
_MOST_LIKELY_WIDTH = 2**20 - 1

Grade = BoardGrade | ManyGrade | SeveralSizes


class Rules(NamedTuple):
    """What makes a board a solution, whatever its side. The options are those of `count`."""

    torus: bool = False
    unique: bool | str = False
    queens: int | None = None
    columns: int | None = None

    def problem(self, n: int, puzzle: Puzzle | None = None) -> Problem:
        """The problem of one side, or of the puzzle if that has this side."""
        is_own = puzzle is not None and puzzle.n == max(n, self.columns or 0)
        if is_own and self.columns not in (None, n):
            raise clash("--all", "a rectangle that has blocked squares", "a puzzle is square")
        return make_problem(puzzle if is_own else n, **self._asdict())


class FileGrade(NamedTuple):
    """The grade of a file's boards, which prints as the verdict."""

    grade: Grade
    #: For a file that failed, its first invalid board as read, and what would read it otherwise.
    advice: list[str]

    @property
    def valid(self) -> bool:
        return self.grade.valid

    def __str__(self) -> str:
        return str(self.grade)

    def fields(self) -> dict[str, Any]:
        """The same as JSON values."""
        return self.grade.fields()


def usual_problem(found: Found, hints: Hints, rules: Rules) -> Problem:
    """The problem of the side that the user gave, or else of the side that most boards have."""
    return rules.problem(usual_size(found.sizes) if hints.n is None else hints.n)


def grade_file(name: str, found: Found, hints: Hints, rules: Rules, complete: bool) -> FileGrade:
    """Grade the boards that were read from a file. With ``complete``, look for missing ones too.

    "Invalid" is a verdict on someone's solver. So where the fault is more likely in the reading,
    this gives advice, or raises `InputError` in place of a verdict. Both start with ``name``.
    """
    problem = usual_problem(found, hints, rules)
    grade: Grade
    if len(found) == 1 and not complete:
        grade = grade_board(found.puzzle(0), problem, found.base)
    else:
        try:
            puzzle = common_puzzle(found) if complete else None
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        grade = grade_many(found, hints.n, partial(rules.problem, puzzle=puzzle), complete)
    if grade.valid:
        return FileGrade(grade, [])

    if found.rivals and not hints.form and _has_faulty_boards(grade):
        form = "list" if found.form == "digits" else found.form
        raise InputError(
            f"{name}: not all of its lists are distinct solutions{found.rivals}, "
            f"or take them all with --form {form}"
        )
    if grade.first_invalid is None:
        return FileGrade(grade, [])
    shown = [board_as_read(found, grade.first_invalid, problem.torus), *found.other_readings]
    advice = [f"{name}: {words}" for words in shown]
    options = _options_that_would_pass(found, problem, rules)
    if options:
        flags = " ".join(f"--{option} {value}" for option, value in options.items())
        would_pass = f"{name}: no queen attacks another, so all would be solutions with {flags}"
        if "columns" in options and grade.invalid_count == len(found):
            raise InputError(f"{would_pass}; to judge them as square, give --columns {problem.n}")
        advice.append(would_pass)
    return FileGrade(grade, advice)


def _has_faulty_boards(grade: Grade) -> bool:
    """Whether any board is invalid or repeated, and not just missing."""
    if isinstance(grade, BoardGrade):
        return not grade.valid
    sizes = grade.grades if isinstance(grade, SeveralSizes) else [grade]
    return any(each.distinct_count < each.board_count for each in sizes)


def _options_that_would_pass(found: Found, problem: Problem, rules: Rules) -> dict[str, int]:
    """The columns or the queens with which some lists, which fail, would all be solutions."""
    if found.puzzles or not found.columns.size or (found.sizes != problem.n).any():
        return {}
    boards = found.columns.reshape(len(found), -1)
    options = {}

    _, width = problem.shape
    least_width = int(boards.max()) + 1
    may_be_wider = found.width is None and not problem.torus
    if may_be_wider and problem.n < least_width <= _MOST_LIKELY_WIDTH:
        width = least_width
        options["columns"] = width

    queens = problem.wanted[0]
    on_first_board = int(np.count_nonzero(boards[0] >= 0))
    if rules.queens is None and on_first_board < min(problem.n, width):
        queens = on_first_board
        options["queens"] = queens

    if options and is_solution(boards, torus=problem.torus, queens=queens, columns=width).all():
        return options
    return {}
