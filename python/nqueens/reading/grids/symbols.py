"""Decide which symbols of a grid are queens, blocked squares and empty squares.

Q, . and # are certain, and so is whatever the user names. Any other symbol is a mark, and is read
only where the rest of the grid leaves it one likely meaning.
"""

import numpy as np

from nqueens.boards.puzzle import Puzzle, queens_of
from nqueens.boards.squares import Integers, all_squares, unattacked
from nqueens.errors import InputError
from nqueens.reading.grids.rows import BLOCKED, EMPTY, SHADED, Row
from nqueens.reading.hints import Hints
from nqueens.reading.text.line_kinds import QUEENS
from nqueens.reading.text.spelling import UNDECODED

#: A queen to some, and an empty square to others.
_UNCERTAIN = frozenset("xXoO*")
#: Empty squares, once the user has said which symbols are queens or blocks.
_EMPTY_UNLESS_NAMED = _UNCERTAIN | {BLOCKED, "1"}
#: A cell is known by so many of its characters.
_LONGEST_SYMBOL = 20


class _Grid:
    """The symbol on each square of one board."""

    def __init__(self, rows: list[Row]) -> None:
        height = len(rows)
        width = len(rows[0].cells)
        self.shape = height, width
        self.side = max(height, width)
        self._squares = all_squares(height, width)
        self._cells = np.array([cell[:_LONGEST_SYMBOL] for row in rows for cell in row.cells])
        self.symbols: set[str] = set(self._cells.tolist())

    def squares_of(self, symbols: set[str]) -> Integers:
        if not symbols:
            return self._squares[:0]
        return self._squares[np.isin(self._cells, list(symbols))]

    def count(self, symbols: set[str]) -> int:
        return len(self.squares_of(symbols))


def as_puzzle(rows: list[Row], hints: Hints, choices: set[str]) -> Puzzle:
    """The board that one grid shows. Each guess at a symbol is added to ``choices``."""
    grid = _Grid(rows)
    named_queens = set(hints.queen_symbols)
    named_blocks = set(hints.blocked_symbols)
    if not hints.symbols and _has_zeros_for_queens(grid):
        choices.add("'0' is a queen, unless --blocked-symbols 0 or --queen-symbols 1")
        named_queens = {"0"}
    named = named_queens | named_blocks
    queens = grid.symbols & (named_queens or (QUEENS | {"1"}) - named)
    blocks = grid.symbols & (named_blocks or {BLOCKED} - named)
    background = _background(grid, named, blocks)
    queens -= background
    marks = _marks(grid, queens | blocks | background, is_any_named=bool(named))
    if named and not grid.symbols.isdisjoint(EMPTY - named):
        for symbol in (grid.symbols & _EMPTY_UNLESS_NAMED) - queens - blocks:
            choices.add(f"{symbol!r} is an empty square")
    if not named and _could_be_mask(grid):
        choices.add(f"'1' is a queen, unless {_mask_option(grid)}")

    may_guess_queens = bool(marks) and not hints.queen_symbols
    if may_guess_queens and "" in grid.symbols and all(mark.isdecimal() for mark in marks):
        queens = grid.symbols - {""}  # Each queen has her number in her box.
        marks = set()
    elif marks and queens:
        marks -= _empty_beside_queens(grid, marks, queens, blocks, choices)
    elif may_guess_queens:
        rare = {mark for mark in marks if grid.count({mark}) <= grid.side}
        if _could_be_the_queens(grid, rare, marks, blocks):
            for mark in rare:
                choices.add(f"{mark!r} is a queen, unless --blocked-symbols {mark!r}")
            queens = rare
            marks = set()
    if marks:
        raise _unknown_symbol(rows, marks, hints)
    return Puzzle(grid.side, placed=grid.squares_of(queens), blocked=grid.squares_of(blocks))


def other_meanings(rows: list[Row], puzzle: Puzzle, hints: Hints) -> list[str]:
    """What else a grid may have meant, if its queens attack each other and no note says so."""
    grid = _Grid(rows)
    if hints.symbols or _could_be_mask(grid) or _has_zeros_for_queens(grid):
        return []
    if grid.symbols == {"0", "1"}:
        return [f"if the numbers mark blocked squares and not queens, give {_mask_option(grid)}"]
    if len(queens_of(puzzle)) >= 2 * grid.side:
        return [
            "this was read as one board; if it is several, set them apart with blank space, "
            "or say which symbol is a queen with --queen-symbols"
        ]
    return []


