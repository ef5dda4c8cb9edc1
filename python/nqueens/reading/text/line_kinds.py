"""Say what kind each line is, and which part of it could be a board. No line is dropped here.

The patterns are for layouts, where 0 or 0999 stands for a number. layouts.py explains those, and
the letters of a shape.
"""

import re
from string import ascii_lowercase
from typing import Literal, NamedTuple

from nqueens.reading.text.comments import comment_start
from nqueens.reading.text.layouts import FRACTION, GAPS, LONG_NUMBER, Lines, Token, size_of

Kind = Literal[
    "blank",  # nothing but gaps and brackets
    "comment",
    "rule",  # +---+---+
    "side",  # n = 8
    "header",  # id,1,2,3,4, which only the lines below it can show to be one
    "words",  # a title, a remark or a damaged board
    "list",  # 1 3 0 2
    "grid",  # . Q . .
    "algebraic",  # b4 d3 a2 c1
    "fen",  # 1Q2/3Q/Q3/2Q1
]
_BOARD_KINDS = "list", "grid", "algebraic", "fen"
#: Lines of these kinds are passed over without a word.
SILENT_KINDS = "blank", "rule", "side", "header"

QUEENS = frozenset("Qq♛♕")
#: The placement of the pieces. This one is for real text too.
FEN = re.compile(r"""[ "']*+(?:\[FEN ")?((?i:[\dpnbrqk]++(?>/[\dpnbrqk]++)++))(?: [wb]\b.*|\W*)""")

#: "n = 8", "Board size: 8" or "8 x 8".
_SIDE = re.compile(
    r"(?i)\W*+(?:(?:letting )?(?:n|(?:board )?size|side) *+(?:[:=]|be) *+09*|09* ?[x\xd7] ?09*)\W*"
)
#: What programs print around their lists.
_WRAPPING = re.compile(
    r"""(?x) ,[ ]?dtype=[\w.]++ | \barray(?=\()     # NumPy
    | ;[ ]?int\([^()]*+\) | 0\.\.09*+,              # the indices, in Essence and MiniZinc
    | \band\b
    | \[,0\]                                        # a column's heading in R
    | \b[a-z]++\(09*+\)\.?(?!\S|[ ]?[:=])           # an atom of one number, which is no queen
    | (?<=[09])\ufffd(?=0)                          # a gap in some other encoding
    | ^\[?\x02[ T\x02]*+\]?[ ]?(?=0)                # a log's date and time
    """
)
#: A row and its column, as solvers name them: 3: 5, q_3 = 5, q[3] = 5, Row 3: 5 or q(3,5).
_PAIR = re.compile(
    r"""(?:\b(?i:row|queen) ++|\b[A-Za-z]++_?)?\[?09*+\]?["']?[ \t]*+[:=][ \t]*+09*+"""
    r"|\b[a-z]++\(09*+, ?09*+\)"
)
#: A number that is set apart from the list after it: "1.", "#1:", "1)" or R's "[1]" and "[1,]".
_NUMBERING = re.compile(r"#?09*+[.:)][ \t]++(?=[\[({]|09*+(?!\.))|\[09*+,?\] ++(?=0)")
#: Nothing but squares such as b4 or Qb4.
_SQUARES = re.compile(rf"(?>[{GAPS}\[\](){{}}]*+[Q♛♕]?[A-Za-z]0(?!\w))++[{GAPS}\[\](){{}}.]*+")

_BOX_SIGNS = "".join(map(chr, range(0x2500, 0x2580)))
#: A rule has only these signs. It also has one of the marks, which no row of squares has.
_RULE_SIGNS = GAPS + "-:+=`~" + _BOX_SIGNS
_RULE_MARKS = "+", "=", "`", "~", "\u2500", "\u2501", "\u2550", "--|", "|--"
#: The signs, other than letters, that a row of a grid is drawn with.
_ROW_SIGNS = "-0._#|*·□\ufffd"
#: A label with one of these says that a board follows.
_BOARD_NAMES = "sol", "board", "queen", "col", "answer", "result", "pos", "perm", "place"
_MOST_LABEL_TOKENS = 40
#: Fewer numbers in a row than this may be a pair or part of a label, and are no sure list.
_LEAST_LIST = 3


