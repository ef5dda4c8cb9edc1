"""Boards in JSON objects, such as those that the command line prints.

A file may have several objects, with other text between them. The first says which key has the
board. The values of that key are then read as a text of their own, so a board may have any form.
"""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from types import NoneType
from typing import Any, NamedTuple

from nqueens.boards.puzzle import Puzzle, constraints_of
from nqueens.errors import InputError, InputTypeError
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import Hints

_BOARD_KEYS = ("board", "boards", "columns", "solution", "solutions", "queens")
_PUZZLE_KEYS = ("placed", "blocked", "excluded_diagonals", "excluded_antidiagonals")
#: All the objects of a file must agree on these.
_SETTINGS = (*_PUZZLE_KEYS, "base", "torus")
_KEYS = (*_BOARD_KEYS, *_SETTINGS, "n", "size")
#: What `search --json` writes beside its board.
_OWN_KEYS = {"solved", "steps", "stats", "reason"}
#: An object, or a list of them, at the start of a line.
_START = re.compile(r'(?m)^[ \t]*+((?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:)')

#: An unknown key that is at least this like one of ours is taken for a misspelling.
_LIKENESS = 0.75
#: A message shows so many characters of a key, and a note is on so many keys.
_KEY_LENGTH = 30
_MOST_KEYS_NOTED = 6
_MOST_SIDE_DIGITS = 10

Fields = dict[str, Any]


class JsonObject(NamedTuple):
    line: int
    fields: Fields


class Parsed(NamedTuple):
    objects: list[JsonObject]
    #: The text around them, with every line still at its number.
    outside: str


def has_object(text: str) -> bool:
    return "{" in text and bool(_START.search(text))


def parse(text: str) -> Parsed:
    """Find each object that starts a line, or is in a list that does."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    objects = []
    outside = []
    line = 1
    end = 0
    opening = _START.search(text)
    while opening:
        start = opening.start(1)
        line += text.count("\n", end, start)
        outside.append(text[end:start])
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"line {error.lineno}: this is not valid JSON: {error.msg}") from None
        except (RecursionError, ValueError) as error:
            raise InputError(f"line {line}: this JSON cannot be read: {error}") from None
        members = value if type(value) is list else [value]
        objects += [JsonObject(line, member) for member in members]
        line_ends = text.count("\n", start, end)
        outside.append("\n" * line_ends)
        line += line_ends
        opening = _START.search(text, end)
    return Parsed(objects, "".join(outside) + text[end:])


def _without_repeats(pairs: list[tuple[str, Any]]) -> Fields:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise InputError("a key is repeated")
    return fields


def read_objects(
    objects: list[JsonObject], hints: Hints, read_text: Callable[[str, Hints], Found]
) -> Found:
    """The boards of every object."""
    line, first = objects[0]
    key = _board_key(objects[0], hints.field)
    sides = []
    for each in objects:
        _require_like_first(each, objects[0])
        if len(objects) > 1 and each.fields.get(key) is None:
            raise InputError(f'no board: line {each.line} has no "{key}"')
        sides.append(_side(each))
    n = sides[0] if len(set(sides)) == 1 else None
    base = first.get("base")
    if base not in (None, 0, 1) or first.get("torus") not in (None, True, False):
        raise InputError(f'line {line}: "base" must be 0 or 1, and "torus" true or false')
    constraints = {name: first[name] for name in _PUZZLE_KEYS if first.get(name) is not None}

    if first.get(key) is not None:
        base = base if hints.base is None else hints.base
        own_hints = hints._replace(n=n or hints.n, base=base, field=None)
        found = read_text(_boards_as_text(objects, key), own_hints)
    elif n is not None and (constraints or _has_only_settings(first)):
        found = Found.of_puzzles("json", [line], [Puzzle(n)])
        found.base = base or 0
    else:
        raise InputError(f'no board: line {line} has no "{key}", nor "n" and "placed"')

    if n is None:
        _require_own_sides(objects, sides, found)
    is_guessed = key not in (*_KEYS, hints.field)
    if is_guessed and found.puzzles and found.form == "pairs":  # They could be blocked squares.
        shown = key[:_KEY_LENGTH]
        raise InputError(f'line {line}: if "{shown}" has queens, say so with field= or --field')
    if any(constraints.values()):
        found.puzzles = [_constrained(found, constraints, line)]
    choices = found.choices + _notes_on_keys(first, key, hints.field)
    return replace(found, form="json", torus=bool(first.get("torus")), choices=choices)


def _board_key(first: JsonObject, field: str | None) -> str:
    """The key that the user named, or a usual one, or else that of the only list."""
    line, fields = first
    unknown = _unknown_keys(fields, field)
    for key in unknown:
        shown = key[:_KEY_LENGTH]
        meant = get_close_matches(shown.lower().strip(), set(_KEYS) - set(fields), 1, _LIKENESS)
        if meant:
            raise InputError(f'line {line}: "{shown}" is unknown; is it "{meant[0]}"?')
    if field:
        return field
    usual = _usual_keys(fields)
    if usual:
        return usual[0]
    is_puzzle = any(key in fields for key in _PUZZLE_KEYS)
    lists = [key for key in unknown if type(fields[key]) is list]
    if is_puzzle or not lists:
        return "board"
    if len(lists) > 1:
        raise InputError(f"line {line}: choose among {', '.join(lists)} with field= or --field")
    return lists[0]


def _usual_keys(fields: Fields) -> list[str]:
    return [key for key in _BOARD_KEYS if type(fields.get(key)) in (list, str)]


def _unknown_keys(fields: Fields, field: str | None) -> list[str]:
    return [key for key in fields if key not in (*_KEYS, *_OWN_KEYS, field)]


def _notes_on_keys(fields: Fields, board_key: str, field: str | None) -> list[str]:
    """Name the board's key if it was a guess, and the keys that were not read."""
    notes = []
    unknown = _unknown_keys(fields, field)
    if board_key in unknown:
        notes.append(f'the board is "{board_key[:_KEY_LENGTH]}"')
    noted = (_usual_keys(fields) + unknown)[:_MOST_KEYS_NOTED]
    ignored = [json.dumps(key[:_KEY_LENGTH]) for key in noted if key != board_key]
    if ignored:
        notes.append(f"ignored {', '.join(ignored)}")
    return notes


