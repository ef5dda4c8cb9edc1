"""Show a board as it was read, so that a fault in the reading is not taken for the solver's."""

from nqueens.base.words import plural
from nqueens.boards.problem import make_problem
from nqueens.boards.puzzle import Puzzle, drawing_of, queens_of
from nqueens.grading.one_board import grade_board
from nqueens.reading.found_boards import Found

#: A larger board is not drawn, and of a longer list only so many columns or queens are shown.
_MOST_SHOWN = 32


def board_as_read(found: Found, place: int, torus: bool) -> str:
    """One of a file's boards: a list as its columns, and any other as a drawing or its queens."""
    start = f"{found.name(place)} was read as"
    if not found.puzzles:
        columns = found.as_written(place)
        shown = _shortened(list(map(str, columns[:_MOST_SHOWN].tolist())), len(columns))
        return f"{start} the columns {shown}, counted from {found.base}"

    puzzle = found.puzzles[place]
    queens = queens_of(puzzle)
    rows = int(found.sizes[place])
    shape = rows, rows if found.width is None else found.width
    if min(shape) > 0 and max(shape) <= _MOST_SHOWN:
        return f"{start} this board:\n{drawing_of(puzzle, torus, shape=shape, dots=False)}"
    squares = [str(tuple(square)) for square in (queens[:_MOST_SHOWN] + found.base).tolist()]
    board = f"{start} {plural(len(queens), 'queen')} on a board of side {rows}"
    return f"{board}: {_shortened(squares, len(queens))}" if squares else board


def _shortened(first: list[str], count: int) -> str:
    rest = f" and {count - len(first):,} more" if count > len(first) else ""
    return " ".join(first) + rest


def why_no_solution(found: Found, puzzle: Puzzle, torus: bool) -> list[str]:
    """If the queens of a file's puzzle cannot stand: the first fault, and any other reading."""
    grade = grade_board(puzzle, make_problem(puzzle.n, torus=torus), found.base)
    if grade.attacks:
        fault = f"queens {grade.attacks[0]}{' of the torus' if torus else ''}"
    elif grade.forbidden:
        fault = f"queen {grade.forbidden[0]} is on a forbidden square"
    else:
        return []
    cause = f"there is no solution, because the given {fault}"
    return [f"{cause}; (row, column) count from {found.base}", *found.other_readings]