class Entry(NamedTuple):
    """Some lines of one layout, and what they are."""

    kind: Kind
    #: All of them but their comments.
    whole: Lines
    #: The part that could be a board.
    data: Lines
    #: What "Solution 1:" and "Solution 12:" have in common, or "" if there is no label.
    label: str = ""


def classify(text: list[Lines], symbols: str = "") -> list[Entry]:
    """One label means one thing, so a solver's faulty board is kept along with its good ones.

    ``symbols`` are the characters that the user has said are squares of a grid.
    """
    entries = [_entry(lines, symbols) for lines in text]
    kinds = {entry.label: entry.kind for entry in entries if entry.label and entry.kind != "words"}
    has_boards = any(entry.kind in _BOARD_KINDS for entry in entries)
    for i, entry in enumerate(entries):
        if entry.label in kinds and (entry.data.per_line or _kind_of(entry.data) == "grid"):
            entries[i] = entry._replace(kind=kinds[entry.label])
        elif entry.kind == "words" and not has_boards and could_be_digits(entry.data):
            entries[i] = entry._replace(kind="list")
    return entries


def is_pairs(lines: Lines) -> bool:
    """Whether a line has nothing but rows with their columns, as in "x0 = 1 x1 = 3"."""
    could_name_rows = ":" in lines.shape or "wL" in lines.shape
    if not (lines.per_line and could_name_rows):
        return False
    return not _PAIR.sub("", lines.layout).strip(GAPS + "[](){}.")


def could_be_digits(data: Lines) -> bool:
    """Whether some of the lines are just one number, such as 2413, that could be a solution."""
    if data.shape != "n" or data.per_line != 1 or LONG_NUMBER not in data.layout:
        return False
    for _, text in data.texts():
        digits = text.strip(GAPS)
        if len(set(digits)) == len(digits) and int(max(digits)) <= len(digits):
            return True
    return False


def _is_row_of(symbols: str, lines: Lines) -> bool:
    """Whether a line has the user's symbols and one other, even if that is a letter or a %."""
    if not symbols or lines.per_line:
        return False
    squares = [sign for sign in lines.layout if sign not in GAPS]
    others = set(squares) - set(symbols)
    return len(squares) >= _LEAST_LIST and len(others) == 1 and others != set(squares)


def _entry(lines: Lines, symbols: str) -> Entry:
    """What some lines are, as far as they show it by themselves."""
    if _is_row_of(symbols, lines):
        return Entry("grid", lines, lines)
    whole = lines
    start = comment_start(lines)
    if start is not None:
        if not lines.layout[:start].strip(GAPS):
            return Entry("comment", lines, lines)
        whole = lines.keep((0, start))
    if _SIDE.fullmatch(whole.layout) and (whole.values == whole.values[:, :1]).all():
        return Entry("side", whole, whole)

    bare = _unwrapped(whole)
    board = _only_list(bare)
    if board:
        return Entry("list", whole, bare.keep(board.span()), _label(bare, board.start()))
    data = _unnumbered(bare)
    kind = _kind_of(data)
    if kind:
        return Entry(kind, whole, data)
    if _ends_in_cell_of_words(bare):
        return Entry("list", whole, bare.keep(bare.tokens[0].span()))
    return _after_label(whole, bare)


def _unwrapped(lines: Lines) -> Lines:
    """The lines without what a program prints around a list, such as "array" and its dtype."""
    has_only_lists = not lines.shape.strip("nL[]")
    if has_only_lists and not lines.layout.startswith("[,"):
        return lines
    cuts = list(_WRAPPING.finditer(lines.layout))
    if not cuts:
        return lines
    starts = [0, *(cut.end() for cut in cuts)]
    ends = [*(cut.start() for cut in cuts), None]
    return lines.keep(*zip(starts, ends, strict=True))


def _only_list(lines: Lines) -> Token | None:
    """A line's one list in brackets. The rest is then a label, unless it has a damaged list."""
    lists = [token for token in lines.tokens if token["L"] and size_of(token) >= _LEAST_LIST]
    if len(lists) != 1 or lines.shape == "L":
        return None
    [token] = lists
    if token["L"] != token["list"]:  # The token is several lists.
        return None
    for after_bracket in lines.shape.split("[")[1:]:
        inside, _, _ = after_bracket.partition("]")
        if inside.count("n") > 1 and "L" not in inside:
            return None
    return token


