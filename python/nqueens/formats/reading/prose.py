"""Take the titles, labels and comments out of a text, and keep its line numbers."""

import re
from typing import NamedTuple

from nqueens.formats.reading.notation import ALGEBRAIC_LINE, FEN_LINE

#: Any letter or comment has one of these. One plain class is the quickest to search for.
_WORDY = re.compile(r"[A-Za-z#%/\x80-\U0010ffff]")
_COMMENT_SIGN = re.compile(r"(?<!\S)(?://|%|#(?!\d+[.:)]\s)#*([^#]*))")
#: These start a comment only where they start no row of a board.
_WEAK_COMMENT = re.compile(r"\s*(;|--|```)")
#: What programs print around their numbers.
_WRAPPING = re.compile(r"\b(?:np\.|numpy\.)?(?:array|tensor|list|c)(?=\()|,\s*dtype=[\w.]+")
_SCALAR = re.compile(r"\bnp\.u?int\d+\((-?\d+)\)")
_SCIENTIFIC = re.compile(r"\b\d(?:\.\d+)?[eE][+-]\d\d\b")
_WORDS = {"true": "1", "false": "0", "none": "-1", "null": "-1"}
_WORD = re.compile(rf"\b({'|'.join(_WORDS)})\b(?=\s*([,;\])]|true|false|$))", re.IGNORECASE)
#: Words up to a colon, an equals sign or a bracket: "Solution 1:", "int q[8] =", "found".
_LABELS = (
    re.compile(r"[^\[({]*[:=]|\s*#\d+[.)]"),
    re.compile(r"\s*\w(?:[^\[({]|\([^()]*\)|\[\d*\])*[:=]"),
    re.compile(r"[^\[({]*[^\W\d_]{3}[^\[({]*(?=[\[({](?![^\W\d]\d+[\])}]))"),
)
_LONGEST_LABEL = 200
_NAMES_A_BOARD = re.compile(r"(?i)sol|board|queen|col|answer|result|pos|perm|place")
_NAMES_BLOCKS = re.compile(r"(?i)\b(block|forbid|exclu|obstacle)\w*( \w+)?\s*[:=]")
#: What may follow any label: brackets, or three or more numbers.
_LIST = re.compile(
    r"""[\s"']*((?!\[\s*\d+\s*\]\W*$)\[[^a-pr-zA-PR-Z]*"""
    r"""|[({]?\s*(-?\d+[\s,;]+){2,}+-?\d+[\s,;)}"']*)"""
)
#: A line that gives the side: "n = 8", or "8 x 8".
_SIDE = re.compile(
    r"(?i)\W*(?:(?:n|(?:board )?size|side)\s*[:=]\s*(\d{1,9})|(\d{1,9}) ?[x\u00d7] ?\2)\W*"
)
#: A title with no letters.
_DATE = re.compile(r"(?m)^(\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})[ \d:,;]*$")
#: What spreadsheets and libraries write in place of a number, which must not pass for a title.
_MISSING_VALUE = re.compile(
    r"""(?i)(?:^|[,;\t])[ "]*(nan|-?inf(?:inity)?|n/a|#n/a|#[a-z/0]+[!?])[ "]*(?:$|[,;\t])"""
)
#: A table's row of numbers, and then a cell of words.
_REMARK = re.compile(r"(?m)^([-\d,;\t ]*\d)[,;\t][ \"]*[^\W\d]{2}[^\d\n]*$")


class Cleaned(NamedTuple):
    text: str
    #: The lines taken out, other than comments, by number.
    prose: dict[int, str]
    #: The side that those lines give, if they give one.
    side: int | None


class _Line(NamedTuple):
    number: int
    text: str
    #: The label's shape, or "" if there is none, and what follows it.
    label: str
    rest: str
    #: None if the rest could be a board, such as 2413 or a2, but could as well be a time or a name.
    is_board: bool | None


