"""Boards as chess squares such as b4, with a1 at the bottom left."""

import re
from typing import NamedTuple

from nqueens.boards.puzzle import Puzzle
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.likely_size import LEAST_SIDE, usual_size
from nqueens.reading.text.layouts import NumberedText
from nqueens.reading.text.quoting import fits_no_form

_SQUARE = re.compile(r"[Q♛♕]?([A-Za-z])(\d+)")
_CHESSBOARD = 8


class _Square(NamedTuple):
    #: From 0, at the left.
    column: int
    #: From 1, at the bottom.
    rank: int

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.rank}"


def read_algebraic(lines: list[NumberedText], n: int | None) -> Found:
    """Several full lines are a board each. Otherwise all the squares are one board's."""
    boards = {number: _squares(text) for number, text in lines}
    usual_count = usual_size([len(squares) for squares in boards.values()])
    sides = [n] * len(boards) if n else _likely_sides(list(boards.values()), usual_count)
    for line, squares, side in zip(lines, boards.values(), sides, strict=True):
        off = [each for each in squares if each.column >= side or not 1 <= each.rank <= side]
        if off and _are_names(list(boards.values())):
            raise fits_no_form(*line)
        if off:
            advice = "; give its side with n= or --size" if n is None and off[0].rank else ""
            raise InputError(f"line {line[0]}: {off[0]} is off the {side} x {side} board{advice}")
    if usual_count not in sides:
        boards = {min(boards): [square for squares in boards.values() for square in squares]}

    puzzles = [
        Puzzle(side, placed=[(side - square.rank, square.column) for square in squares])
        for side, squares in zip(sides, boards.values(), strict=False)
    ]
    found = Found.of_puzzles("algebraic", list(boards), puzzles)
    is_full_chessboard = sides[-1] == usual_count == _CHESSBOARD
    if n is None and not is_full_chessboard:
        found.choices.append("--size gives another side")
    return found


def _squares(text: str) -> list[_Square]:
    named = _SQUARE.findall(text)
    return [_Square(ord(letter.lower()) - ord("a"), int(rank)) for letter, rank in named]


def _likely_sides(boards: list[list[_Square]], usual_count: int) -> list[int]:
    """Each line's side. It is a chessboard's, unless the lines fill boards of other sides.

    One line of four squares up to d4 shows no side, since it could be a puzzle on a chessboard.
    """
    least_sides = [max(max(column + 1, rank) for column, rank in squares) for squares in boards]
    are_several = len(boards) > 1
    are_all_full = [len(squares) for squares in boards] == least_sides
    if are_several and are_all_full and min(least_sides) >= LEAST_SIDE:
        return least_sides
    are_most_full = usual_count == max(least_sides) and usual_count >= LEAST_SIDE
    if are_most_full and (are_several or usual_count > _CHESSBOARD):
        return [usual_count] * len(boards)
    return [_CHESSBOARD] * len(boards)


def _are_names(boards: list[list[_Square]]) -> bool:
    """Whether the letters label their numbers, as in "r1 c2 r2 c4", and are no columns."""
    columns = [square.column for squares in boards for square in squares]
    return len(columns) >= LEAST_SIDE and len(set(columns)) <= 2
