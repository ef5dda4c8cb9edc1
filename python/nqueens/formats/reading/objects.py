"""Boards in a JSON object, such as those that the command line prints."""

import json
from typing import Any, NamedTuple

from nqueens.boards.puzzle import Puzzle, constraints_of
from nqueens.formats.reading.found import Found, Pictures, only_board

_BOARD_KEYS = ("board", "boards", "columns", "solution", "solutions", "queens")
_PUZZLE_KEYS = ("placed", "blocked", "excluded_diagonals", "excluded_antidiagonals")


class Fields(NamedTuple):
    #: The object's boards as text, if it has any.
    boards: str | None
    n: int | None
    base: int | None
    #: Arguments for `Puzzle`.
    constraints: dict[str, Any]


def parse(text: str) -> Fields:
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}: this is not valid JSON: {error.msg}") from None
    except RecursionError:
        raise ValueError("line 1: this JSON is nested too deeply") from None
    boards = next((fields[key] for key in _BOARD_KEYS if type(fields.get(key)) is list), None)
    n = next((fields[key] for key in ("n", "size") if type(fields.get(key)) is int), None)
    constraints = {key: fields[key] for key in _PUZZLE_KEYS if fields.get(key) is not None}
    if boards is None and (n is None or not constraints):
        raise ValueError('no board: the JSON object has no "board", nor "n" and "placed"')
    return Fields(
        None if boards is None else json.dumps(boards, ensure_ascii=False),
        n,
        fields.get("base") if fields.get("base") in (0, 1) else None,
        constraints,
    )


def constrained(found: Found | None, fields: Fields) -> Found:
    """The object's board, with its other queens and its constraints."""
    if found is not None and not any(fields.constraints.values()):
        return found
    if fields.base or (found is not None and found.base):
        raise ValueError(f"line 1: with {min(fields.constraints)!r}, everything must count from 0")
    board = Puzzle(fields.n or 0) if found is None else only_board(found)
    try:
        stated = constraints_of(Puzzle(board.n, **fields.constraints))
        drawn = constraints_of(board)
    except (TypeError, ValueError) as error:
        raise ValueError(f"line 1: {error}") from None
    both = {key: stated.get(key, []) + drawn.get(key, []) for key in _PUZZLE_KEYS}
    return Pictures([Puzzle(board.n, **both)], [1])
