"""Account for the lines that a reader did not use. One that resembles a board is an error."""

import re

from nqueens.errors import InputError
from nqueens.reading.found import Found, NoBoard
from nqueens.reading.grids import is_row
from nqueens.reading.lines import QUEENS, Entry
from nqueens.reading.tokens import size_of

#: Lines of these kinds are passed over without a word.
_SILENT = "blank", "rule", "side"
#: What spreadsheets and libraries write in place of a number.
MISSING = re.compile(
    r"""(?i)(?:^|[,;\t\[])[ "]*+(nan?|-?inf(?:inity)?|#?n/a|#[a-z/0]+[!?])[ "]*+(?:$|[,;\t\]])"""
)
#: What a line of each form still has in its layout when it is damaged.
_TRACES = {
    "algebraic": r"(?<![\w.])Q?[a-z]0\b|^\W*[A-Za-z] ?0\b",
    "fen": r"[Qq]0?/|/0?[Qq]|\b0Q0\b",
    "pairs": r"\(0, ?0\)|[^\W\d]\[?0\]? ?= ?0",
    "list": r"\[[^\]]*0(, ?\S| 0)",
    "json": r'[{}]|" ?:',
}


def refuse_missing_values(entries: list[Entry]) -> None:
    for entry in (each for each in entries if each.whole.words and each.kind != "comment"):
        if entry.data.shape != "L" and (missing := MISSING.search(entry.whole.layout)):
            raise entry.whole.error(f"{missing[1]!r} is not a column or a square")


def no_board(entries: list[Entry]) -> InputError:
    """The line with the most numbers is the likeliest to have been meant as one."""
    lines = [each.whole for each in entries if each.kind not in (*_SILENT, "comment")]
    if line := max(lines, key=lambda each: each.width, default=None):
        return InputError(f"no board: line {line.numbers[0]} reads {line.sample[:60]!r}")
    return NoBoard()


def account_for(unused: list[Entry], found: Found, last: int) -> None:
    """Note the lines that were skipped. ``last`` is the last line that was used."""
    n, first = int(found.sizes.max()), found.lines[0]
    is_column = found.form == "list" and len(found) == 1 and last - first >= n - 1 > 0
    for entry in (each for each in unused if each.kind not in _SILENT):
        lines, numbers = entry.whole, entry.whole.numbers
        if entry.data.width and any(name in entry.label for name in ("block", "forbid", "exclu")):
            raise lines.error("write blocked squares as # in a grid")
        interrupts = len(found) == 1 and ((first < numbers) & (numbers < last)).any()
        # A column of numbers may go on in a line such as "5 ok" or "2.5".
        goes_on = is_column and (first - 1 in numbers or last + 1 in numbers) and lines.width < 2
        is_number = lines.shape[:2].replace("x", "n").lstrip("~<>*?").startswith("n")
        goes_on = goes_on and is_number and len("".join(lines.words)) < 6
        is_faulty = (interrupts and entry.kind != "grid") or goes_on
        if entry.kind != "comment" and (is_faulty or _resembles(entry, found.form, n)):
            cause = "is not part of a board; mend it, or put # before it"
            raise lines.error(f"{lines.sample[:60]!r} {cause}")
        found.skipped += numbers.tolist()


def _resembles(entry: Entry, form: str, n: int) -> bool:
    """Whether a line is near enough to the boards' lines to be a faulty one."""
    lines, words = entry.whole, entry.whole.words
    if entry.kind != "words":  # Names such as V1, V2, V3 are a heading, and no squares.
        kinds = {"list": lines.width > 1, "grid": is_row(lines), "algebraic": len(set(words)) > 1}
        return bool(kinds.get(entry.kind, True))
    if max(map(size_of, lines.tokens)) > 2 or lines.width >= max(n - 2, 2 * len(words) + 1, 2):
        return True
    digits = "".join(filter(str.isdigit, lines.sample)) if "\x02" not in words else ""
    if form == "digits":
        return len(digits) >= max(n - 2, 3) and len(words) < 2 and ":" not in lines.shape
    if form == "grid":  # A title may stand between any signs, but it has no queen among them.
        has_queen = bool(QUEENS & {token[0] for token in lines.tokens})
        is_binary = digits.count("0") + digits.count("1") >= max(n - 2, 4 + 2 * len(words))
        return is_binary or (has_queen and sum(map(lines.layout.count, "-._·□#*")) >= n - 3)
    return form in _TRACES and bool(re.search(_TRACES[form], lines.layout[:200]))
