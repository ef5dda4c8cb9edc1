"""Say what kind each line is, and which part of it could be a board. No line is dropped here."""

import re
from string import ascii_lowercase
from typing import Literal, NamedTuple

from nqueens.reading.tokens import GAPS, Lines, size_of

Kind = Literal["blank", "comment", "rule", "side", "words", "list", "grid", "algebraic", "fen"]

# These patterns are for layouts, where 0 or 0999 stands for a number.
_COMMENT = re.compile(r"(?<!\S)(?://|%|\$|#(?!09*+[.:)]\s|N/A|[A-Z/0]++[!?]))|^(;+|--) .*[a-z]{3}")
_SIDE = re.compile(
    r"(?i)\W*+(?:(?:letting )?(?:n|(?:board )?size|side) *+(?:[:=]|be) *+09*|09* ?[x\xd7] ?09*)\W*"
)
#: What programs print around their lists. An atom such as row(3) is no queen.
_WRAPPING = re.compile(
    r", ?dtype=[\w.]++|; ?int\([^()]*+\)|0\.\.09*+,|\band\b|\barray(?=\()|\[,0\]"
    r"|\b[a-z]++\(09*+\)\.?(?!\S| ?[:=])|(?<=[09])\ufffd(?=0)|^\[?\x02[ T\x02]*+\]? ?(?=0)"
)
#: A row and its column, as solvers name them: 3: 5, q_3 = 5, q[3] = 5, Row 3: 5 or q(3,5).
_PAIR = re.compile(
    r"""(?:\b(?i:row|queen) ++|\b[A-Za-z]++_?)?\[?09*+\]?["']?[ \t]*+[:=][ \t]*+09*+"""
    r"|\b[a-z]++\(09*+, ?09*+\)"
)
#: A number that is set apart from the list after it: "1.", "#1:", "1)" or R's "[1]" and "[1,]".
_NUMBERING = re.compile(r"#?09*+[.:)][ \t]++(?=[\[({]|09*+(?!\.))|\[09*+,?\] ++(?=0)")
_SQUARES = re.compile(rf"(?>[{GAPS}\[\](){{}}]*+[Q♛♕]?[A-Za-z]0(?!\w))++[{GAPS}\[\](){{}}.]*+")
#: The placement of the pieces. This one is for real text too.
FEN = re.compile(r"""[ "']*+(?:\[FEN ")?((?i:[\dpnbrqk]++(?>/[\dpnbrqk]++)++))(?: [wb]\b.*|\W*)""")
_BOX_SIGNS = "".join(map(chr, range(0x2500, 0x2580)))
_RULE_MARKS = "+", "=", "`", "~", "\u2500", "\u2501", "\u2550", "--|", "|--"
_BOARD_NAMES = "sol", "board", "queen", "col", "answer", "result", "pos", "perm", "place"
QUEENS = frozenset("Qq♛♕")


class Entry(NamedTuple):
    """Some like lines: all of them but their comments, and the part that could be a board."""

    kind: Kind
    whole: Lines
    data: Lines
    #: What "Solution 1:" and "Solution 12:" have in common, or "" if there is no label.
    label: str = ""


def classify(text: list[Lines]) -> list[Entry]:
    """One label means one thing, so a solver's faulty board is kept along with its good ones."""
    entries = [_entry(lines) for lines in text]
    kinds = {entry.label: entry.kind for entry in entries if entry.label and entry.kind != "words"}
    is_alone = not any(entry.kind in ("list", "grid", "algebraic", "fen") for entry in entries)
    for i, entry in enumerate(entries):
        if entry.label in kinds and (entry.data.width or _kind_of(entry.data) == "grid"):
            entries[i] = entry._replace(kind=kinds[entry.label])
        elif entry.kind == "words" and is_alone and could_be_digits(entry.data):
            entries[i] = entry._replace(kind="list")
    return entries


