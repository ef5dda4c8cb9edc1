"""Boards in JSON objects, such as those that the command line prints."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from types import NoneType
from typing import Any

from nqueens.boards.puzzle import Puzzle, constraints_of
from nqueens.errors import InputError, InputTypeError
from nqueens.reading.found import Found, pictures
from nqueens.reading.hints import Hints

_BOARD_KEYS = ("board", "boards", "columns", "solution", "solutions", "queens")
_PUZZLE_KEYS = ("placed", "blocked", "excluded_diagonals", "excluded_antidiagonals")
_SETTINGS = (*_PUZZLE_KEYS, "base", "torus")
_KEYS = (*_BOARD_KEYS, *_SETTINGS, "n", "size")
#: What `search --json` writes beside its board.
_OWN_KEYS = {"solved", "steps", "stats", "reason"}
_START = re.compile(r'(?m)^[ \t]*+((?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:)')

Fields = dict[str, Any]


def start_of(text: str, position: int = 0) -> re.Match[str] | None:
    return _START.search(text, position) if position or "{" in text else None


def read_objects(text: str, hints: Hints, read: Callable[[str, Hints], Found]) -> tuple[Found, str]:
    """The boards of every object, which ``read`` reads, and the text outside the objects."""
    objects, outside = _parse(text)
    (line, first), boards, sides, last = objects[0], list[str](), list[Any](), 1
    key, choices = _board_key(line, first, hints.field)
    for number, fields in objects:
        if type(fields) is not dict or any(fields.get(k) != first.get(k) for k in _SETTINGS):
            raise InputError(f"line {number}: its base, torus or puzzle is not line {line}'s")
        if (board := fields.get(key)) is None and len(objects) > 1:
            raise InputError(f'no board: line {number} has no "{key}"')
        boards += "\n" * (number - last), board if type(board) is str else json.dumps(board)
        sides.append(_side(number, fields))
        last = number
    n, base = sides[0] if len(set(sides)) == 1 else None, first.get("base")
    if base not in (None, 0, 1) or first.get("torus") not in (None, True, False):
        raise InputError(f'line {line}: "base" must be 0 or 1, and "torus" true or false')
    constraints = {name: first[name] for name in _PUZZLE_KEYS if first.get(name) is not None}
    if board is not None:
        base = base if hints.base is None else hints.base
        found = read("".join(boards), hints._replace(n=n or hints.n, base=base, field=None))
    elif n is not None and (
        constraints or not {list, dict, NoneType} & {*map(type, first.values())}
    ):
        found = replace(pictures("json", [line], [Puzzle(n)]), base=base or 0)
    else:
        raise InputError(f'no board: line {line} has no "{key}", nor "n" and "placed"')
    for (number, _), side, size in zip(objects, sides, found.sizes, strict=False):
        if n is None and side not in (None, size):
            raise InputError(f"line {number}: the board's side is {size}, not {side}")
    if key not in (*_KEYS, hints.field) and found.puzzles and found.form == "pairs":
        raise InputError(f'line {line}: if "{key[:30]}" has queens, say so with field= or --field')
    if any(constraints.values()):
        found.puzzles = [_constrained(found, constraints, line)]
    choices = found.choices + choices
    return replace(found, form="json", torus=bool(first.get("torus")), choices=choices), outside


def _board_key(line: int, fields: Fields, field: str | None) -> tuple[str, list[str]]:
    """A usual key, or else that of the only list; and a note on the keys that are not read."""
    unknown = [key for key in fields if key not in (*_KEYS, *_OWN_KEYS, field)]
    for key in unknown:
        if meant := get_close_matches(key[:30].lower().strip(), {*_KEYS} - {*fields}, 1, 0.75):
            raise InputError(f'line {line}: "{key[:30]}" is unknown; is it "{meant[0]}"?')
    usual = [key for key in _BOARD_KEYS if type(fields.get(key)) in (list, str)]
    others = [key for key in unknown if type(fields[key]) is list]
    keys = [field] if field else usual[:1] or ([] if fields.keys() & _PUZZLE_KEYS else others)
    if len(keys) > 1:
        raise InputError(f"line {line}: choose among {', '.join(keys)} with field= or --field")
    ignored = ", ".join(json.dumps(key[:30]) for key in (usual + unknown)[:6] if key not in keys)
    notes = [f'the board is "{key[:30]}"' for key in keys if key in unknown]
    return keys[0] if keys else "board", notes + [f"ignored {ignored}"] * bool(ignored)


def _side(line: int, fields: Fields) -> int | None:
    side = str(n := fields.get("n", fields.get("size"))).removesuffix(".0")
    if n is not None and not (side.isdecimal() and len(side) < 11):
        raise InputError(f'line {line}: "n" must be a whole number')
    return None if n is None else int(side)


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


def _constrained(found: Found, constraints: Fields, line: int) -> Puzzle:
    """The object's board, with its other queens and its constraints."""
    if found.base:
        raise InputError(f"line {line}: with {min(constraints)!r}, everything must count from 0")
    board = found.only_board()
    try:
        stated, drawn = constraints_of(Puzzle(board.n, **constraints)), constraints_of(board)
    except (InputError, InputTypeError) as error:
        raise InputError(f"line {line}: {error}") from None
    both = {key: stated.get(key, []) + drawn.get(key, []) for key in _PUZZLE_KEYS}
    return Puzzle(board.n, **both)
