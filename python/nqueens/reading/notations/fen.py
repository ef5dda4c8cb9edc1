"""Boards in FEN, the chess notation in which 1Q2/3Q/Q3/2Q1 lists each row's queens and gaps."""

from nqueens.boards.puzzle import Puzzle
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.text.layouts import NumberedText
from nqueens.reading.text.line_kinds import FEN
from nqueens.reading.text.quoting import fits_no_form

#: So many digits of a gap are read. A longer one makes its row too wide in any case.
_MOST_DIGITS = 9


def read_fen(lines: list[NumberedText]) -> Found:
    """A board for each line. Only the placement of the pieces is read."""
    puzzles = [_puzzle(text, number) for number, text in lines]
    return Found.of_puzzles("fen", [number for number, _ in lines], puzzles)


def _puzzle(text: str, line: int) -> Puzzle:
    position = FEN.fullmatch(text)
    if not position:
        raise InputError(f"line {line}: this is not a position in FEN")
    placement = position[1]
    other_pieces = placement.strip("0123456789/Qq")
    if other_pieces:
        raise InputError(f"line {line}: {other_pieces[0]!r} is a piece other than a queen")

    ranks = placement.upper().split("/")
    n = len(ranks)
    queens = []
    for row, rank in enumerate(ranks):
        *gaps_before_queens, last_gap = (int(gap[:_MOST_DIGITS] or 0) for gap in rank.split("Q"))
        column = 0
        for gap in gaps_before_queens:
            queens.append((row, column + gap))
            column += gap + 1
        width = column + last_gap
        if width != n and "Q" not in placement.upper():
            raise fits_no_form(line, text)
        if width != n:
            raise InputError(f"line {line}: row {row + 1} has {width} squares, and not {n}")
    return Puzzle(n, placed=queens)
