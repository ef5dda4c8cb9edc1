"""The boards that were found in a file, as the reader of every form returns them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from nqueens.boards.puzzle import Puzzle, from_columns
from nqueens.boards.squares import Integers
from nqueens.errors import InputError
from nqueens.reading.likely_size import usual_size
from nqueens.reading.text.quoting import skipped_in_words


class NoBoard(InputError):
    """A file has nothing that could have been meant as a board."""

    def __init__(self, message: str = "no board") -> None:
        super().__init__(message)


@dataclass
class Found:
    """Some boards, and how they were read.

    A file may have millions of lists, so they are held end to end in ``columns``, and may leave
    the board. Boards of any other form are in ``puzzles``. The lines "1 3 0 2" and "0 2" give::

        Found("list", lines=[1, 2], sizes=[4, 2], columns=[1, 3, 0, 2, 0, 2])
    """

    form: str
    #: Each board's first line.
    lines: Integers
    #: Each board's number of rows.
    sizes: Integers
    columns: Integers
    puzzles: Sequence[Puzzle] = ()
    #: The columns of a rectangle. Its puzzle is the square whose top left corner it fills.
    width: int | None = None
    #: What the file counts from. The boards here count from 0.
    base: int = 0
    torus: bool = False
    #: Each choice that was made, with the option that would make another.
    choices: list[str] = field(default_factory=list)
    #: The lines that were passed over.
    skipped: list[int] = field(default_factory=list)
    #: An open question that cannot change a verdict, but would change a puzzle.
    doubt: str = ""
    #: Advice on the columns, variables or predicates that could each have been the board.
    rivals: str = ""

    @classmethod
    def of_puzzles(cls, form: str, lines: Sequence[int], puzzles: Sequence[Puzzle]) -> "Found":
        sizes = np.array([puzzle.n for puzzle in puzzles], np.int64)
        no_columns = np.empty(0, np.int64)
        return cls(form, np.array(lines, np.int64), sizes, no_columns, puzzles)

    def __len__(self) -> int:
        return len(self.sizes)

    def puzzle(self, index: int) -> Puzzle:
        """One of the boards. A list that leaves the board is an error."""
        if self.puzzles:
            return self.puzzles[index]
        stray = self.stray_entry(index)
        if stray:
            raise InputError(f"line {self.lines[index]}: {stray}")
        return from_columns(self._list(index), self.width)

    def stray_entry(self, index: int) -> str:
        """Words on the first entry of a list that is off its board, or "" if there is none."""
        if self.puzzles:
            return ""
        board = self._list(index)
        width = len(board) if self.width is None else self.width
        strays = np.flatnonzero((board < -1) | (board >= width))
        if not len(strays):
            return ""
        row = strays[0]
        written = board[row] + self.base
        if board[row] < 0:
            written += self.base  # It was lowered twice, so that a 0 did not become an empty row.
        return (
            f"entry {row + 1} is {written}, which is off a board "
            f"of {width} columns counted from {self.base}"
        )

    def _list(self, index: int) -> Integers:
        start = self.sizes[:index].sum()
        return self.columns[start : start + self.sizes[index]]

    def only_board(self) -> Puzzle:
        """The board of a file that must hold just one, and leave no doubt about it."""
        if len(self) > 1:
            cause = "a second board starts, but one is wanted; `nqueens check` takes many"
            raise InputError(f"line {self.lines[1]}: {cause}")
        if self.doubt or not len(self):
            raise InputError(self.doubt or "no board")
        return self.puzzle(0)

    def note(self) -> str:
        """One line on the choices that were made and the lines that were skipped, if any."""
        notes = list(self.choices)
        if self.skipped:
            notes.append(skipped_in_words(self.skipped))
        if not notes:
            return ""
        reading = f"read as {self.form}, side {usual_size(self.sizes)}"
        if not self.puzzles:
            reading += f", counted from {self.base}"
        return "; ".join([reading, *notes])