def clean(text: str) -> Cleaned:
    """Visits only the lines that have words, so that a long list of numbers costs little."""
    if len(_REMARK.findall(text, 0, 4096)) > 2:
        text = _REMARK.sub(r"\1", text)
    text = _DATE.sub("", text[:200]) + text[200:]
    plain, lines = [], []
    done, number = 0, 1
    while sign := _WORDY.search(text, done):
        start = max(text.rfind("\n", done, sign.start()) + 1, done)
        end = text.find("\n", sign.start())
        end = len(text) if end < 0 else end
        number += text.count("\n", done, start)
        plain.append(text[done:start])
        lines.append(_examine(number, text[start:end]))
        done = end
    plain.append(text[done:])

    # One label means one thing, so a solver's faulty board is kept along with its good ones.
    is_alone = not any(line.is_board for line in lines) and not any(map(str.strip, plain))
    labels = {line.label for line in lines if line.is_board or (line.is_board is None and is_alone)}
    labels.discard("")
    kept, prose = [plain[0]], {}
    for line, following in zip(lines, plain[1:], strict=True):
        is_faulty = line.label in labels and re.search(r"\d", line.rest)
        if line.is_board or is_faulty:
            kept.append(line.rest)
        elif line.text.strip() and not _WEAK_COMMENT.match(line.text):
            prose[line.number] = line.text
        kept.append(following)
    sides = {int(side[1] or side[2]) for side in map(_SIDE.fullmatch, prose.values()) if side}
    return Cleaned("".join(kept), prose, sides.pop() if len(sides) == 1 else None)


def shape_of(words: str) -> str:
    """What "Solution 1:" and "Solution 12:" have in common."""
    return re.sub(r"[\d\s]+", "", words).lower()


def _examine(number: int, text: str) -> _Line:
    line = _parted(number, text)
    if not line.is_board and (missing := _MISSING_VALUE.search(text)):
        raise ValueError(f"line {number}: {missing[1]!r} is not a column or a square")
    if (start := _comment_start(text)) is not None:
        before = _parted(number, text[:start])
        if not before.text.strip():
            return _Line(number, "", "", "", is_board=False)
        line = line if before.is_board is False and not before.label else before
    if line.is_board is not False and _NAMES_BLOCKS.search(line.text):
        raise ValueError(f"line {number}: write blocked squares as # in a grid")
    return line


def _comment_start(text: str) -> int | None:
    """A # is a blocked square, unless words follow it, or numbers that fit no grid."""
    if re.fullmatch(r"\s*#\s+\d+\s*", text):
        return 0
    for sign in _COMMENT_SIGN.finditer(text):
        if sign[1] is None or any(set(word) - set("QqXxOo") for word in _words(sign[1])):
            return sign.start()
        if re.search(r"[2-9]", sign[1]) and not re.search(r"[Qq♛♕_·□*|]|\s[.-](?!\d)", text):
            return sign.start()
    return None


def _parted(number: int, text: str) -> _Line:
    """Cut a line into its label and the rest."""
    bare = _SCALAR.sub(r"\1", _WRAPPING.sub("", text))
    bare = _SCIENTIFIC.sub(lambda number: f"{float(number[0]):.12g}", bare)
    bare = _WORD.sub(lambda word: _WORDS[word[1].lower()], bare)
    if _SIDE.fullmatch(bare):
        return _Line(number, text, "", "", is_board=False)
    if _is_notation(bare) or _is_picture(bare):
        return _Line(number, text, "", bare, is_board=True)
    line = _Line(number, text, "", "", is_board=False)
    for pattern in _LABELS:
        if label := pattern.match(bare, 0, _LONGEST_LABEL):
            rest = bare[label.end() :]
            if (is_board := _is_board(label[0], rest)) is not False or not line.label:
                line = _Line(number, text, shape_of(label[0]), rest, is_board)
            if is_board is not False:
                break
    return line


def _is_board(label: str, rest: str) -> bool | None:
    word = rest.strip(" \t\"',;")
    if _LIST.fullmatch(rest) or (_is_notation(rest) and not word.isalnum()):
        return True
    could_be_columns = (
        word.isdecimal() and 4 <= len(word) == len(set(word)) and int(max(word)) <= len(word)
    )
    if could_be_columns or _is_notation(rest):
        return True if _NAMES_A_BOARD.search(label) else None
    return False


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text)


def _is_notation(line: str) -> bool:
    return bool(FEN_LINE.fullmatch(line) or ALGEBRAIC_LINE.fullmatch(line))


def _is_picture(line: str) -> bool:
    """Whether a line has no words, only symbols. Its reader can then name any that it lacks."""
    words = _words(line)
    if all(set(word) <= set("QqXxOo") for word in words):
        return not re.match(r"[^=]*+=\D*+\d|\s*+#\d+[.:)]\s", line)
    if "=" in line:
        return False
    if "abcdefghijklmnopqrstuvwxyz".startswith("".join(words).lower()):
        return True
    symbols = len(re.findall(r"\d+|[._#|]", line))
    return all(len(word) == 1 for word in words) and symbols > 2 * len(words)
