"""Run an audit: choose the records, count their units again, and compare as they come.

A job has one count or several, and each count is cut into numbered units. A record, which is a
`Piece`, is the saved subtotal of a span of those units.
"""

from __future__ import annotations

import itertools
import math
import os
import random
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from nqueens.base.arguments import brief, integer, real
from nqueens.base.words import percent, plural
from nqueens.errors import InputError, InputTypeError
from nqueens.jobs import saved, second_count
from nqueens.jobs.comparison import Comparison
from nqueens.jobs.job import weight
from nqueens.jobs.outcome import Mismatch
from nqueens.jobs.records import Records
from nqueens.jobs.second_count import SecondCount
from nqueens.jobs.stores import store_for
from nqueens.jobs.work_done import makers_as_fields, units_by_maker
from nqueens.runner.progress import Callback, reporter, shares
from nqueens.runner.run import Options, run
from nqueens.runner.scheme import Maker, Piece, Shard, size

SAMPLE_SECONDS = 60


@dataclass(frozen=True)
class Audit:
    """What one audit found."""

    problem: dict[str, Any]
    #: The SHA-256 of each file that it read.
    files: dict[str, str]
    shard: tuple[int, int]
    #: "second algorithm", or the kernel on an instruction set.
    route: str
    #: The records that it set out to check, and those that it did. A recount leaves out any that
    #: no other vector loops could count.
    records: int
    checked_records: int
    #: The units in each of those two sets of records.
    units: int
    checked_units: int
    #: The units in all the files' records, whatever their shard.
    recorded_units: int
    mismatches: list[Mismatch]
    #: How many units each version, instruction set and CPU recomputed.
    made_by: Counter[Maker | None]

    def summary(self) -> str:
        shard = "shard {}/{}: ".format(*self.shard) if self.shard != Shard() else ""
        # So that it reads "recomputed on avx2 and on avx512".
        route = self.route.replace("kernel ", "").replace(", ", " and ")
        verb = "recomputed" if route == second_count.ALGORITHM else f"recomputed {route}"
        records = f"{self.checked_records:,} of {plural(self.records, 'record')}"
        units = f"{self.checked_units:,} of {plural(self.recorded_units, 'recorded unit')}"
        share = percent(self.checked_units, self.recorded_units)
        verdict = f"{len(self.mismatches):,} wrong" if self.mismatches else "all agree"
        return f"{shard}{verb} {records} ({units}, {share}): {verdict}"

    def __str__(self) -> str:
        return "\n".join([*map(str, self.mismatches), self.summary()])

    def fields(self) -> dict[str, Any]:
        """As JSON values."""
        return {
            **self.problem,
            **{key: value for key, value in vars(self).items() if key != "problem"},
            "mismatches": [mismatch.fields() for mismatch in self.mismatches],
            "made_by": makers_as_fields(self.made_by),
        }


class _TimeUp(Exception):
    pass


class Auditor:
    """An audit in progress. It has a result however its run ends.

    With ``recount`` it runs the same kernel on another instruction set, and otherwise the second
    algorithm.
    """

    def __init__(
        self, files: saved.Files, recount: bool, units: range | None, shard: Shard
    ) -> None:
        self._saved = saved.load(files)
        self._shard = shard
        self._is_sample = not recount and units is None
        chosen = _chosen_records(list(self._saved.counts.values()), shard, units)
        if recount:
            self._second_counts = second_count.by_other_loops(chosen)
        else:
            self._second_counts = second_count.by_second_algorithm(chosen)
        #: "audit" or "recount", as the header of its own checkpoint says.
        self._kind = self._second_counts[0].scheme.audit
        self._comparisons: list[Comparison] = []

    def run(
        self, options: Options, seconds: float | None, seed: int, tell: Callable[[Mismatch], None]
    ) -> None:
        """The job's counts take turns, and share the time.

        Once it is up, only those that have saved work still get a turn, to compare that.
        """
        if seconds is None:
            seconds = SAMPLE_SECONDS if self._is_sample and not options.checkpoint else math.inf
        deadline = time.monotonic() + real("seconds", seconds)
        rng = random.Random(integer("seed", seed))
        counts = rng.sample(self._second_counts, len(self._second_counts))
        store = None
        if options.checkpoint is not None:
            store = store_for(self._saved.job, options.checkpoint)
            store.begin(options.shard, self._kind)
        with reporter(options.progress) as report:
            callbacks = shares(report, [weight(count.records.problem) for count in counts])
            for place, count in enumerate(counts):
                problem = count.records.problem
                path = store.path_of(problem, options.shard, self._kind) if store else None
                is_late = place > 0 and time.monotonic() > deadline
                if is_late and not (path and os.path.exists(path)):
                    continue
                turn = _Turn(count, tell, callbacks[place], deadline, len(counts) - place)
                self._comparisons.append(turn.comparison)
                turn.run(options._replace(checkpoint=path), rng)
        if not any(comparison.checks for comparison in self._comparisons):
            raise TimeoutError(f"no record was recomputed within {seconds:g} s; allow more time")

    def result(self) -> Audit:
        checks = [check for comparison in self._comparisons for check in comparison.checks]
        asked = [piece for count in self._second_counts for piece in count.records.pieces]
        checked: list[Piece] = []
        again: list[Piece] = []
        for comparison in self._comparisons:
            checked += {piece for check in comparison.checks for piece in check.records}
            again += {piece for check in comparison.checks for piece in check.again}
        makers = units_by_maker(again)
        routes = {second_count.route_of(self._kind, maker) for maker in makers}
        return Audit(
            problem=self._saved.describe(),
            files=self._saved.hashes(),
            shard=self._shard,
            route=", ".join(sorted(routes)),
            records=len(asked),
            checked_records=len(checked),
            units=size(asked),
            checked_units=size(checked),
            recorded_units=sum(size(records.pieces) for records in self._saved.counts.values()),
            mismatches=sorted(check.mismatch for check in checks if check.mismatch),
            made_by=makers,
        )