def _unnumbered(lines: Lines) -> Lines:
    """The "1 3 0 2" of "7. 1 3 0 2"."""
    numbering = None if is_pairs(lines) else _NUMBERING.match(lines.layout)
    if not numbering:
        return lines
    rest = lines.keep((numbering.end(), None))
    return rest if _kind_of(rest) in ("list", "algebraic") else lines


def _ends_in_cell_of_words(lines: Lines) -> bool:
    """As in "1,3,0,2,looks good"."""
    return lines.shape.rstrip("w") == "n" and lines.layout[lines.tokens[0].end()] in ',;\t"'


def _after_label(whole: Lines, bare: Lines) -> Entry:
    """Try each place where a label could end: after a colon or an equals sign, or at a bracket."""
    entry = Entry("words", whole, bare)
    for sign, token in zip(bare.shape, bare.tokens[:_MOST_LABEL_TOKENS], strict=False):
        if sign in ":[L" and token.start() > 0:
            end = token.end() if sign == ":" else token.start()
            label = _label(bare, end)
            data = _unnumbered(bare.keep((end, None)))
            kind = _kind_of(data)
            if kind and _is_labelled_board(kind, label, data):
                return Entry(kind, whole, data, label)
            if sign == ":":  # Other lines may yet show that this label stands before boards.
                entry = Entry("words", whole, data, label)
        if size_of(token) >= _LEAST_LIST:  # A list is no part of a label.
            break
    return entry


def _label(lines: Lines, end: int) -> str:
    return "".join(sign for sign in lines.layout[:end].lower() if sign.isalpha() or sign in ":=")


def _is_labelled_board(kind: Kind, label: str, data: Lines) -> bool:
    """What follows a label could as well be a time, a name or a count."""
    is_named = any(name in label for name in _BOARD_NAMES) and label[-1] in ":="
    if kind == "grid":
        return not QUEENS.isdisjoint(data.layout) and data.count_signs("-._·") > 2
    if kind == "list":
        least = 2 if "[" in data.layout else _LEAST_LIST
        return data.per_line >= least or (is_named and could_be_digits(data))
    return kind in ("algebraic", "fen") and (is_named or data.per_line > 1)


def _kind_of(data: Lines) -> Kind | None:
    """The kind of a line with no label, or None if it has words or a label after all."""
    layout = data.layout
    if data.shape == "x" and FRACTION in layout:
        return None  # A fraction by itself is most likely a time.
    signs = data.shape.replace("n.", "n").replace("L.", "L")  # A full stop may end a list.
    if not signs.strip("nLx[]") or is_pairs(data):
        if has_empty_box(layout):
            return "grid"
        return "list" if signs.strip("[]") else "blank"
    if _is_rule(layout):
        return "rule"
    if FEN.fullmatch(layout) or _SQUARES.fullmatch(layout):
        return "fen" if "/" in layout else "algebraic"
    letters = "".join(data.words).lower()
    names_columns = len(letters) > 1 and ascii_lowercase.startswith(letters) and not data.per_line
    return "grid" if names_columns or _is_drawn(data, letters, signs) else None


def has_empty_box(layout: str) -> bool:
    """As in "| 1 |   |"."""
    return "|" in layout and "||" in layout.replace(" ", "")


def _is_rule(layout: str) -> bool:
    if layout.strip(_RULE_SIGNS):
        return False
    squeezed = layout.replace(" ", "")
    return any(mark in squeezed for mark in _RULE_MARKS)


def _is_drawn(data: Lines, letters: str, signs: str) -> bool:
    """A row has symbols and no words. The grid's reader names any symbol that it does not know."""
    if "=" in data.layout:
        return False
    has_other_letters = bool(letters.strip("qxo"))
    if has_other_letters:
        stand_alone = len(letters) == len(data.words)
        if not stand_alone or 2 * len(letters) >= data.count_signs(_ROW_SIGNS):
            return False
    # "--- 3 ---" is a title.
    if data.per_line == 1 and any(f"{sign}{sign} 0 " in data.layout for sign in "-*#~<>"):
        return False
    # "1 3 0 2 x" is a damaged list.
    has_list = max(map(size_of, data.tokens)) >= _LEAST_LIST and data.values.max() > 1
    return not (has_list and letters and "." not in signs)
