"""What the readers of the different forms return."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from nqueens.base.text import skipped_in_words
from nqueens.boards.puzzle import Puzzle, from_columns
from nqueens.boards.squares import Integers
from nqueens.errors import InputError


class NoBoard(InputError):
    def __init__(self, message: str = "no board") -> None:
        super().__init__(message)


@dataclass
class Found:
    """Some boards, and how they were read."""

    form: str
    #: Each board's first line, and its number of rows.
    lines: Integers
    sizes: Integers
    #: Lists are held end to end, and may leave the board. Boards of any other form are puzzles.
    columns: Integers
    puzzles: Sequence[Puzzle] = ()
    #: The columns of a rectangle. Its puzzle is the square whose top left corner it fills.
    width: int | None = None
    base: int = 0
    torus: bool = False
    #: Each choice that was made, with the option that would make another.
    choices: list[str] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    #: An open question that cannot change a verdict, but would change a puzzle.
    doubt: str = ""
    #: Advice on the columns, variables or predicates that could each have been the board.
    rivals: str = ""

    def __len__(self) -> int:
        return len(self.sizes)

    def puzzle(self, index: int, advice: str = "") -> Puzzle:
        if self.puzzles:
            return self.puzzles[index]
        board = self.columns[self.sizes[:index].sum() :][: self.sizes[index]]
        width = len(board) if self.width is None else self.width
        for stray in np.flatnonzero((board < -1) | (board >= width))[:1]:
            written = board[stray] + self.base * (1 + (board[stray] < 0))
            raise InputError(
                f"line {self.lines[index]}: entry {stray + 1} is {written}, which is off a board "
                f"of {width} columns counted from {self.base}{advice}"
            )
        return from_columns(board, self.width)

    def only_board(self) -> Puzzle:
        if len(self) > 1:
            cause = "a second board starts, but one is wanted; `nqueens check` takes many"
            raise InputError(f"line {self.lines[1]}: {cause}")
        if self.doubt or not len(self):
            raise InputError(self.doubt or "no board")
        return self.puzzle(0)

    def note(self) -> str:
        """One line on the choices that were made and the lines that were skipped, if any."""
        notes = self.choices + [skipped_in_words(sorted(self.skipped))] * bool(self.skipped)
        base = "" if self.puzzles else f", counted from {self.base}"
        reading = f"read as {self.form}, side {usual_size(self.sizes)}{base}"
        return "; ".join([reading, *notes]) if notes else ""


def pictures(form: str, lines: Sequence[int], puzzles: Sequence[Puzzle]) -> Found:
    sizes = np.array([puzzle.n for puzzle in puzzles], np.int64)
    return Found(form, np.array(lines, np.int64), sizes, sizes[:0], puzzles)


def usual_size(sizes: Integers | list[int]) -> int:
    values, counts = np.unique(sizes, return_counts=True)
    return int(values[counts == counts.max()][-1]) if len(values) else 0
