"""Account for the lines that a reader did not use. One that resembles a board is an error."""

import re
from dataclasses import replace

from nqueens.errors import InputError
from nqueens.formats.reading.found import Found, NoBoard
from nqueens.formats.reading.lines import Line

#: What spreadsheets and libraries write in place of a number.
_MISSING = re.compile(
    r"""(?i)(?:^|[,;\t\[])[ "]*+(nan?|-?inf(?:inity)?|n/a|#n/a|#[a-z/0]+[!?])[ "]*+(?:$|[,;\t\]])"""
)
_NAMES_BLOCKS = re.compile(r"(?i)\b(block|forbid|exclu|obstacle)\w*+( \w+)?\s*+[:=].*\d")
#: Dates, times and fractions.
_NOT_COLUMNS = re.compile(
    r"\b(\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\d++(:\d\d){1,2}|\d++\.0*+\d++)\b"
)
_THREE_NUMBERS = re.compile(r"(?<![\w.])(-?\d++[\s,;]++){2}-?\d++\b")


def refuse_misplaced(unused: list[Line]) -> None:
    for line in unused:
        if line.kind == "words" and (missing := _MISSING.search(line.text)):
            raise InputError(f"line {line.number}: {missing[1]!r} is not a column or a square")


def explain(error: InputError, unused: list[Line], data: str) -> InputError:
    """A line that was left out is often the true cause of an error."""
    words = [line for line in unused if line.kind in ("words", "cells", "squares", "fen")]
    if isinstance(error, NoBoard) and words:
        line = max(words, key=lambda line: len(re.findall(r"\d", line.text)))
        return InputError(f"no board: line {line.number} reads {line.text.strip()[:60]!r}")
    first, last = _extent(data)
    inside = [line for line in words if first < line.number < last]
    if len(inside) == 1 and len(words) == 1:
        return _not_a_board(inside[0])
    if any(line.number == first - 1 and re.match(r"\s*\d", line.text) for line in words):
        return InputError(f"{error}; line {first - 1} was taken for a title")
    return error


def account_for(unused: list[Line], found: Found, data: str = "") -> Found:
    """The boards, with a note of the lines that were skipped."""
    n, (first, last) = int(found.sizes().max()), _extent(data)
    is_column = found.form == "list" and len(found) == 1 and last - first >= n - 1 > 0
    skipped = list(found.skipped)
    for line in unused:
        if line.kind in ("rule", "side") or not line.text.strip(" \t\n,;\"'`"):
            continue
        interrupts = len(found) == 1 and first < line.number < last and line.kind != "cells"
        continues = is_column and line.number in (first - 1, last + 1) and _could_be_row(line, n)
        if line.kind != "comment" and (interrupts or continues or _resembles(line, found.form, n)):
            raise _not_a_board(line)
        skipped.append(_first_number(line))
    return replace(found, skipped=tuple(sorted(skipped)))


def _not_a_board(line: Line) -> InputError:
    if _NAMES_BLOCKS.search(line.text[:200]):
        return InputError(f"line {line.number}: write blocked squares as # in a grid")
    text = line.text.strip().partition("\n")[0][:60]
    return InputError(
        f"line {_first_number(line)}: {text!r} is not part of a board; mend it, or put # before it"
    )


def _first_number(line: Line) -> int:
    return line.number + _extent(line.text)[0] - 1


def _extent(data: str) -> tuple[int, int]:
    """The first and last lines that hold anything."""
    blank = " \t\n,;\"'"
    start = len(data) - len(data.lstrip(blank))
    return data.count("\n", 0, start) + 1, data.count("\n", 0, len(data.rstrip(blank))) + 1


def _could_be_row(line: Line, n: int) -> bool:
    """Only with a corner's queen left out can the rest of a column be a solution."""
    return bool(re.fullmatch(rf"\W?(0|{n}|{n + 1})(?!\d| *queens| *x)\W*\w{{0,5}}\s*", line.text))


def _resembles(line: Line, form: str, n: int) -> bool:
    """Whether a line is near enough to the boards' lines to be a faulty one."""
    if line.kind == "numbers":
        return len(re.findall(r"\d+", line.data)) > 1
    if line.kind == "cells":
        return len(set(line.data) - set(' \t,;|"')) > 1 and not re.search(r"(?i)a\W*+b", line.data)
    if line.kind != "words" or _NAMES_BLOCKS.search(line.text[:200]):
        return True
    text = re.sub(r"(?<=\d)\.0+\b", "", _NOT_COLUMNS.sub(" ", line.text))
    numbers, words = re.findall(r"\d+", text), len(re.findall(r"[^\W\d_]+", text))
    if _THREE_NUMBERS.search(text) or (len(numbers) >= max(n - 2, 2) and len(numbers) > 2 * words):
        return True
    if form == "digits":
        digits = len("".join(numbers))
        return abs(digits - n) <= 2 < digits and words < 2 and not re.search(r"[^\W\d] ?[:=]", text)
    if form == "grid":
        symbols = len(re.findall(r"[-.Qq♛♕_·□01#*]", text))
        return symbols >= max(n - 2, 3) and len(re.findall(r"[^\W\d_Qq]|[2-9]", text)) < symbols
    pattern = {
        "algebraic": r"(?<![\w.])Q?[a-z]\d\d?\b" + ("" if line.label else r"|^\W*[A-Za-z] ?\d+\b"),
        "fen": r"[Qq]\d*/|/\d*[Qq]|\b\dQ\d\b",
        "pairs": r"\(\d+, ?\d+\)|[^\W\d]\[?\d+\]? ?= ?\d",
        "list": r"\[[^\]]*\d(, ?\S| \d)",
        "json": r'[{}]|" ?:',
    }.get(form)
    return bool(pattern and re.search(pattern, text[:200]))