def _entry(lines: Lines) -> Entry:
    if (start := comment_start(lines)) is not None and not lines.layout[:start].strip(GAPS):
        return Entry("comment", lines, lines)
    bare = whole = lines if start is None else lines.keep((0, start))
    if _SIDE.fullmatch(whole.layout) and (whole.values == whole.values[:, :1]).all():
        return Entry("side", whole, whole)
    may_be_wrapped = whole.shape.strip("nL[]") or whole.layout.startswith("[,")
    if may_be_wrapped and (cuts := list(_WRAPPING.finditer(whole.layout))):
        starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), None]
        bare = whole.keep(*zip(starts, ends, strict=True))
    # On a line with one list in brackets, the rest is a label, unless it has a damaged list.
    lists = [token for token in bare.tokens if token["L"] and size_of(token) > 2]
    if len(lists) == 1 and lists[0]["L"] == lists[0]["list"] and bare.shape != "L":
        others = (part.partition("]")[0] for part in bare.shape.split("[")[1:])
        if not any(part.count("n") > 1 and "L" not in part for part in others):
            return Entry("list", whole, bare.keep(lists[0].span()), _label(bare, lists[0].start()))
    if kind := _kind_of(data := _unnumbered(bare)):
        return Entry(kind, whole, data)
    if bare.shape.rstrip("w") == "n" and bare.layout[bare.tokens[0].end()] in ',;\t"':
        return Entry("list", whole, bare.keep(bare.tokens[0].span()))  # The last cell is words.
    # Otherwise a label ends with a colon or an equals sign, or before a bracket.
    entry = Entry("words", whole, bare)
    for sign, token in zip(bare.shape, bare.tokens[:40], strict=False):
        if sign in ":[L" and token.start():
            end = token.end() if sign == ":" else token.start()
            data, label = _unnumbered(bare.keep((end, None))), _label(bare, end)
            if (kind := _kind_of(data)) and _is_a_board(kind, label, data):
                return Entry(kind, whole, data, label)
            entry = Entry("words", whole, data, label) if sign == ":" else entry
        if size_of(token) > 2:  # A list is no part of a label.
            break
    return entry


def comment_start(lines: Lines) -> int | None:
    """A # is a blocked square, unless words follow it, or numbers that fit no grid."""
    if not any(sign in lines.layout for sign in "#/%$;-"):
        return None
    is_grid = set(lines.shape) & set(".-_·□*♛♕") or not set(lines.sample) & set("23456789")
    for sign in _COMMENT.finditer(lines.layout):
        after = lines.layout[sign.end() : sign.end() + 200].lstrip("#").partition("#")[0]
        has_words = any(letter.isalpha() and letter not in "QqXxOo" for letter in after)
        has_numbers = ("0" in after and not is_grid) or lines.layout.strip() == "# 0"
        if sign[0] != "#" or has_words or has_numbers:
            return sign.start()
    return None


def _label(lines: Lines, end: int) -> str:
    return "".join(sign for sign in lines.layout[:end].lower() if sign.isalpha() or sign in ":=")


def _unnumbered(lines: Lines) -> Lines:
    numbering = None if is_pairs(lines) else _NUMBERING.match(lines.layout)
    rest = lines.keep((numbering.end(), None)) if numbering else lines
    return rest if numbering and _kind_of(rest) in ("list", "algebraic") else lines


def is_pairs(lines: Lines) -> bool:
    is_named = lines.width and (":" in lines.shape or "wL" in lines.shape)
    return bool(is_named) and not _PAIR.sub("", lines.layout).strip(GAPS + "[](){}.")


def _kind_of(data: Lines) -> Kind | None:
    layout = data.layout
    squeezed = layout.replace(" ", "") if "|" in layout or not data.width else ""
    letters, signs = "".join(data.words).lower(), data.shape.replace("n.", "n").replace("L.", "L")
    if data.shape == "x" and "\x01" in layout:
        return None  # A fraction by itself is most likely a time.
    if not signs.strip("nLx[]") or is_pairs(data):
        return "grid" if "||" in squeezed else "list" if signs.strip("[]") else "blank"
    if not layout.strip(GAPS + "-:+=`~" + _BOX_SIGNS) and any(m in squeezed for m in _RULE_MARKS):
        return "rule"
    if FEN.fullmatch(layout) or _SQUARES.fullmatch(layout):
        return "fen" if "/" in layout else "algebraic"
    if len(letters) > 1 and ascii_lowercase.startswith(letters) and not data.width:
        return "grid"
    # A row has symbols and no words. The grid's reader names any symbol that it does not know.
    symbols = sum(map(layout.count, "-0._#|*·□\ufffd"))
    is_drawn = not letters.strip("qxo") or len(letters) == len(data.words) < symbols / 2
    is_list = max(map(size_of, data.tokens)) > 2 and data.values.max() > 1 and "." not in signs
    is_title = data.width == 1 and any(f"{sign * 2} 0 " in layout for sign in "-*#~<>")
    return "grid" if is_drawn and not ("=" in layout or is_title or (is_list and letters)) else None


def _is_a_board(kind: Kind, label: str, data: Lines) -> bool:
    """What follows a label could as well be a time, a name or a count."""
    is_named = any(name in label for name in _BOARD_NAMES) and label[-1] in ":="
    if kind == "grid":
        return bool(QUEENS & set(data.layout)) and sum(map(data.layout.count, "-._·")) > 2
    if kind == "list":
        return data.width > 2 - ("[" in data.layout) or (is_named and could_be_digits(data))
    return kind in ("algebraic", "fen") and (is_named or data.width > 1)


def could_be_digits(data: Lines) -> bool:
    """Whether some of the lines are just one number, such as 2413, that could be a solution."""
    is_long = data.shape == "n" and data.width == 1 and "0999" in data.layout
    words = (text.strip(GAPS) for _, text in data.texts()) if is_long else ()
    return any(len(set(word)) == len(word) >= int(max(word)) for word in words)
