"""Find the entries in a solver's output. An entry has one prefix and its subtotal."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from nqueens.reading.text.comments import comment_start
from nqueens.reading.text.layouts import FRACTION, Lines, list_count, size_of
from nqueens.reading.text.quoting import quoted
from nqueens.reading.text.sheets import EMPTY_CELL, MISSING_VALUE, SEPARATORS, cells_of, header_of

#: A line that starts with one of these words, among lines that do not, is no subtotal.
_REMARKS = {"total", "sum", "time", "elapsed", "n"}
#: A column whose name has one of these is the subtotal.
_COUNT_NAMES = "count", "total", "sol", "found"
#: A whole number or a fraction, in a layout. A split at these puts them at the odd places.
_NUMBER = re.compile(f"(09*|{FRACTION})")
#: An entry has at least a column and a subtotal.
_LEAST_NUMBERS = 2
#: A missing value is looked for in so many characters.
_MISSING_REACH = 999


class _Kind(NamedTuple):
    """What the entries of one file have in common, whatever their spacing and signs."""

    per_line: int
    words: frozenset[str]


def entries_in(text: list[Lines]) -> list[Lines]:
    """The entries, each as if on a line of its own. All have the same number of whole numbers."""
    uncommented = [lines for lines in text if comment_start(lines) != 0]
    data = [_one_by_one(lines) for lines in uncommented if lines.per_line]
    if not data:
        return []
    entries = _without_remarks(_with_fractions_alike(data))
    if entries:
        _refuse_damaged_rows(uncommented, entries)
    return entries


def _one_by_one(lines: Lines) -> Lines:
    """A line may hold many entries, as a printed dictionary or list does."""
    count = _entries_per_line(lines)
    if count < 2:
        return lines
    # What stands before the first bracket is a label of them all.
    first_bracket = lines.shape.replace("L", "[").find("[")
    start = lines.tokens[first_bracket].start() if first_bracket >= 0 else 0
    rest = lines.keep((start, None))
    size, spare = divmod(rest.per_line, count)
    if spare or size < _LEAST_NUMBERS:
        return lines
    first_layout = "0".join(rest.layout.split("0", size)[:size]) + "0"
    values = rest.values.reshape(-1, size)
    return Lines(first_layout, lines.line_numbers.repeat(count), values, lines.sample)


def _entries_per_line(lines: Lines) -> int:
    """How often a line repeats itself: by its longest lists, or its keys, or else its words."""
    lists = [token for token in lines.tokens if token["L"]]
    if lists:
        longest = max(map(size_of, lists))
        return sum(list_count(token) for token in lists if size_of(token) == longest)
    _, _, inside = lines.shape.partition("[")
    if "{" in lines.layout and "w" not in inside:
        return inside.count(":")
    words = lines.words
    if not words:
        return 1
    times = words.count(words[0])
    return times if words == words[: len(words) // times] * times else 1


def _with_fractions_alike(data: list[Lines]) -> list[Lines]:
    """Where other lines have a fraction, such as a time, 1.0 is no whole number either."""
    splits = [_NUMBER.split(lines.layout) for lines in data]
    # Lines are alike if they have the same words, and as many numbers of either sort.
    keys = [(len(parts), *lines.words) for lines, parts in zip(data, splits, strict=True)]
    fraction_places = defaultdict[tuple[object, ...], set[int]](set)
    for key, parts in zip(keys, splits, strict=True):
        fraction_places[key].update(i for i, part in enumerate(parts) if part == FRACTION)
    return [
        _with_fractions_at(fraction_places[key], lines, parts)
        for key, lines, parts in zip(keys, data, splits, strict=True)
    ]


def _with_fractions_at(places: set[int], lines: Lines, parts: list[str]) -> Lines:
    is_kept = [i not in places for i in range(1, len(parts), 2) if parts[i] != FRACTION]
    dropped = is_kept.count(False)
    # Each must have been written with a point, and they must leave a prefix and a subtotal.
    if not dropped or dropped > lines.sample.count(".") or sum(is_kept) < _LEAST_NUMBERS:
        return lines
    layout = "".join(FRACTION if i in places else part for i, part in enumerate(parts))
    return Lines(layout, lines.line_numbers, lines.values[:, is_kept], lines.sample)


def _without_remarks(data: list[Lines]) -> list[Lines]:
    """The lines of the usual kind are entries. Any other must be a title or a remark."""
    usual = _usual_kind(data)
    usual_lines = [lines for lines in data if _kind_of(lines) == usual]
    first = min(lines.first_line for lines in usual_lines)
    last = max(lines.last_line for lines in usual_lines)

    entries = []
    for lines in data:
        # A # after numbers is a label if the other lines are as long, and otherwise a comment.
        start = None if lines.per_line == usual.per_line else comment_start(lines)
        if start:
            lines = lines.keep((0, start))
        if _is_remark(lines, usual):
            continue
        is_inside = lines.has_line_between(first, last)
        is_like = _resembles_entry(lines, usual, is_inside)
        could_be_entry = is_like or is_inside or first == last or _kind_of(lines) == usual
        if lines.per_line == usual.per_line and could_be_entry:
            entries.append(lines)
            continue
        interrupts = is_inside and lines.shape.startswith(("n", "L", "["))
        if is_like or interrupts:
            cause = f"it has {lines.per_line} whole numbers, and other lines have {usual.per_line}"
            raise lines.error(f"{cause}; mend it, or put # before it")
    return entries


def _kind_of(lines: Lines) -> _Kind:
    return _Kind(lines.per_line, frozenset(lines.words))


def _usual_kind(data: list[Lines]) -> _Kind:
    """The kind of line that has most of the numbers, or of two such the one with fewer words."""
    numbers = Counter[_Kind]()
    for lines in data:
        numbers[_kind_of(lines)] += lines.values.size
    return max(numbers, key=lambda kind: (numbers[kind], -len(kind.words)))


def _is_remark(lines: Lines, usual: _Kind) -> bool:
    starts_as_one = lines.shape.startswith("w") and lines.words[0].lower() in _REMARKS
    is_missing_value = lines.shape.startswith("w/")  # "n/a" is no remark on n.
    return starts_as_one and not is_missing_value and not usual.words.issuperset(lines.words)


def _resembles_entry(lines: Lines, usual: _Kind, is_inside: bool) -> bool:
    """Whether a line starts with as many numbers as an entry has, or has mostly its words."""
    opening_numbers = size_of(lines.tokens[0]) if lines.shape.startswith("n") else 0
    if usual.per_line >= _LEAST_NUMBERS and opening_numbers >= usual.per_line:
        return True
    is_side_or_total = lines.shape == "n" and lines.per_line == 1 and not is_inside
    words = set(lines.words)
    return 2 * len(words & usual.words) >= len(words) and not is_side_or_total


def _refuse_damaged_rows(text: list[Lines], entries: list[Lines]) -> None:
    """A line that has an entry's cells is no title, even if it is the first or the last."""
    typical = max(entries, key=lambda lines: lines.line_count)
    separator = separator_in(typical)
    width = len(cells_of(typical, separator))
    taken = {lines.first_line for lines in entries}
    first_entry = min(taken)
    has_header = False
    for lines in text:
        if lines.first_line in taken or _is_remark(lines, _kind_of(typical)):
            continue
        cells = cells_of(lines, separator)
        has_the_cells = len(cells) == width > 1
        could_lack_a_number = has_the_cells or 0 < lines.per_line < typical.per_line
        is_header = has_the_cells and any(map(names_count, header_of(lines, separator)))
        is_below_header = has_header and lines.first_line < first_entry and not is_header
        is_damaged = has_the_cells and _is_row(cells, separator, is_below_header)
        if is_damaged or (could_lack_a_number and _has_missing_value(lines)):
            cause = "is not a prefix and its subtotal; mend it, or put # before it"
            raise lines.error(f"{quoted(lines.sample)} {cause}")
        has_header |= is_header and all(cell.words for cell in cells)


