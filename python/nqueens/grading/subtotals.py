"""Grade another solver's subtotals: those that are wrong, repeated or missing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens.base.arguments import integer
from nqueens.base.text import Source
from nqueens.base.words import plural
from nqueens.boards.ordering import sort_keys
from nqueens.counting.prefix_counts import prefix_counts
from nqueens.errors import InputError
from nqueens.reading.hints import Hints
from nqueens.reading.subtotals.read import Subtotals, read_subtotals

Array = NDArray[Any]

#: How many faults of each kind the text names. JSON names them all.
_NAMED = 50
#: So many lines are worked on at once.
_CHUNK = 1 << 16
#: The bits of an int64 that a key may use.
_KEY_BITS = 63


class Wrong(NamedTuple):
    line: int
    prefix: list[int]
    given: int
    right: int

    def __str__(self) -> str:
        return (
            f"line {self.line}: {_spaced(self.prefix)} should have {self.right}, not {self.given}"
        )

    def fields(self) -> dict[str, Any]:
        counts = {"given": str(self.given), "count": str(self.right)}
        return {"line": self.line, "prefix": self.prefix, **counts}


class Repeated(NamedTuple):
    line: int
    prefix: list[int]
    first_line: int

    def __str__(self) -> str:
        first = "an earlier entry" if self.first_line == self.line else f"line {self.first_line}"
        return f"line {self.line}: {_spaced(self.prefix)} repeats {first}"

    def fields(self) -> dict[str, Any]:
        return {"line": self.line, "prefix": self.prefix, "first": self.first_line}


class Absent(NamedTuple):
    prefix: list[int]
    right: int

    def __str__(self) -> str:
        return f"{_spaced(self.prefix)}, which has {self.right}"

    def fields(self) -> dict[str, Any]:
        return {"prefix": self.prefix, "count": str(self.right)}


def _spaced(prefix: list[int]) -> str:
    return " ".join(map(str, prefix))


class Faults(NamedTuple):
    """How many faults of one kind there are, and the first of them."""

    number: int
    named: Sequence[Wrong | Repeated | Absent]

    def lines(self, kind: str) -> list[str]:
        lines = [f"{self.number:,} {kind}", *(f"  {fault}" for fault in self.named)]
        if self.number > len(self.named):
            lines.append(f"  and {self.number - len(self.named):,} more, which --json names")
        return lines

    def fields(self) -> list[dict[str, Any]]:
        return [fault.fields() for fault in self.named]


class SubtotalsGrade(NamedTuple):
    """The verdict on a table. Its prefixes count from ``base``, as the solver's do."""

    n: int
    torus: bool
    rows: int
    base: int
    line_count: int
    #: What the solver's subtotals add up to, and what they should.
    given_sum: int
    right_sum: int
    wrong: Faults
    repeated: Faults
    #: Those with the most solutions come first. It is None if only the given lines were checked.
    missing: Faults | None

    @property
    def valid(self) -> bool:
        lacks_some = self.missing is not None and self.missing.number > 0
        return not (self.wrong.number or self.repeated.number or lacks_some)

    def __str__(self) -> str:
        whose = "their" if self.missing is None else "the"
        lines = [
            f"{plural(self.line_count, 'subtotal')} of {plural(self.rows, 'row')}, counted from "
            f"{self.base}, add up to {self.given_sum}; {whose} count is {self.right_sum}",
            *self.wrong.lines("wrong"),
            *self.repeated.lines("repeated"),
        ]
        if self.missing is not None:
            lines += self.missing.lines("missing")
        return "\n".join(lines)

    def fields(self) -> dict[str, Any]:
        """The same as JSON values. Counts that could be too large for a float are strings."""
        return {
            "valid": self.valid,
            "n": self.n,
            "torus": self.torus,
            "rows": self.rows,
            "base": self.base,
            "lines": self.line_count,
            "sum": str(self.given_sum),
            "count": str(self.right_sum),
            "wrong": self.wrong.fields(),
            "repeated": self.repeated.fields(),
            "missing": [] if self.missing is None else self.missing.fields(),
        }


class _Answers(NamedTuple):
    """What we count for a solver's table."""

    #: The right subtotal for each of its lines.
    counts: Array
    total: int
    missing: Faults | None


