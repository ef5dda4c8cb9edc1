"""The boards that were found in a file, as the reader of every form returns them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from nqueens.base.arguments import clash
from nqueens.base.words import plural
from nqueens.boards.puzzle import Puzzle, from_columns
from nqueens.boards.squares import Integers
from nqueens.errors import InputError
from nqueens.reading.likely_size import usual_size
from nqueens.reading.text.quoting import skipped_in_words


class NoBoard(InputError):
    """A file has nothing that could have been meant as a board."""

    def __init__(self, message: str = "no board") -> None:
        super().__init__(message)
        #: For a caller that grades an empty output. It keeps the file's puzzle and its torus.
        self.blank = Found.of_puzzles("list", [], [])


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
    #: Whether the file has numbers whose base the user may give.
    takes_base: bool = True
    torus: bool = False
    #: The puzzle that the file states. Each of ``puzzles`` has its queens and its constraints.
    stated: Puzzle | None = None
    #: For each of ``puzzles`` that was written with a queen off the board, words on that queen.
    strays: dict[int, str] = field(default_factory=dict)
    #: Each choice that was made, with the option that would make another.
    choices: list[str] = field(default_factory=list)
    #: Other ways in which the file may have been meant, to be told only if its boards fail.
    other_readings: list[str] = field(default_factory=list)
    #: The lines that were passed over, and the text of a few.
    skipped: list[int] = field(default_factory=list)
    quotes: dict[int, str] = field(default_factory=dict)
    #: An open question that cannot change a verdict, but would change a puzzle.
    doubt: str = ""
    #: Advice on the columns, variables or predicates that could each have been the board.
    rivals: str = ""

    @classmethod
    def of_puzzles(cls, form: str, lines: Sequence[int], puzzles: Sequence[Puzzle]) -> "Found":
        sizes = np.array([puzzle.n for puzzle in puzzles], np.int64)
        no_columns = np.empty(0, np.int64)
        return cls(form, np.array(lines, np.int64), sizes, no_columns, puzzles, takes_base=False)

    def __len__(self) -> int:
        return len(self.sizes)

    def puzzle(self, index: int) -> Puzzle:
        """One of the boards. A list that leaves the board is an error."""
        stray = self.stray_entry(index)
        if stray:
            raise InputError(f"{self.name(index)}: {stray}")
        if self.puzzles:
            return self.puzzles[index]
        return from_columns(self._list(index), self.width)

    def name(self, index: int) -> str:
        """Where a board is: "line 3", or "board 2 of line 3" if several start on that line."""
        line = self.lines[index]
        neighbours = np.flatnonzero(self.lines == line)
        if len(neighbours) == 1:
            return f"line {line}"
        return f"board {neighbours.searchsorted(index) + 1} of line {line}"

    def stray_entry(self, index: int) -> str:
        """Words on the first entry of a board that is off it, or "" if there is none."""
        if self.puzzles:
            return self.strays.get(index, "")
        board = self._list(index)
        width = len(board) if self.width is None else self.width
        strays = np.flatnonzero((board < -1) | (board >= width))
        if not len(strays):
            return ""
        row = strays[0]
        return (
            f"entry {row + 1} is {self.as_written(index)[row]}, which is off a board "
            f"of {plural(width, 'column')} counted from {self.base}"
        )

    def as_written(self, index: int) -> Integers:
        """One of the lists, counted as the file counts. An empty row stays -1."""
        board = self._list(index)
        # A stray below the base was lowered twice, so that a 0 did not become an empty row.
        rises = np.select([board >= 0, board < -1], [self.base, 2 * self.base])
        written: Integers = board + rises
        return written

    def _list(self, index: int) -> Integers:
        end = self._ends[index]
        return self.columns[end - self.sizes[index] : end]

    @cached_property
    def _ends(self) -> Integers:
        return self.sizes.cumsum()

    def only_board(self, advice: str = "`nqueens check` takes many") -> Puzzle:
        """The board of a file that must hold just one, and leave no doubt about it."""
        if len(self) > 1:
            cause = f"a second board starts, but one is wanted; {advice}"
            other_readings = [] if self.puzzles else self.other_readings
            raise InputError("; ".join([f"line {self.lines[1]}: {cause}", *other_readings]))
        if self.doubt or not len(self):
            raise InputError(self.doubt or "no board")
        return self.puzzle(0)

    def require_use_for_base(self, base: int | None) -> None:
        """For a caller that prints no columns, so that a base could only be the file's."""
        if base is not None and not self.takes_base:
            raise clash("base", "a board that is not a list of columns")

    def note(self) -> str:
        """One line on the choices that were made and the lines that were skipped, if any."""
        notes = list(self.choices)
        if self.skipped:
            notes.append(skipped_in_words(len(self.skipped), self.quotes))
        if not notes:
            return ""
        reading = f"read as {self.form}, side {usual_size(self.sizes)}"
        if not self.puzzles:
            reading += f", counted from {self.base}"
        return "; ".join([reading, *notes])
