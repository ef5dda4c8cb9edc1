"""Write one board as text, with two characters for each square."""

import numpy as np

from nqueens.boards.rendering.marks import Attacks, Marks
from nqueens.boards.squares import Integers


def board_lines(marks: Marks, numbered: bool) -> list[str]:
    """A line for each row, below the columns' numbers if those are wanted."""
    cells = np.full((marks.rows, marks.columns), ". ")

    def put(symbol: str, squares: Integers) -> None:
        cells[squares[:, 0], squares[:, 1]] = symbol

    # Each symbol covers those before it.
    put("* ", marks.attacked)
    for attacks in marks.attacks:
        put("* ", _squares_along(attacks) % marks.side)
    put("# ", marks.forbidden)
    put("Q ", marks.queens)
    put("Q!", marks.queens[marks.at_fault])
    lines = ["".join(row).rstrip() for row in cells.tolist()]
    return _with_numbers(lines, marks) if numbered and marks.side else lines


def _squares_along(attacks: Attacks) -> Integers:
    """The squares of every segment, but for its last."""
    lengths = attacks.lengths
    in_earlier_segments = np.repeat(lengths.cumsum() - lengths, lengths)
    steps_taken = np.arange(lengths.sum()) - in_earlier_segments
    return attacks.starts.repeat(lengths, axis=0) + np.outer(steps_taken, attacks.step)


def _with_numbers(lines: list[str], marks: Marks) -> list[str]:
    """A column's number is written downwards, since a square has room for one digit."""
    width = len(str(marks.side - 1))
    numbers = [str(place).rjust(width) for place in range(marks.side)]
    margin = " " * width
    heading = [
        f"{margin} {' '.join(digits)}".rstrip()
        for digits in zip(*numbers[: marks.columns], strict=True)
    ]
    return heading + [f"{numbers[row]} {line}" for row, line in enumerate(lines)]