def _background(grid: _Grid, named: set[str], blocks: set[str]) -> set[str]:
    """A grid needs a symbol for its empty squares. If the user leaves just one open, it is that."""
    unnamed = grid.symbols - named - blocks - QUEENS
    return unnamed if named and len(unnamed) == 1 else set()


def _could_be_mask(grid: _Grid) -> bool:
    """Whether 0 and 1 could tell blocked squares from free ones: they are no full board."""
    is_full = grid.count({"1"}) == min(grid.shape)
    return grid.symbols - {"0"} == {"1"} and not is_full


def _mask_option(grid: _Grid) -> str:
    """The option that reads a mask. Most often the rarer number is the blocked square."""
    rarer = min("10", key=lambda symbol: grid.count({symbol}))
    return f"--blocked-symbols {rarer}"


def _has_zeros_for_queens(grid: _Grid) -> bool:
    """Whether it is a matrix of 1 with as many 0 as rows. With two rows, that shows nothing."""
    return grid.symbols == {"0", "1"} and grid.side > 2 and grid.count({"0"}) == grid.side


def _marks(grid: _Grid, known: set[str], is_any_named: bool) -> set[str]:
    """The symbols whose meaning is still open."""
    marks = grid.symbols - known - EMPTY - {""}
    if is_any_named:
        marks -= _EMPTY_UNLESS_NAMED
    # A sign that could not be decoded is an empty square only if no other sign is.
    if UNDECODED in grid.symbols and len(grid.symbols & EMPTY) > 1:
        marks.add(UNDECODED)
    if SHADED in marks:
        colours = set(grid.squares_of({SHADED}).sum(axis=1) % 2)
        if len(colours) == 1:  # They are a chessboard's dark squares.
            marks.remove(SHADED)
    return marks


def _empty_beside_queens(
    grid: _Grid, marks: set[str], queens: set[str], blocks: set[str], choices: set[str]
) -> set[str]:
    """The uncertain marks that are empty squares, in a grid whose queens are known.

    If empty squares have a symbol of their own, x could be a block, unless it only marks attacks.
    """
    uncertain = marks & _UNCERTAIN
    has_empty_symbol = bool(grid.symbols - queens - marks - blocks)
    if not has_empty_symbol:
        return uncertain
    placed = grid.squares_of(queens)
    could_block = {
        mark
        for mark in uncertain
        if unattacked(grid.squares_of({mark}), placed, grid.side, torus=False).any()
    }
    if "*" in could_block:
        choices.add("'*' is an empty square, unless --blocked-symbols '*'")
        could_block.remove("*")
    return uncertain - could_block


def _could_be_the_queens(grid: _Grid, rare: set[str], marks: set[str], blocks: set[str]) -> bool:
    """With no sure queen, whether the rare mark, if any, is the queens, and the rest is empty."""
    background = (grid.symbols - rare - blocks) or blocks
    if len(rare) > 1 or len(background) != 1:
        return False
    has_one_for_each_row = grid.count(rare) == grid.side and max(map(len, marks)) == 1
    return marks <= _UNCERTAIN or has_one_for_each_row


def _unknown_symbol(rows: list[Row], marks: set[str], hints: Hints) -> InputError:
    cells = ((row.line, cell[:_LONGEST_SYMBOL]) for row in rows for cell in row.cells)
    line, mark = next((line, symbol) for line, symbol in cells if symbol in marks)
    if mark in _UNCERTAIN:
        fault = "could be a queen, an empty square or a block"
    else:
        fault = "is not a symbol for a square"
    options = []
    if not hints.queen_symbols:
        options.append("--queen-symbols")
    if not hints.blocked_symbols:
        options.append("--blocked-symbols")
    advice = ""
    if options and len(mark) == 1:  # An option can name only single characters.
        advice = f", or say what the symbols are with {' or '.join(options)}"
    return InputError(f"line {line}: {mark!r} {fault}; write . for an empty square{advice}")
