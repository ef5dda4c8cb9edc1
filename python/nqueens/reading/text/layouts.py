"""Cut a text into lines of tokens that keep their line numbers, for boards and subtotals alike.

A kernel takes the numbers out of each line, and leaves its layout, where each is a 0. A program
prints few layouts, however many lines it prints. So the lines of one layout are kept together as
one `Lines`, with their numbers as a matrix, and Python looks at each layout only once.

    text     Board 12: [1, 3, 0, 2] in 0.5 s
    values   12, 1, 3, 0, 2
    layout   Board 0: [0, 0, 0, 0] in \\1 s
    shape    wn:Lwxw

The shape has a letter for each token of the layout:

    n   one number, or several in a row
    L   a list of numbers in brackets, or several like it
    x   a fraction, or too large a number
    w   a word, a date or a time

Any other sign stands for itself, except that all brackets are square, = is a colon, and gaps are
left out. ``nqcore/boards/scan.pxi`` says how the kernel makes a layout.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from nqcore.boards import numbers_and_layouts
from nqueens.base.threads import call
from nqueens.boards.squares import Columns, Integers
from nqueens.errors import InputError

# These are the other signs of a layout. Patterns match any whole number as 09*.
#: A whole number of four digits or more.
LONG_NUMBER = "0999"
LEAST_LONG = 1000
FRACTION = "\x01"
#: A date, or a time of day.
MOMENT = "\x02"
#: Each 0 of a number that was too large to take out.
KEPT_ZERO = "\x03"
#: A line end inside a list in brackets, which does not end the layout.
INNER_LINE_END = "\v"

#: What may stand between two numbers of a list.
GAPS = " \t\v,;\"'|"
#: Numbers in a row. They stop before one that is a key, as the 1 is in "0: 3, 1: 5".
_RUN = rf"09*+(?>\.?[{GAPS}]++09*+(?![\"']?[ ]?[:=]))*+"
_TOKEN = re.compile(
    rf"""(?P<L>(?P<list>[\[({{][{GAPS}]*+{_RUN}\.?[{GAPS}]*+[\])}}])(?>[{GAPS}]*+(?P=list))*+)
    | (?P<n>{_RUN})
    | (?P<x>\x01|[\x031-9]++)
    | (?P<w>[^\W\d_]++|\x02)
    | [^{GAPS}]""",
    re.VERBOSE,
)
_SHAPE_SIGNS = str.maketrans("({)}=", "[[]]:")
_SAMPLE_BYTES = 200

Token = re.Match[str]
#: A line's number in the file, and its text.
NumberedText = tuple[int, str]


class Lines:
    """All the lines that have one layout, or the same part of each."""

    def __init__(self, layout: str, line_numbers: Integers, values: Columns, sample: str) -> None:
        self.layout = layout
        self.line_numbers = line_numbers
        #: A row for each line, and a column for each 0 of the layout.
        self.values = values
        #: How many whole numbers each line has.
        self.per_line: int = values.shape[1]
        #: How the first line starts, as it was written.
        self.sample = sample

    @property
    def line_count(self) -> int:
        return len(self.line_numbers)

    @property
    def first_line(self) -> int:
        return int(self.line_numbers[0])

    @property
    def last_line(self) -> int:
        return int(self.line_numbers[-1])

    @cached_property
    def tokens(self) -> list[Token]:
        return list(_TOKEN.finditer(self.layout))

    @cached_property
    def shape(self) -> str:
        kinds = "".join(token.lastgroup or token[0] for token in self.tokens)
        return kinds.translate(_SHAPE_SIGNS)

    @cached_property
    def words(self) -> list[str]:
        return [token[0] for token in self.tokens if token["w"]]

    @cached_property
    def least_digits(self) -> list[int]:
        """The fewest digits that each number was written with, as the 9s after its 0 show."""
        return [len(part) - len(part.lstrip("9")) + 1 for part in self.layout.split("0")[1:]]

    def count_signs(self, signs: str) -> int:
        """How often any of these characters stands in the layout."""
        return sum(map(self.layout.count, signs))

    def has_line_between(self, first: int, last: int) -> bool:
        """Whether one of the lines comes after ``first`` and before ``last``."""
        return bool(((first < self.line_numbers) & (self.line_numbers < last)).any())

    def keep(self, *spans: tuple[int, int | None]) -> "Lines":
        """Some stretches of the layout, in order, with their numbers."""
        parts = []
        is_kept = np.zeros(self.per_line, bool)
        position = 0
        numbers_before = 0
        for start, end in spans:
            numbers_before += self.layout.count("0", position, start)
            position = start
            part = self.layout[start:end]
            parts.append(part)
            is_kept[numbers_before : numbers_before + part.count("0")] = True
        layout = " ".join(parts).strip()
        return Lines(layout, self.line_numbers, self.values[:, is_kept], self.sample)

    def some(self, is_kept: NDArray[np.bool_]) -> "Lines":
        """Those of the lines that a mask chooses, which must be at least one."""
        lines = Lines(self.layout, self.line_numbers[is_kept], self.values[is_kept], self.sample)
        if not is_kept[0]:  # The layout has lost the spacing, the fractions and the dates.
            text = lines.first_text().replace(FRACTION, "...").replace(MOMENT, "...")
            lines.sample = text[:_SAMPLE_BYTES].strip()
        return lines

    def texts(self) -> Iterator[NumberedText]:
        """Each line's number, and its layout with the numbers put back."""
        opening, *gaps = (part.lstrip("9") for part in self.layout.split("0"))
        for line, row in zip(self.line_numbers.tolist(), self.values, strict=True):
            numbers = zip(row, self.least_digits, gaps, strict=True)
            rest = "".join(f"{value:0{digits}}{gap}" for value, digits, gap in numbers)
            yield line, (opening + rest).replace(KEPT_ZERO, "0")

    def first_text(self) -> str:
        _, text = next(self.texts())
        return text

    def error(self, cause: str) -> InputError:
        return InputError(f"line {self.first_line}: {cause}")


