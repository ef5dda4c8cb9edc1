"""Boards in JSON objects, such as those that the command line prints.

A file may have several objects, with other text between them. The first says which key has the
board. The values of that key are then read as a text of their own, so a board may have any form.
"""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from difflib import get_close_matches
from types import NoneType
from typing import Any, NamedTuple

import numpy as np

from nqueens.boards.puzzle import Puzzle, arrays_of
from nqueens.errors import InputError, InputTypeError
from nqueens.reading.found_boards import Found, NoBoard
from nqueens.reading.hints import Hints
from nqueens.reading.likely_size import usual_size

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
_ONLY_OUTERMOST = "only the outermost keys can be read"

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
    if hints.field and (first.get(key) is None or _is_record(first[key])):
        raise _field_not_found(objects[0], key)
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
        try:
            found = read_text(_boards_as_text(objects, key), own_hints)
        except NoBoard as error:
            if hints.n not in (None, own_hints.n):
                raise InputError(f"line {line}: the board's side is {n}, not {hints.n}") from None
            error.blank.torus = bool(first.get("torus"))
            if own_hints.n and any(constraints.values()):
                error.blank.stated = _stated_puzzle(own_hints.n, constraints, line)
            raise
    else:
        found = _blank_board(objects[0], hints.n if n is None else n, bool(constraints), hints)
        found.base = base or 0
        found.other_readings = _advice_on_keys(first)

    if n is None:
        _require_own_sides(objects, sides, found)
    is_guessed = key not in (*_KEYS, hints.field)
    if is_guessed and found.puzzles and found.form == "pairs":  # They could be blocked squares.
        shown = key[:_KEY_LENGTH]
        raise InputError(f'line {line}: if "{shown}" has queens, say so with field= or --field')
    if any(constraints.values()):
        found = _constrained(found, constraints, line)
    choices = found.choices + _notes_on_keys(first, key, hints.field)
    return replace(found, form="json", torus=bool(first.get("torus")), choices=choices)


def _field_not_found(first: JsonObject, field: str) -> InputError:
    line, fields = first
    if field in fields:
        what = "null" if fields[field] is None else f"an object, and {_ONLY_OUTERMOST}"
        return InputError(f'no board: line {line}: "{field}" is {what}')
    for key, value in fields.items():
        if _holds_key(value, field):
            place = f'"{field}" is inside "{key[:_KEY_LENGTH]}"'
            return InputError(f"line {line}: {place}, but {_ONLY_OUTERMOST}")
    return InputError(f'line {line}: no key is named "{field}"; the keys are {_listed(fields)}')


def _is_record(value: Any) -> bool:
    """Whether a value is an object with keys of its own, and not one from rows to columns."""
    return type(value) is dict and not all(key[-1:].isdecimal() for key in value)


def _holds_key(value: Any, key: str) -> bool:
    """Whether an object at any depth of a JSON value has a key."""
    unseen = [value]
    while unseen:
        each = unseen.pop()
        if type(each) is dict and key in each:
            return True
        if type(each) in (dict, list):
            unseen += each.values() if type(each) is dict else each
    return False


def _listed(keys: Iterable[str]) -> str:
    return ", ".join(json.dumps(key[:_KEY_LENGTH]) for key in list(keys)[:_MOST_KEYS_NOTED])


def _blank_board(first: JsonObject, n: int | None, is_puzzle: bool, hints: Hints) -> Found:
    """For an object with no board, which may yet state a side and a puzzle."""
    line, fields = first
    if is_puzzle and n is None:
        raise InputError(f'line {line}: the puzzle has no "n"; give its side with n= or --size')
    is_blank = _side(first) is not None and _has_only_settings(fields)
    if n is None or not (is_puzzle or is_blank):
        raise InputError(
            f'no board: line {line} has neither a list under "board" nor a puzzle with "n" and '
            f'"placed"; its outermost keys are {_listed(fields)}'
        )
    hints.refuse_symbols("a puzzle in JSON")
    if hints.form:
        raise InputError(f"line {line}: this is a puzzle in JSON, and not the form {hints.form!r}")
    found = Found.of_puzzles("json", [line], [Puzzle(n)])
    found.takes_base = hints.base == 0
    if hints.base == 1 and is_puzzle:
        found.choices.append("its squares count from 0, in any base of the output")
    return found


def _board_key(first: JsonObject, field: str | None) -> str:
    """The key that the user named, or a usual one, or else that of the only list."""
    line, fields = first
    unknown = _unknown_keys(fields, field)
    for key in unknown:
        shown = key[:_KEY_LENGTH]
        meant = get_close_matches(shown.lower().strip(), set(_KEYS) - set(fields), 1, _LIKENESS)
        if meant:
            raise InputError(f'line {line}: "{shown}" is unknown; is it "{meant[0]}"?')
        if _states_puzzle(fields[key]):
            raise InputError(f'line {line}: "{shown}" holds a puzzle, but {_ONLY_OUTERMOST}')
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


def _states_puzzle(value: Any) -> bool:
    if type(value) is not dict:
        return False
    return any(type(value.get(key)) in (list, dict) and value[key] for key in _PUZZLE_KEYS)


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
    # A number under such a key is most likely a count, but anything larger could have been a board.
    others = [key for key in _BOARD_KEYS if type(fields.get(key)) in (list, str, dict)]
    if fields.get(board_key) is None:
        others = [key for key in _BOARD_KEYS if fields.get(key) is not None]
    ignored = [key for key in others + unknown if key != board_key]
    if ignored:
        notes.append(f"ignored {_listed(ignored)}")
    return notes


def _advice_on_keys(fields: Fields) -> list[str]:
    """Beside a puzzle, no list is guessed to be the board, though one may be its solution."""
    lists = [key for key in _unknown_keys(fields, None) if type(fields[key]) is list]
    if not lists:
        return []
    return [f"only the puzzle was read; to take a board from {_listed(lists)}, give --field"]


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


def _constrained(found: Found, constraints: Fields, line: int) -> Found:
    """The same boards, each with the queens and the constraints of the object's puzzle."""
    if found.base:
        raise InputError(f"line {line}: with {min(constraints)!r}, everything must count from 0")
    n = max(usual_size(found.sizes), found.width or 0)
    stated = _stated_puzzle(n, constraints, line)
    puzzles = []
    strays = {}
    for index in range(len(found)):
        stray = found.stray_entry(index)
        if stray:
            strays[index] = stray
        board = Puzzle(n) if stray else found.puzzle(index)
        puzzles.append(_merged(board, stated) if board.n == n else board)
    return replace(found, puzzles=puzzles, stated=stated, strays=strays)


def _stated_puzzle(n: int, constraints: Fields, line: int) -> Puzzle:
    try:
        return Puzzle(n, **constraints)
    except (InputError, InputTypeError) as error:
        raise InputError(f"line {line}: {error}") from None


def _merged(board: Puzzle, stated: Puzzle) -> Puzzle:
    own = arrays_of(board)
    both: Fields = {
        key: np.concatenate([own[key], more]) for key, more in arrays_of(stated).items()
    }
    return Puzzle(board.n, **both)