class SubtotalsGrader:
    """Reads and grades subtotals of the n x n board. ``options`` are those of `prefix_counts`.

    Reading is a step of its own, so that its note can be shown before a long count starts.
    """

    def __init__(self, n: int, *, torus: bool = False, **options: Any) -> None:
        self._n = integer("n", n)
        self._torus = torus
        self._options = {"torus": torus, **options}

    def read(self, source: Source, hints: Hints, rows: int | None = None) -> Subtotals:
        """Read a table. If it has several readings, the right subtotals choose among them."""
        return read_subtotals(source, self._n, hints, rows, self._torus, self._count)

    def grade(self, table: Subtotals, *, only_given: bool, name_all: bool) -> SubtotalsGrade:
        """With ``only_given`` no line is missing. Without ``name_all`` few faults are named."""
        most = None if name_all else _NAMED
        repeats, firsts = _repeats(_keys(table.prefixes, self._n))
        if only_given:
            answers = self._answers_for_given(table, repeats)
        else:
            answers = self._answers_for_board(table, most)

        def line(place: int) -> int:
            return int(table.lines[place])

        def prefix(place: int) -> list[int]:
            return [column + table.base for column in table.prefixes[place].tolist()]

        wrong_places = np.flatnonzero(answers.counts != table.counts)
        wrong = [
            Wrong(line(i), prefix(i), int(table.counts[i]), int(answers.counts[i]))
            for i in wrong_places[:most]
        ]
        repeated = [
            Repeated(line(i), prefix(i), line(first))
            for i, first in zip(repeats[:most], firsts[:most], strict=True)
        ]
        return SubtotalsGrade(
            n=self._n,
            torus=self._torus,
            rows=table.prefixes.shape[1],
            base=table.base,
            line_count=len(table.lines),
            given_sum=_exact_sum(table.counts),
            right_sum=answers.total,
            wrong=Faults(len(wrong_places), wrong),
            repeated=Faults(len(repeats), repeated),
            missing=answers.missing,
        )

    def _count(self, prefixes: Array) -> Array:
        _, counts = prefix_counts(self._n, prefixes, **self._options)
        return counts

    def _answers_for_given(self, table: Subtotals, repeats: Array) -> _Answers:
        if not len(table.lines):
            raise InputError("there is no line to check")
        counts = self._count(table.prefixes)
        return _Answers(counts, _exact_sum(counts) - _exact_sum(counts[repeats]), None)

    def _answers_for_board(self, table: Subtotals, most: int | None) -> _Answers:
        """Count every prefix of the board, and look each of the solver's up among them."""
        prefixes, counts = prefix_counts(self._n, rows=table.prefixes.shape[1], **self._options)
        ours = _keys(prefixes, self._n)
        right = np.zeros(len(table.lines), counts.dtype)
        # A solver that prints no subtotal of 0 is taken to leave those prefixes out on purpose.
        is_absent = (counts > 0) | (table.counts == 0).any()
        if len(ours):
            for start in range(0, len(right), _CHUNK):
                some = slice(start, start + _CHUNK)
                theirs = _keys(table.prefixes[some], self._n)
                places = ours.searchsorted(theirs).clip(max=len(ours) - 1)
                is_found = ours[places] == theirs  # One that attacks itself is not, and counts 0.
                right[some] = np.where(is_found, counts[places], 0)
                is_absent[places[is_found]] = False

        absent = np.flatnonzero(is_absent)
        largest_first = absent[np.argsort(-counts[absent], kind="stable")]
        named = [
            Absent((prefixes[place] + table.base).tolist(), int(counts[place]))
            for place in largest_first[:most]
        ]
        return _Answers(right, _exact_sum(counts), Faults(len(absent), named))


def _exact_sum(counts: Array) -> int:
    """Python's integers do not overflow."""
    return sum(sum(counts[i : i + _CHUNK].tolist()) for i in range(0, len(counts), _CHUNK))


def _keys(prefixes: Array, n: int) -> Array:
    """A value for each prefix that sorts as they do: an integer where one has room, for speed."""
    if prefixes.shape[1] * n.bit_length() > _KEY_BITS:
        return sort_keys(prefixes, n)
    keys = np.zeros(len(prefixes), np.int64)
    for column in prefixes.T:
        keys *= n
        keys += column
    return keys


def _repeats(keys: Array) -> tuple[Array, Array]:
    """The places of the keys that were seen before, in order, and where each was first seen."""
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    again = np.flatnonzero(keys[1:] == keys[:-1]) + 1
    again = again[np.argsort(order[again])]
    return order[again], order[keys.searchsorted(keys[again])]
