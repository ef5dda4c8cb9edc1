"""Cut a text into lines of tokens that keep their line numbers, for boards and subtotals alike.

A kernel takes the numbers out of each line, and leaves its layout: "Board 12: 1 3 0 2" becomes
"Board 0: 0 0 0 0". Lines with one layout have the same tokens, so they are kept together, with
their numbers as a matrix. ``nqcore/boards/scan.pxi`` lists all the signs in a layout.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np

from nqcore.boards import numbers_and_layouts
from nqueens.base.threads import call
from nqueens.boards.squares import Columns, Integers
from nqueens.errors import InputError

#: What may stand between two numbers of a list.
GAPS = " \t\v,;\"'|"
_RUN = rf"09*+(?>\.?[{GAPS}]++09*+(?![\"']?[ ]?[:=]))*+"
#: The kinds of token: L is a list in brackets or several like it, n some numbers in a row, x a
#: fraction or too large a number, and w a word or a date. Any other sign but a gap is its own kind.
_TOKEN = re.compile(
    rf"""(?P<L>(?P<list>[\[({{][{GAPS}]*+{_RUN}\.?[{GAPS}]*+[\])}}])(?>[{GAPS}]*+(?P=list))*+)
    | (?P<n>{_RUN}) | (?P<x>\x01|[\x031-9]++) | (?P<w>[^\W\d_]++|\x02) | [^{GAPS}]""",
    re.VERBOSE,
)
_LOOKALIKES = {0x2212: "-", 0x2013: "-", 0xA0: " ", 0x202F: " ", 0x3000: " ", 0x200B: ""}
_LOOKALIKES |= dict.fromkeys(map(ord, "\u2018\u2019\u201c\u201d"), '"')
_LOOKALIKES |= {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}  # full-width forms
#: Numbers as programs spell them in lists: np.int64(3), None for an empty row, True and False.
_SPELLED = re.compile(
    r"""(?ix) np\.u?int\d++\((-?\d++)\) | \b(?:none|null)(?=\s*+[,\])])
    | \b(?:true|false)(?>[\s,;]++(?:true|false)\b)++"""
)


class Lines:
    """All the lines that have one layout, or the same part of each."""

    def __init__(self, layout: str, numbers: Integers, values: Columns, sample: str) -> None:
        self.layout, self.numbers, self.values = layout, numbers, values
        self.width = values.shape[1]
        self.sample = sample  # how the first of them starts

    @cached_property
    def tokens(self) -> list[re.Match[str]]:
        return list(_TOKEN.finditer(self.layout))

    @cached_property
    def shape(self) -> str:
        """The kind of each token. All brackets are square here, and = is a colon."""
        kinds = "".join(token.lastgroup or token[0] for token in self.tokens)
        return kinds.translate(str.maketrans("({)}=", "[[]]:"))

    @cached_property
    def words(self) -> list[str]:
        return [token[0] for token in self.tokens if token["w"]]

    def keep(self, *spans: tuple[int, int | None]) -> "Lines":
        """Some stretches of the layout, in order, with their numbers."""
        parts, kept, done, slot = [], np.zeros(self.width, bool), 0, 0
        for start, end in spans:
            parts.append(self.layout[start:end])
            slot, done = slot + self.layout.count("0", done, start), start
            kept[slot : slot + parts[-1].count("0")] = True
        return Lines(" ".join(parts).strip(), self.numbers, self.values[:, kept], self.sample)

    @cached_property
    def widths(self) -> list[int]:
        """The fewest digits that each number was written with."""
        return [len(part) - len(part.lstrip("9")) + 1 for part in self.layout.split("0")[1:]]

    def texts(self) -> Iterator[tuple[int, str]]:
        """Each line's number, and its layout with the numbers put back."""
        first, *rests = (part.lstrip("9") for part in self.layout.split("0"))
        for number, row in zip(self.numbers.tolist(), self.values, strict=True):
            parts = (f"{v:0{w}}{rest}" for v, w, rest in zip(row, self.widths, rests, strict=True))
            yield number, (first + "".join(parts)).replace("\x03", "0")

    def error(self, cause: str) -> InputError:
        return InputError(f"line {self.numbers[0]}: {cause}")


def size_of(token: re.Match[str]) -> int:
    """How many numbers a token has, or each of its lists."""
    return (token["list"] or token[0]).count("0")


def plain(text: str) -> str:
    """The same lines, with one spelling for each sign and number."""
    if any(control in text for control in "\0\1\2\3"):
        raise InputError("line 1: this is not text; save it as plain text or CSV")
    text = text if text.isascii() else text.translate(_LOOKALIKES)
    if holds(text, "np.", "None", "null", "NULL", "alse", "ALSE"):
        text = _SPELLED.sub(_as_digits, text)
    return text.replace("\v", " ").replace("\f", " ")


def holds(text: str, *words: str) -> bool:
    """One letter is far quicker to look for than a word, and a long list has none."""
    return any(word[0] in text and word in text for word in words)


def _as_digits(found: re.Match[str]) -> str:
    word = found[1] or found[0].lower()
    return "-1" if word[0] == "n" else word.replace("true", "1").replace("false", "0")


def tokenise(pieces: Iterable[str]) -> list[Lines]:
    """The lines of a plain text that comes in pieces of whole lines, by their first appearance."""
    found, first_line = dict[bytes, tuple[list[Any], list[Any], str]](), 1
    for piece in filter(None, pieces):
        data = piece.removesuffix("\n").encode(errors="replace") + b"\n"
        values, layouts, runs = call(partial(numbers_and_layouts, data))
        values = values.astype(np.min_scalar_type(-1 - np.abs(values).max(initial=0)))
        places = defaultdict(list)
        for place, layout in enumerate(layouts.split(b"\n")[:-1]):
            places[layout].append(place)
        for layout, some in places.items():
            lines, lengths, firsts, starts = runs[some].T
            sample = data[starts[0] : starts[0] + 200].partition(b"\n")[0].decode(errors="ignore")
            numbers, rows, _ = found.setdefault(layout, ([], [], sample.strip()))
            numbers.append(first_line + ranges(lines, lengths, layout.count(b"\v") + 1))
            counts = lengths * layout.count(b"0")
            taken = values[ranges(firsts, counts)] if some[1:] else values[firsts[0] :][: counts[0]]
            rows.append(taken.reshape(lengths.sum(), -1))
        first_line += data.count(b"\n")
    return [
        Lines(layout.decode(), np.concatenate(numbers), np.concatenate(rows), sample)
        for layout, (numbers, rows, sample) in found.items()
    ]


def ranges(starts: Integers, lengths: Integers, step: int = 1) -> Integers:
    """The ranges that have these starts and lengths, end to end."""
    offsets = np.repeat(starts - step * (lengths.cumsum() - lengths), lengths)
    offsets += np.arange(0, step * len(offsets), step)
    return offsets
