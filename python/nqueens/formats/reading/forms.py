"""Tell which form a text is in, and hand it to that form's reader."""

import re
from collections.abc import Iterable

from nqueens.boards.puzzle import Puzzle
from nqueens.formats.reading import grids, lists, notation, objects, prose
from nqueens.formats.reading.found import (
    Found,
    Lists,
    NoBoard,
    Pictures,
    numbered_lines,
    of_side,
    without_heading,
)

#: The largest text in a form other than a list, which Python reads square by square.
MOST_PICTURE_BYTES = 32 * 2**20

#: What a line can hold and still be no part of a board: a spreadsheet's empty row, or a rule.
_BLANK = ' \t\n,;"=`'
#: Names such as V1, V2, V3, which are no squares if numbers or a grid come next.
_HEADING = re.compile(
    r"""\s*+[,;"]*+([A-Za-z])[01]\b(?:[ \t,;"]++\1\d++)*+[ \t,;"]*\n"""
    r"""(?=\s*+(?:[-\d.#_\[]|"\d|Q[ .]))"""
)
_LOOKALIKES = {"\u2212": "-", "\u2013": "-", "\u00a0": " ", "\u202f": " ", "\u3000": " "}
_LOOKALIKES |= dict.fromkeys("\u2018\u2019\u201c\u201d", '"') | {"\u200b": ""}
_LOOKALIKES |= {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width forms


def read_text(text: str, n: int | None, base: int | None) -> Found:
    if "\0" in text:
        raise ValueError("line 1: this is not text; save it as plain text or CSV")
    if not text.isascii():
        text = text.translate(str.maketrans(_LOOKALIKES))
    if any(word in text for word in ("letting", "init", "blocks", "diags")) and (
        notation.PARAMETER_FILE.search(text)
    ):
        return notation.read_parameters(_small(text))
    if not re.match(r'\s*\{\s*"[^"]*"\s*:', text):
        return _from_prose(text, n, base)
    fields = objects.parse(text)
    n, base = fields.n if n is None else n, fields.base if base is None else base
    found = None if fields.boards is None else _from_prose(fields.boards, n, base)
    return of_side(objects.constrained(found, fields), n)


def _from_prose(text: str, n: int | None, base: int | None) -> Found:
    """Read the boards among words, and refuse words that seem to be a mistyped part of one."""
    text, words, side = prose.clean(text)
    n = side if n is None else n
    if re.fullmatch(r"\s*\[\s*\]\s*", text):
        return Pictures([Puzzle(0)], [1])
    try:
        found = of_side(_from_symbols(text, words, n, base), n)
        if isinstance(found, Lists) and len(found) == 1:
            found.board(0)
    except NoBoard:
        if not words:
            raise
        number = max(words, key=lambda number: sum(map(str.isdigit, words[number])))
        raise ValueError(f"no board: line {number} reads {words[number].strip()[:60]!r}") from None
    except ValueError as error:
        if len(set(map(prose.shape_of, words.values()))) == len(words):
            _refuse_interruption(text, words)
        first = _first_line(text)
        if re.search(r"\d", words.get(first - 1, "")) and side is None:
            raise ValueError(f"{error}; line {first - 1} was taken for a title") from None
        raise
    if len(found) == 1:
        _refuse_interruption(text, words)
    return found


def _first_line(text: str) -> int:
    return text.count("\n", 0, len(text) - len(text.lstrip(_BLANK))) + 1


def _refuse_interruption(text: str, words: dict[int, str]) -> None:
    """Words inside one board are more likely a mistyped part of it than a title."""
    if not words:
        return
    first = _first_line(text)
    last = text.count("\n", 0, len(text.rstrip(_BLANK))) + 1
    inside = [number for number in words if first < number < last]
    if len(inside) == 1 or (inside and len(words) == len(inside)):
        _refuse_words(words, "", inside)


def _refuse_words(words: dict[int, str], pattern: str, numbers: Iterable[int]) -> None:
    """Refuse the first of these lines whose words start with the pattern."""
    for number in numbers:
        if number in words and re.match(pattern, words[number].strip()):
            raise ValueError(
                f"line {number}: {words[number].strip()[:60]!r} is not part of a board"
            )


def _from_symbols(text: str, words: dict[int, str], n: int | None, base: int | None) -> Found:
    if not text.strip():
        raise NoBoard
    text = without_heading(_HEADING, text)
    opening = [line for _, line in numbered_lines(text[:65536])][:3]
    if any(notation.FEN_LINE.fullmatch(line) for line in opening):
        return notation.read_fen(_small(text))
    if any(notation.ALGEBRAIC_LINE.fullmatch(line) for line in opening):
        _refuse_words(words, r"Q?[a-z] ?\d+\b|[A-Z] \d+$", words)
        return notation.read_algebraic(_small(text), n)
    _refuse_words(words, r"[\[(]?(-?\d+[\s,;]+){3}", words)
    text = _with_plain_rows(text)
    if _looks_like_grid(text[:65536]):
        return grids.read_grids(_small(text))
    scanned = lists.scan(text)
    if not len(scanned.values):
        raise NoBoard
    if len(scanned.values) == len(scanned.ends):  # One number a line: could the next be one too?
        unused = f"({len(scanned.values) + int(scanned.values.min() > 0)})\\b(?! *queens)"
        _refuse_words(words, unused, [int(scanned.lines[-1]) + 1])
    return lists.read_lists(scanned, n, base)


def _with_plain_rows(text: str) -> str:
    """Give each row square brackets, in a matrix as C, MATLAB or Julia writes it."""
    if len(text) > MOST_PICTURE_BYTES:
        return text
    if re.match(r"\s*[({]\s*[({]", text):
        return text.translate(str.maketrans("({)}", "[[]]"))
    inside = re.fullmatch(r"(\s*+)\[?([^\[\]]*+)\]?[\s;]*", text)
    if not inside:
        return text
    if ";" in text and re.match(r"\s*+(-?\d+[ ,]+){2,}+-?\d+\s*;\s*-?\d+[ ,]+-?\d", inside[2]):
        return f"{inside[1]}[{inside[2].replace(';', '] [')}]"
    if "[" in text and not inside[2].strip("01 ,;\n"):
        rows = [re.findall(r"\d+", line) for _, line in numbered_lines(inside[2])]
        if len(rows) > 2 and all(len(row) == len(rows) for row in rows):
            return inside[1] + inside[2]
    return text


def _looks_like_grid(text: str) -> bool:
    """Whether the start of a text has more of a grid's symbols than of a list's numbers."""
    numbers = [number.partition(".")[0] for number in re.findall(r"-?\d+(?:\.\d*)?", text)]
    if not numbers:
        return bool(text.strip(" \t\n,;\"'"))
    pictured = len(re.findall(r"[Qq♛♕XxOo_·□#*]|(?<!\d)\.|(?<![-\d])-(?![-\d])", text))
    binary = sum(len(number) for number in numbers if not number.strip("01"))
    others = sum(len(number) for number in numbers if number.strip("01"))
    if pictured > len(numbers) / 2 or re.search(r"(?m)^[ \t]*(1--|-1-|--+1)[-1]*[ \t]*$", text):
        return True
    if set(numbers) == {"1"} and len(re.findall(r"(?m)^.*[,;\t|].*[,;\t|]", text)) > 2:
        return True  # a sheet with blank cells
    # Mostly 0s and 1s make a matrix, unless they are one line, one column or one pair of brackets.
    rows = [
        row for row in text.split("]" if text.count("[") > 1 else "\n") if re.search(r"\d", row)
    ]
    if len(rows) < 2 or (text.count("[") == 1 and not re.search(r"[\"']", text)):
        return False
    has_blank_cells = set(numbers) == {"1"} and re.search(r"[,;\t|].*1", text)
    is_wide = any(len(re.findall(r"[\d,;\t|]", row.strip(" ,;"))) > 1 for row in rows)
    return bool(has_blank_cells or is_wide) and binary > 1.5 * others


def _small(text: str) -> str:
    if len(text) > MOST_PICTURE_BYTES:
        raise ValueError(
            f"only lists of columns may be larger than {MOST_PICTURE_BYTES // 2**20} MiB"
        )
    return text
