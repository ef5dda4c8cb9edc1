"""Puzzles in the parameter files of CSPLib's problems 079 and 080.

    letting n = 8
    letting init = [[0, 3], [1, 5]]

``init`` has the queens that are placed, and counts from 0. ``blocks`` has the blocked squares, and
counts from 1. ``diags`` has the excluded diagonals, each as its number from 0 and its direction.
Only the first ``numdiags`` of those apply.
"""

import json
import re
from typing import Any, NamedTuple

from nqueens.boards.puzzle import Puzzle
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import Hints
from nqueens.reading.text.spelling import contains_any

_NUMBER_NAMES = "n", "numdiags"
_LIST_NAMES = "init", "blocks", "diags"
#: The directions in ``diags``.
_DIAGONAL = 0
_ANTIDIAGONAL = 1

#: How a parameter starts. The group is its name.
_START = re.compile(r"^[ \t]*(?:letting\s++)?(\w++)\s*+(?:=|\bbe\b)", re.MULTILINE)
#: Comments, and the domains of a matrix's indices.
_IGNORED = re.compile(r"[$#].*|;\s*+int\([^()]*\)")
#: Blank space, except between two digits, where to drop it would join two numbers.
_SPARE_SPACE = re.compile(r"(?<!\d)\s++|\s++(?!\d)")
_NUMBER = r"(?!0\d)\d{1,18}"
_PAIRS = rf"\[(?>\[-?{_NUMBER},-?{_NUMBER},?\],?)*+\]"


class _Parameter(NamedTuple):
    value: Any
    line: int


def is_parameter_file(text: str) -> bool:
    """Conjure also writes a solution with ``letting``, and that is read as a list."""
    if not contains_any(text, "letting", *_LIST_NAMES):
        return False
    starts = list(_START.finditer(text))
    if any(start[1] in _LIST_NAMES for start in starts):
        return True
    return "[" not in text and any("letting" in start[0] for start in starts)


def read_parameters(text: str, hints: Hints) -> Found:
    """The one puzzle of a parameter file."""
    given = _parse(text)
    if "n" not in given:
        raise InputError("line 1: the parameter n is missing")
    hints.refuse_symbols("a file of parameters")
    hints.refuse_field("a file of parameters")
    values = {name: parameter.value for name, parameter in given.items()}
    n = values["n"]
    diagonals = values.get("diags", [])
    if values.get("numdiags", 0) > len(diagonals):
        line = given["numdiags"].line
        raise InputError(f"line {line}: numdiags exceeds the {len(diagonals)} listed")
    _require_on_board(given, n)

    diagonals = diagonals[: values.get("numdiags")]
    puzzle = Puzzle(
        n,
        placed=values.get("init", []),
        blocked=[(row - 1, column - 1) for row, column in values.get("blocks", [])],
        excluded_diagonals=[number - n + 1 for number, way in diagonals if way == _DIAGONAL],
        excluded_antidiagonals=[number for number, way in diagonals if way == _ANTIDIAGONAL],
    )
    found = Found.of_puzzles("csplib", [given["n"].line], [puzzle])
    found.stated = puzzle
    if hints.base is not None:
        found.choices.append("init counts from 0 and blocks from 1, in any base of the output")
    return found


def _parse(text: str) -> dict[str, _Parameter]:
    text = _IGNORED.sub("", text)
    starts = list(_START.finditer(text))
    given: dict[str, _Parameter] = {}
    for i, start in enumerate(starts):
        name = start[1]
        line = text.count("\n", 0, start.start()) + 1
        if name in given:
            raise InputError(f"line {line}: {name!r} is repeated")
        if name not in (*_NUMBER_NAMES, *_LIST_NAMES):
            raise InputError(f"line {line}: {name!r} is unknown")
        end = starts[i + 1].start() if i + 1 < len(starts) else len(text)
        given[name] = _Parameter(_value(name, text[start.end() : end], line), line)
    return given


def _value(name: str, written: str, line: int) -> Any:
    written = _SPARE_SPACE.sub("", written)
    if name in _NUMBER_NAMES:
        if not re.fullmatch(_NUMBER, written, re.ASCII):
            raise InputError(f"line {line}: {name} must be a whole number")
    elif not re.fullmatch(_PAIRS, written, re.ASCII) or "][" in written:
        raise InputError(f"line {line}: {name} must be a list of pairs")
    return json.loads(written.replace(",]", "]"))


def _require_on_board(given: dict[str, _Parameter], n: int) -> None:
    allowed = {
        "init": (range(n), range(n)),
        "blocks": (range(1, n + 1), range(1, n + 1)),
        "diags": (range(2 * n - 1), range(_DIAGONAL, _ANTIDIAGONAL + 1)),
    }
    for name, (firsts, seconds) in allowed.items():
        if name not in given:
            continue
        for first, second in given[name].value:
            if first not in firsts or second not in seconds:
                pair = f"[{first}, {second}] in {name}, which counts from {firsts.start},"
                raise InputError(f"line {given[name].line}: {pair} is off the {n} x {n} board")