class _Turn:
    """The audit of one count, which has an equal share of the time with those still waiting.

    If it has checked nothing new by the end of its share, it may go on until the deadline.
    """

    def __init__(
        self,
        count: SecondCount,
        tell: Callable[[Mismatch], None],
        report: Callback,
        deadline: float,
        waiting: int,
    ) -> None:
        self.comparison = Comparison(count.records)
        self._count = count
        self._tell = tell
        self._report = report
        self._deadline = deadline
        now = time.monotonic()
        self._end_of_share = now + (deadline - now) / waiting
        #: How many checks the audit's own checkpoint had, once that is known.
        self._saved_checks: int | None = None

    def run(self, options: Options, rng: random.Random) -> None:
        records, scheme = self._count
        spans = _spans_in_sample_order(records, rng)
        own = options._replace(progress=self._tick)
        with suppress(_TimeUp):
            run(scheme, own, records.problem.describe(), spans=spans, watch=self._compare)

    def _compare(self, pieces: list[Piece]) -> None:
        for check in self.comparison.add(pieces):
            if check.mismatch:
                self._tell(check.mismatch)

    def _tick(self, done: int, total: int) -> None:
        """End the turn when its time is up. The runner replays saved work before the first tick."""
        self._report(done, total)
        if self._saved_checks is None:
            self._saved_checks = len(self.comparison.checks)
        has_new_checks = len(self.comparison.checks) > self._saved_checks
        end = self._end_of_share if has_new_checks else self._deadline
        if done < total and time.monotonic() > end:
            raise _TimeUp


def _chosen_records(counts: list[Records], shard: Shard, units: range | None) -> list[Records]:
    """Of each count, only the records that are in the shard and hold any of the units."""
    if units is not None:
        _check_units(units, counts)
    chosen = []
    for records in counts:
        pieces = {
            piece: file
            for piece, file in records.pieces.items()
            if records.scheme.shard_of(piece.start, shard.parts) == shard.number
            if units is None or _holds_any(piece, units)
        }
        if pieces:
            chosen.append(replace(records, pieces=pieces))
    if not chosen:
        where = " in that shard or those units" if shard.parts > 1 or units else ""
        raise InputError(f"the checkpoints hold no finished work to audit{where}")
    return chosen


def _check_units(units: range, counts: list[Records]) -> None:
    if not isinstance(units, range):
        raise InputTypeError(f"units must be a range, not {brief(units)}")
    if len(counts) != 1:
        raise InputError("each of a job's counts has its own units; give one count's files")
    last = counts[0].scheme.units - 1
    if not units or not 0 <= units[0] <= units[-1] <= last or units.step < 0:
        raise InputError(f"the units must rise, and lie between 0 and {last}")


def _holds_any(piece: Piece, units: range) -> bool:
    first = max(piece.start, units.start)
    first += (units.start - first) % units.step
    return first < min(piece.stop, units.stop)


def _spans_in_sample_order(records: Records, rng: random.Random) -> list[range]:
    """The recorded units, cut wherever a record starts or stops.

    Where units are long, short ones tend to come first, so that some end in the time allowed.
    """
    spans = []
    for _, pieces in sorted(records.by_block.items()):
        ends = sorted({end for piece in pieces for end in (piece.start, piece.stop)})
        for start, stop in itertools.pairwise(ends):
            if any(start in piece.span for piece in pieces):
                spans.append(range(start, stop))
    rng.shuffle(spans)
    if records.scheme.long_units:
        spans.sort(key=lambda span: records.scheme.cost(span) * rng.random())
    return spans