def separator_in(entry: Lines) -> str:
    """What stands between the cells of a table."""
    separator = max(SEPARATORS + "|", key=entry.layout.count)
    return separator if separator in entry.layout else " "


def names_count(name: str) -> bool:
    """Whether a column with this name holds the subtotals."""
    return any(word in name.lower() for word in _COUNT_NAMES)


def _has_missing_value(lines: Lines) -> bool:
    return bool(MISSING_VALUE.search(lines.layout[:_MISSING_REACH].replace(" ", ",")))


def _is_row(cells: list[Lines], separator: str, is_below_header: bool) -> bool:
    """Whether some cells, as many as an entry has, are a row of the table and not a title."""
    are_numbers = [cell.shape in ("n", "x", "L") for cell in cells]
    if separator == " ":  # A title such as "Week 3 2024" may have as many words by chance.
        numbers = sum(are_numbers)
        starts_as_entry = are_numbers[0] and numbers >= _LEAST_NUMBERS
        return starts_as_entry or (is_below_header and numbers > 0)
    is_rule = not any(cell.shape.strip("-:") for cell in cells)
    if is_below_header and not is_rule:
        return True
    is_padded = any(cell.layout == EMPTY_CELL for cell in cells)
    is_padded_title = is_padded and bool(cells[0].words)
    return any(are_numbers) and not is_padded_title