def size_of(token: Token) -> int:
    """How many numbers a token has, or each of its lists."""
    return (token["list"] or token[0]).count("0")


def list_count(token: Token) -> int:
    """How many lists a token of numbers has. That of "(0, 0) (0, 0) (0, 0)" has three."""
    return token[0].count("0") // size_of(token)


@dataclass
class _Parts:
    """The lines of one layout, with an array for each piece of the text that has some."""

    sample: str
    line_numbers: list[Integers] = field(default_factory=list)
    values: list[Columns] = field(default_factory=list)


def tokenise(pieces: Iterable[str]) -> list[Lines]:
    """The lines of a plain text that comes in pieces of whole lines, by their first appearance."""
    layouts: dict[bytes, _Parts] = {}
    first_line = 1
    for piece in filter(None, pieces):
        data = piece.removesuffix("\n").encode(errors="replace") + b"\n"
        _add_piece(layouts, data, first_line)
        first_line += data.count(b"\n")
    return [
        Lines(
            layout.decode(),
            np.concatenate(parts.line_numbers),
            np.concatenate(parts.values),
            parts.sample,
        )
        for layout, parts in layouts.items()
    ]


def _add_piece(layouts: dict[bytes, _Parts], data: bytes, first_line: int) -> None:
    """The kernel gives runs, which are lines in a row with one layout. Gather each layout's."""
    values, run_layouts, runs = call(partial(numbers_and_layouts, data))
    narrowest_type = np.min_scalar_type(-1 - np.abs(values).max(initial=0))
    values = values.astype(narrowest_type)
    runs_by_layout = defaultdict(list)
    for run, layout in enumerate(run_layouts.split(b"\n")[:-1]):
        runs_by_layout[layout].append(run)

    for layout, own_runs in runs_by_layout.items():
        run_lines, lengths, first_values, offsets = runs[own_runs].T
        if layout not in layouts:
            layouts[layout] = _Parts(_sample_at(data, offsets[0]))
        height = layout.count(b"\v") + 1
        layouts[layout].line_numbers.append(first_line + ranges(run_lines, lengths, height))
        value_counts = lengths * layout.count(b"0")
        if len(own_runs) == 1:  # A slice needs no index, which for a long list would be large.
            taken = values[first_values[0] :][: value_counts[0]]
        else:
            taken = values[ranges(first_values, value_counts)]
        layouts[layout].values.append(taken.reshape(lengths.sum(), -1))


def _sample_at(data: bytes, offset: int) -> str:
    line, _, _ = data[offset : offset + _SAMPLE_BYTES].partition(b"\n")
    return line.decode(errors="ignore").strip()


def ranges(starts: Integers, lengths: Integers, step: int = 1) -> Integers:
    """The ranges that have these starts and lengths, end to end.

    >>> ranges(np.array([10, 20]), np.array([3, 2])).tolist()
    [10, 11, 12, 20, 21]
    """
    lengths_before = lengths.cumsum() - lengths
    result = np.repeat(starts - step * lengths_before, lengths)
    result += np.arange(0, step * len(result), step)
    return result
