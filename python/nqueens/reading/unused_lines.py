"""Account for the lines that a reader did not use.

A title or a remark is skipped, and the user is told. A line that resembles the boards is most
likely a damaged one. To skip it could let a faulty solver pass, so it is an error.
"""

import re

from nqueens.reading.found_boards import Found
from nqueens.reading.grids.recognise import is_row
from nqueens.reading.text.layouts import MOMENT, Lines, size_of
from nqueens.reading.text.line_kinds import QUEENS, SILENT_KINDS, Entry
from nqueens.reading.text.quoting import quoted
from nqueens.reading.text.sheets import MISSING_VALUE

#: A label with one of these stands before a constraint, which must not be lost.
_CONSTRAINT_NAMES = "block", "forbid", "exclu"
#: What a line of each form still has in its layout when it is damaged.
_TRACES = {
    "algebraic": r"(?<![\w.])Q?[a-z]0\b|^\W*[A-Za-z] ?0\b",
    "fen": r"[Qq]0?/|/0?[Qq]|\b0Q0\b",
    "pairs": r"\(0, ?0\)|[^\W\d]\[?0\]? ?= ?0",
    "list": r"\[[^\]]*0(, ?\S| 0)",
    "json": r'[{}]|" ?:',
}
#: A trace is looked for in so many characters.
_TRACE_REACH = 200
#: A number with more letters than this after it starts a sentence, as in "92 solutions".
_MOST_STRAY_LETTERS = 5
#: A damaged line may have lost so many of its entries.
_MOST_LOST = 2


def refuse_missing_values(entries: list[Entry]) -> None:
    """Refuse a cell such as NaN, unless it only stands beside a list in brackets."""
    for entry in entries:
        if not entry.whole.words or entry.kind == "comment" or entry.data.shape == "L":
            continue
        missing = MISSING_VALUE.search(entry.whole.layout)
        if missing:
            raise entry.whole.error(f"{missing[1]!r} is not a column or a square")


def skip_or_refuse(unused: list[Entry], found: Found, last_used: int) -> None:
    """Add these lines to those that ``found`` has skipped, unless one of them may not be."""
    n = int(found.sizes.max())
    for entry in unused:
        if entry.kind in SILENT_KINDS:
            continue
        lines = entry.whole
        if entry.data.per_line and any(name in entry.label for name in _CONSTRAINT_NAMES):
            raise lines.error("write blocked squares as # in a grid")
        if entry.kind != "comment" and _is_damaged(entry, found, n, last_used):
            cause = "is not part of a board; mend it, or put # before it"
            raise lines.error(f"{quoted(lines.sample)} {cause}")
        found.skipped += lines.line_numbers.tolist()


def _is_damaged(entry: Entry, found: Found, n: int, last_used: int) -> bool:
    """Whether a line interrupts the only board, carries it on, or resembles the boards' lines."""
    if len(found) == 1:
        first_used = found.lines[0]
        if entry.kind != "grid" and entry.whole.has_line_between(first_used, last_used):
            return True
        is_column = found.form == "list" and n > 1 and last_used - first_used >= n - 1
        if is_column and _continues_column(entry.whole, first_used, last_used):
            return True
    if entry.kind == "words":
        return _words_resemble_board(entry.whole, found.form, n)
    return _is_board_of_another_form(entry)


def _continues_column(lines: Lines, first_used: int, last_used: int) -> bool:
    """A column of numbers may go on in a line such as "5 ok", "~0" or "2.5"."""
    is_adjacent = first_used - 1 in lines.line_numbers or last_used + 1 in lines.line_numbers
    starts_with_number = lines.shape[:2].lstrip("~<>*?").startswith(("n", "x"))
    is_short = lines.per_line < 2 and len("".join(lines.words)) <= _MOST_STRAY_LETTERS
    return is_adjacent and starts_with_number and is_short


def _is_board_of_another_form(entry: Entry) -> bool:
    lines = entry.whole
    if entry.kind == "list":
        return lines.per_line > 1
    if entry.kind == "grid":
        return is_row(lines)
    if entry.kind == "algebraic":  # Names such as V1, V2, V3 are a heading, and no squares.
        return len(set(lines.words)) > 1
    return True


def _words_resemble_board(lines: Lines, form: str, n: int) -> bool:
    """Whether a line with words in it is near enough to the boards' lines to be a faulty one."""
    has_list = max(map(size_of, lines.tokens)) > 2
    is_mostly_numbers = lines.per_line >= max(n - _MOST_LOST, 2 * len(lines.words) + 1, 2)
    if has_list or is_mostly_numbers:
        return True
    if form == "digits":
        has_enough = len(_digits_of(lines)) >= max(n - _MOST_LOST, 3)
        return has_enough and len(lines.words) < 2 and ":" not in lines.shape
    if form == "grid":
        return _resembles_row(lines, n)
    return form in _TRACES and bool(re.search(_TRACES[form], lines.layout[:_TRACE_REACH]))


def _resembles_row(lines: Lines, n: int) -> bool:
    """A title may stand between any signs, but it has no queen among them."""
    digits = _digits_of(lines)
    bits = digits.count("0") + digits.count("1")
    if bits >= max(n - _MOST_LOST, 4 + 2 * len(lines.words)):
        return True
    has_queen = any(token[0] in QUEENS for token in lines.tokens)
    other_squares = lines.count_signs("-._·□#*")
    return has_queen and other_squares >= n - 1 - _MOST_LOST


def _digits_of(lines: Lines) -> str:
    """The digits of the first line. Those of a line with a date or a time mean nothing."""
    if MOMENT in lines.words:
        return ""
    return "".join(filter(str.isdigit, lines.sample))