def _require_like_first(other: JsonObject, first: JsonObject) -> None:
    is_object = type(other.fields) is dict  # A list that starts with one may go on with anything.
    if not is_object or any(other.fields.get(key) != first.fields.get(key) for key in _SETTINGS):
        raise InputError(f"line {other.line}: its base, torus or puzzle is not line {first.line}'s")


def _side(each: JsonObject) -> int | None:
    n = each.fields.get("n", each.fields.get("size"))
    if n is None:
        return None
    digits = str(n).removesuffix(".0")
    if not digits.isdecimal() or len(digits) > _MOST_SIDE_DIGITS:
        raise InputError(f'line {each.line}: "n" must be a whole number')
    return int(digits)


def _has_only_settings(fields: Fields) -> bool:
    """Whether no value could have been meant as a board, so that the board is blank."""
    return not any(type(value) in (list, dict, NoneType) for value in fields.values())


def _boards_as_text(objects: list[JsonObject], key: str) -> str:
    """Each object's board, on the line where its object starts."""
    parts = []
    last_line = 1
    for line, fields in objects:
        board = fields[key]
        parts.append("\n" * (line - last_line))
        parts.append(board if type(board) is str else json.dumps(board))
        last_line = line
    return "".join(parts)


def _require_own_sides(objects: list[JsonObject], sides: list[int | None], found: Found) -> None:
    for each, stated, size in zip(objects, sides, found.sizes, strict=False):
        if stated not in (None, size):
            raise InputError(f"line {each.line}: the board's side is {size}, not {stated}")


def _constrained(found: Found, constraints: Fields, line: int) -> Puzzle:
    """The object's board, with its other queens and its constraints."""
    if found.base:
        raise InputError(f"line {line}: with {min(constraints)!r}, everything must count from 0")
    board = found.only_board()
    try:
        stated = constraints_of(Puzzle(board.n, **constraints))
    except (InputError, InputTypeError) as error:
        raise InputError(f"line {line}: {error}") from None
    drawn = constraints_of(board)
    both = {key: stated.get(key, []) + drawn.get(key, []) for key in _PUZZLE_KEYS}
    return Puzzle(board.n, **both)
