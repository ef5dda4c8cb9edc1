"""How much of a job, or of an audit of it, is done, and how long the rest will take."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from nqueens.base.words import as_ranges, duration, percent, plural
from nqueens.jobs.job import weight
from nqueens.jobs.records import Records
from nqueens.jobs.second_count import can_recount
from nqueens.runner.checkpoint import coverage
from nqueens.runner.scheme import Maker, Piece, Scheme, Shard, size

#: The cost of many spans is scaled up from about so many.
_SAMPLED_SPANS = 4000
#: The most that is shown for work that is not quite done, however little is left.
_NEARLY_ALL = 1 - 1e-9


@dataclass(frozen=True)
class WorkDone:
    """How far a count, or an audit of it, has come."""

    units: int
    done_units: int
    #: Of the units. A job's counts are weighted by a rough guess at their time.
    share: float
    #: Of the records that give their time. Format 1 did not.
    cpu_seconds: float | None
    cpu_seconds_left: float | None
    shards: int
    missing_shards: list[int]
    #: How many units each version, instruction set and CPU made.
    made_by: Counter[Maker | None]

    @property
    def complete(self) -> bool:
        return self.done_units == self.units

    def lines(self) -> Iterator[str]:
        yield f"done: {percent(self.share)} ({self.done_units:,} of {plural(self.units, 'unit')})"
        if self.cpu_seconds is None:
            yield "CPU time spent: not recorded"
        else:
            yield f"CPU time spent: {duration(self.cpu_seconds)}"
        if self.cpu_seconds_left is None:
            yield "CPU time left: not known"
        elif self.cpu_seconds_left:
            yield f"CPU time left: about {duration(self.cpu_seconds_left)}"
        if self.shards > 1:
            missing = ",".join(as_ranges(self.missing_shards)) or "none"
            yield f"missing shards, of {self.shards}: {missing}"
        for maker, units in self.made_by.most_common():
            name = "nqueens {}, {}, {}".format(*maker) if maker else "format 1"
            yield f"{plural(units, 'unit')} by {name}"

    def fields(self) -> dict[str, Any]:
        """As JSON values."""
        return {
            "complete": self.complete,
            "units": self.units,
            "done_units": self.done_units,
            "share": self.share,
            "cpu_seconds": self.cpu_seconds,
            "cpu_seconds_left": self.cpu_seconds_left,
            "shards": self.shards,
            "missing_shards": ",".join(as_ranges(self.missing_shards)),
            "made_by": makers_as_fields(self.made_by),
        }


class _Work(NamedTuple):
    """The part of one count that is to be done: its records so far, its units and its gaps."""

    records: Records
    units: int
    gaps: list[range]


def of_counts(counts: list[Records]) -> WorkDone:
    return _work_done([_Work(records, records.scheme.units, records.gaps) for records in counts])


def of_audit(counts: list[Records], audit: str) -> WorkDone:
    """An audit's own records are taken as if they were the count's."""
    parts = max(file.parts for each in counts for file in each.audits if file.audit == audit)
    works = []
    for records in counts:
        own = Records(records.problem, records.scheme, parts=parts)
        for file in records.audits:
            if file.audit == audit:
                own.pieces.update(dict.fromkeys(file.pieces, file.name))
        blocks = records.scheme.blocks(Shard())
        if audit == "recount":
            blocks = [block for block in blocks if can_recount(records.scheme, block)]
        if blocks:
            works.append(_Work(own, size(blocks), list(coverage.missing(blocks, own.settled))))
    return _work_done(works)


def _work_done(works: list[_Work]) -> WorkDone:
    pieces = [piece for work in works for piece in work.records.pieces]
    times = [piece.seconds for piece in pieces if piece.maker]
    units = sum(work.units for work in works)
    undone = sum(size(work.gaps) for work in works)
    missing_shards = {
        work.records.scheme.shard_of(gap.start, work.records.parts)
        for work in works
        for gap in work.gaps
    }
    return WorkDone(
        units=units,
        done_units=units - undone,
        share=min(_share_done(works), _NEARLY_ALL) if undone else 1.0,
        cpu_seconds=sum(times) if times else None,
        cpu_seconds_left=_seconds_left(works, sum(times)) if undone else 0.0,
        shards=max((work.records.parts for work in works), default=1),
        missing_shards=sorted(missing_shards),
        made_by=units_by_maker(pieces),
    )


def _share_done(works: list[_Work]) -> float:
    whole = 0.0
    undone = 0.0
    for work in works:
        own = float(weight(work.records.problem))
        whole += own
        undone += own * (size(work.gaps) / work.units)
    return 1 - undone / whole


def _seconds_left(works: list[_Work], spent: float) -> float | None:
    """The time spent so far, scaled by the schemes' guesses at the cost of what is left."""
    cost_done = 0.0
    cost_left = 0.0
    for work in works:
        scheme = work.records.scheme
        if scheme.sequential:
            return None  # It ends at its first solution, wherever that is.
        done = _cost(scheme, [piece.span for piece in work.records.pieces if piece.maker])
        left = _cost(scheme, work.gaps)
        scale = weight(work.records.problem) / (done + left or 1)
        cost_done += scale * done
        cost_left += scale * left
    return spent * cost_left / cost_done if cost_done else None


def _cost(scheme: Scheme, spans: Sequence[range]) -> float:
    # Costs repeat with powers of two, so the step is odd.
    sample = spans[:: (len(spans) // _SAMPLED_SPANS) | 1]
    return sum(map(scheme.cost, sample)) * (size(spans) / max(size(sample), 1))


def units_by_maker(pieces: Iterable[Piece]) -> Counter[Maker | None]:
    makers: Counter[Maker | None] = Counter()
    for piece in pieces:
        makers[piece.maker] += piece.stop - piece.start
    return makers


def makers_as_fields(makers: Counter[Maker | None]) -> list[dict[str, Any]]:
    rows = []
    for maker, units in makers.most_common():
        named = maker.fields() if maker else {}
        rows.append({**named, "units": units})
    return rows
