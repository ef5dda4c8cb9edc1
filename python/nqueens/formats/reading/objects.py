"""Boards in JSON objects, such as those that the command line prints."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from nqueens.boards.puzzle import Puzzle, constraints_of
from nqueens.errors import InputError, InputTypeError
from nqueens.formats.hints import Hints
from nqueens.formats.reading.found import Found, Pictures, advice_on, only_board

_BOARD_KEYS = ("board", "boards", "columns", "solution", "solutions", "queens")
_PUZZLE_KEYS = ("placed", "blocked", "excluded_diagonals", "excluded_antidiagonals")
_KEYS = (*_BOARD_KEYS, *_PUZZLE_KEYS, "n", "size", "base", "torus")
#: What `search --json` writes beside its board.
_OWN_KEYS = {"solved", "steps", "stats", "reason"}
_START = re.compile(r'(?m)^[ \t]*+((?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:)')

Fields = dict[str, Any]


def start_of(text: str, position: int = 0) -> re.Match[str] | None:
    return _START.search(text, position) if position or "{" in text else None


def read_objects(
    text: str, hints: Hints, read_lines: Callable[[str, Hints], Found]
) -> tuple[Found, str]:
    """The boards of every object, and the text that is outside the objects."""
    objects, outside = _parse(text)
    unknown = {key for line, fields in objects for key in _unknown_keys(line, fields, hints.field)}
    (line, first), boards, last = objects[0], [], 1
    n, base, torus, constraints = _settings(line, first)
    for number, fields in objects:
        side, *settings = _settings(number, fields)
        if settings != [base, torus, constraints]:
            raise InputError(f"line {number}: its base, torus or puzzle is not line {line}'s")
        board = fields.get(key := hints.field or _board_key(number, fields))
        is_blank = not any(type(value) in (list, dict, type(None)) for value in fields.values())
        if board is None and (len(objects) > 1 or n is None or not (constraints or is_blank)):
            raise InputError(f'no board: line {number} has no "{key}", nor "n" and "placed"')
        n = n if side == n or type(board) is not list or len(board) != side else None
        boards += ["\n" * (number - last), board if type(board) is str else json.dumps(board)]
        last = number
    if None not in (n, hints.n) and n != hints.n:
        raise InputError(f"line {line}: the board's side is {n}, not {hints.n}")
    hints = hints._replace(n=n or hints.n, base=base if hints.base is None else hints.base)
    blank = Pictures([Puzzle(n or 0)], [line], base=base or 0)
    found = blank if board is None else read_lines("".join(boards), hints)
    if key in unknown and isinstance(found, Pictures) and found.form == "pairs":
        raise InputError(f'line {line}: if "{key[:30]}" has queens, say so with field= or --field')
    found = _constrained(found, constraints, line) if any(constraints.values()) else found
    ignored = ", ".join(json.dumps(each[:30]) for each in sorted(unknown - {key})[:5])
    notes = [f'the board is "{key[:30]}"'] if key in unknown else []
    if ignored:
        notes.append(f"ignored {ignored}")
    return replace(found, form="json", torus=torus, choices=(*found.choices, *notes)), outside


def _board_key(line: int, fields: Fields) -> str:
    """A usual key, or else that of the only list."""
    usual = [key for key in _BOARD_KEYS if type(fields.get(key)) in (list, str)]
    others = [key for key, value in fields.items() if type(value) is list and key not in _KEYS]
    if usual or fields.keys() & _PUZZLE_KEYS or not others:
        return usual[0] if usual else "board"
    if len(others) > 1:
        raise InputError(f"line {line}: several keys hold lists{advice_on(others)}")
    return others[0]


def _parse(text: str) -> tuple[list[tuple[int, Fields]], str]:
    objects, outside, done, line = [], [], 0, 1
    decoder = json.JSONDecoder(object_pairs_hook=_once_each)
    while start := start_of(text, done):
        line += text.count("\n", done, start.start(1))
        outside.append(text[done : start.start(1)])
        try:
            value, done = decoder.raw_decode(text, start.start(1))
        except json.JSONDecodeError as error:
            raise InputError(f"line {error.lineno}: this is not valid JSON: {error.msg}") from None
        except (RecursionError, ValueError) as error:
            raise InputError(f"line {line}: this JSON cannot be read: {error}") from None
        objects += [(line, each) for each in (value if type(value) is list else [value])]
        outside.append("\n" * text.count("\n", start.start(1), done))
        line += len(outside[-1])
    return objects, "".join(outside) + text[done:]


def _once_each(pairs: list[tuple[str, Any]]) -> Fields:
    if len(fields := dict(pairs)) < len(pairs):
        raise InputError("a key is repeated")
    return fields


def _unknown_keys(line: int, fields: Any, field: str | None) -> set[str]:
    if type(fields) is not dict:
        raise InputError(f"line {line}: a list of objects holds something else")
    unknown = set(fields) - set(_KEYS) - _OWN_KEYS - {field}
    for key in unknown:
        absent = [known for known in _KEYS if known not in fields]
        if meant := get_close_matches(key[:30].lower().strip(), absent, 1, 0.75):
            raise InputError(f'line {line}: "{key[:30]}" is unknown; is it "{meant[0]}"?')
    return unknown | set([key for key in _BOARD_KEYS if type(fields.get(key)) is list][1:])


def _settings(line: int, fields: Fields) -> tuple[Any, Any, bool, Fields]:
    """The side, the base, whether it is the torus, and the arguments for `Puzzle`."""
    n, base, torus = fields.get("n", fields.get("size")), fields.get("base"), fields.get("torus")
    if re.fullmatch(r"\d{1,10}(\.0)?", str(n)):
        n = int(float(str(n)))
    for name, is_sound, wanted in (
        ("n", n is None or type(n) is int, "a whole number"),
        ("base", base in (None, 0, 1), "0 or 1"),
        ("torus", torus in (None, True, False), "true or false"),
    ):
        if not is_sound:
            raise InputError(f'line {line}: "{name}" must be {wanted}')
    constraints = {key: fields[key] for key in _PUZZLE_KEYS if fields.get(key) is not None}
    return n, base, bool(torus), constraints


def _constrained(found: Found, constraints: Fields, line: int) -> Found:
    """The object's board, with its other queens and its constraints."""
    if found.base:
        raise InputError(f"line {line}: with {min(constraints)!r}, everything must count from 0")
    board = only_board(found)
    try:
        stated, drawn = constraints_of(Puzzle(board.n, **constraints)), constraints_of(board)
    except (InputError, InputTypeError) as error:
        raise InputError(f"line {line}: {error}") from None
    both = {key: stated.get(key, []) + drawn.get(key, []) for key in _PUZZLE_KEYS}
    return Pictures([Puzzle(board.n, **both)], [line], choices=found.choices)
