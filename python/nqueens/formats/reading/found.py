"""What the readers of the different forms return, and the checks that they share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nqueens.base.text import skipped_in_words
from nqueens.boards.puzzle import Puzzle, from_columns
from nqueens.boards.squares import Integers
from nqueens.errors import InputError

#: A file's form is told from so many of its first characters.
SAMPLE = 65536


class NoBoard(InputError):
    def __init__(self, message: str = "no board") -> None:
        super().__init__(message)


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How a file was read."""

    form: str = "list"
    #: What the file counts from.
    base: int = 0
    torus: bool = False
    #: Each choice that was made, with the option that would make another.
    choices: tuple[str, ...] = ()
    skipped: tuple[int, ...] = ()
    #: The columns, variables or predicates that could each have been the board.
    fields: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lists(Reading):
    """Lists of numbers, end to end. As boards they count from 0, and may leave the board."""

    columns: Integers
    ends: Integers
    lines: Integers

    def __len__(self) -> int:
        return len(self.ends)

    def sizes(self) -> Integers:
        return np.diff(self.ends, prepend=0)

    def only(self, keep: NDArray[np.bool_]) -> "Lists":
        columns = self.columns if keep.all() else self.columns[np.repeat(keep, self.sizes())]
        return Lists(columns, self.sizes()[keep].cumsum(), self.lines[keep])

    def puzzle(self, index: int) -> Puzzle:
        return from_columns(self.board(index))

    def board(self, index: int) -> Integers:
        """One list, which must be on its board."""
        board = self.columns[self.ends[index - 1] if index else 0 : self.ends[index]]
        for stray in np.flatnonzero((board < -1) | (board >= len(board)))[:1]:
            written = board[stray] + self.base * (1 + (board[stray] < 0))
            raise InputError(
                f"line {self.lines[index]}: entry {stray + 1} is {written}, which is off a board "
                f"of {len(board)} columns counted from {self.base}"
            )
        return board


@dataclass(frozen=True)
class Pictures(Reading):
    """Boards from any other form, each with the line on which it starts."""

    puzzles: list[Puzzle]
    lines: list[int]

    def __len__(self) -> int:
        return len(self.puzzles)

    def sizes(self) -> Integers:
        return np.array([puzzle.n for puzzle in self.puzzles], np.int64)

    def puzzle(self, index: int) -> Puzzle:
        return self.puzzles[index]


Found = Lists | Pictures


def note_on(found: Found) -> str:
    """One line on the choices that were made and the lines that were skipped, if there were any."""
    notes = [*found.choices, skipped_in_words(found.skipped)] if found.skipped else found.choices
    reading = f"read as {found.form}, side {usual_size(found.sizes())}"
    if found.form in ("list", "digits", "pairs"):
        reading += f", counted from {found.base}"
    return "; ".join([reading, *notes]) if notes else ""


def advice_on(fields: Sequence[str]) -> str:
    return f"; choose among {', '.join(fields[:8])} with field= or --field" if fields[1:] else ""


def of_side(found: Found, n: int | None) -> Found:
    if n is not None and n not in found.sizes():
        raise InputError(f"line {found.lines[0]}: the board's side is {found.sizes()[0]}, not {n}")
    return found


def only_board(found: Found) -> Puzzle:
    if len(found) > 1:
        cause = "a second board starts, but one is wanted; `nqueens check` takes many"
        raise InputError(f"line {found.lines[1]}: {cause}")
    if not len(found):
        raise NoBoard
    return found.puzzle(0)


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def usual_size(sizes: Integers | list[int]) -> int:
    values, counts = np.unique(sizes, return_counts=True)
    return int(values[counts == counts.max()][-1]) if len(values) else 0
