"""The public ``audit``: count recorded units a second time, and compare."""

from __future__ import annotations

import logging
import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nqueens.base.arguments import brief, flag, integer, real
from nqueens.base.words import percent, plural
from nqueens.errors import InputError, InputTypeError
from nqueens.jobs import saved, second
from nqueens.jobs.job import begin_folder, file_for, shares, weight
from nqueens.jobs.records import Checkpoints
from nqueens.jobs.second import Check, Mismatch
from nqueens.jobs.status import makers_as_fields, units_by_maker
from nqueens.runner.checkpoint import file_format
from nqueens.runner.progress import reporter
from nqueens.runner.run import Options, run
from nqueens.runner.scheme import Maker, Piece, Scheme, Shard, size

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from nqueens.runner.progress import Callback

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
    #: Those that it was asked to check, and those that it did.
    records: int
    checked_records: int
    units: int
    checked_units: int
    #: Those in the files, whatever their shard.
    recorded_units: int
    mismatches: list[Mismatch]
    #: How many units each version, instruction set and CPU recomputed.
    made_by: Counter[Maker | None]

    def summary(self) -> str:
        shard = "shard {}/{}: ".format(*self.shard) if self.shard[1] > 1 else ""
        route = "" if self.route == second.ALGORITHM else f"{self.route.replace('kernel ', '')} "
        return (
            f"{shard}recomputed {route}{self.checked_records:,} of "
            f"{plural(self.records, 'record')} "
            f"({self.checked_units:,} of {plural(self.recorded_units, 'recorded unit')}, "
            f"{percent(self.checked_units, self.recorded_units)}): "
            f"{f'{len(self.mismatches):,} wrong' if self.mismatches else 'all agree'}"
        )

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


def audit(
    files: saved.Files,
    *,
    recount: bool = False,
    seconds: float | None = None,
    seed: int = 0,
    units: range | None = None,
    shard: tuple[int, int] = (1, 1),
    workers: int | None = None,
    memory: int | str | None = None,
    progress: bool | Callback = False,
    checkpoint: saved.Path | None = None,
    executor: Executor | None = None,
) -> Audit:
    """Recompute the records in checkpoints by a second algorithm, in a random order.

    A mismatch is logged as a warning as soon as it is found.

    Args:
        files: The checkpoints of one count, or the folder of a job.
        recount: Use the fast kernel, but with other vector instructions than made the records.
        seconds: When to stop. By default that is after a minute, or with ``recount``, ``units`` or
            ``checkpoint``, at the end.
        seed: Chooses the order.
        units: Take only the records that hold any of these units.
        shard: ``(I, K)``, to take only part I of K of the records.
        checkpoint: Keeps the audit's own work, for resuming, and for `status` and `merge`. For a
            job it is a folder, which may be the job's own.
        workers, memory, progress, executor: As in `count`.

    Raises:
        TimeoutError: No record was recomputed in the time.

    >>> import tempfile, nqueens
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     total = nqueens.count(13, checkpoint=f"{folder}/q13.jsonl")
    ...     print(audit(f"{folder}/q13.jsonl"))
    recomputed 36 of 36 records (36 of 36 recorded units, 100.0%): all agree
    """
    options = Options(workers, memory, progress, checkpoint, executor, Shard.of(shard))
    auditor = Auditor(files, flag("recount", recount), units, options.shard)
    auditor.run(options, seconds, seed, lambda wrong: logging.getLogger("nqueens").warning(wrong))
    return auditor.result()


class _TimeUp(Exception):
    pass


class Auditor:
    """An audit in progress. It has a result however its run ends."""

    def __init__(
        self, files: saved.Files, recount: bool, units: range | None, shard: Shard
    ) -> None:
        self._saved, self._shard = saved.load(files), shard
        self._is_sample = not recount and units is None
        counts = list(self._saved.counts.values())
        if units is not None:
            if not isinstance(units, range):
                raise InputTypeError(f"units must be a range, not {brief(units)}")
            if len(counts) != 1:
                raise InputError("each of a job's counts has its own units; give one count's files")
            if not 0 <= units.start < units.stop <= counts[0].scheme.units:
                raise InputError(f"the units must rise from 0 to {counts[0].scheme.units - 1}")
        parts = [found.part(shard, units or range(found.scheme.units)) for found in counts]
        if not (parts := [part for part in parts if part.pieces]):
            chosen = " in that shard or those units" if shard.parts > 1 or units else ""
            raise InputError(f"the checkpoints hold no finished work to audit{chosen}")
        # A recount of a job passes over the counts that have no vector loops, if it has others.
        parts = [part for part in parts if part.scheme.vectorised or not recount] or parts
        self._counts = [each for part in parts for each in second.second_counts(part, recount)]
        self._checks: dict[tuple[str, Piece], Check] = {}

    def run(
        self, options: Options, seconds: float | None, seed: int, tell: Callable[[Mismatch], None]
    ) -> None:
        if seconds is None:
            seconds = SAMPLE_SECONDS if self._is_sample and not options.checkpoint else math.inf
        deadline = time.monotonic() + real("seconds", seconds)
        rng, self._tell = random.Random(integer("seed", seed)), tell
        counts = rng.sample(self._counts, len(self._counts))
        if self._saved.job.name and options.checkpoint is not None:
            begin_folder(self._saved.job, options.checkpoint, options.shard, counts[0][1].audit)
        # What is saved comes first, since the audit may end before a count has had its turn.
        for found, scheme in counts:
            path = self._file_of(found, scheme, options)
            header = file_format.make_header(found.problem.describe(), scheme, options.shard)
            if path and file_format.same_count(file_format.peek_header(path) or {}, header):
                again = {piece.start: piece for piece in file_format.load(path).pieces}
                self._compare(found, again, again)
        with reporter(options.progress) as report:
            callbacks = shares(report, (weight(found.problem) for found, _ in counts))
            for place, (found, scheme) in enumerate(counts):
                path = self._file_of(found, scheme, options)
                own = options._replace(progress=next(callbacks), checkpoint=path)
                turn = time.monotonic() + (deadline - time.monotonic()) / (len(counts) - place)
                with suppress(_TimeUp):
                    self._run_one(found, scheme, own, (turn, deadline), rng)
                if time.monotonic() > deadline:
                    break
        if not self._checks:
            raise TimeoutError(f"no record was recomputed within {seconds:g} s; allow more time")

    def _file_of(self, found: Checkpoints, scheme: Scheme, options: Options) -> saved.Path | None:
        if options.checkpoint is None or not self._saved.job.name:
            return options.checkpoint
        return file_for(found.problem, options.checkpoint, options.shard, scheme.audit)

    def _compare(self, found: Checkpoints, again: dict[int, Piece], starts: Iterable[int]) -> None:
        for check in second.compare(found, again, starts):
            is_new = (key := (check.file, check.records[0])) not in self._checks
            self._checks[key] = check
            if is_new and check.mismatch:
                self._tell(check.mismatch)

    def _run_one(
        self,
        found: Checkpoints,
        scheme: Scheme,
        options: Options,
        ends: tuple[float, float],
        rng: random.Random,
    ) -> None:
        """A count's turn ends at the first time if it has checked a record, or else at the last."""
        again, before = dict[int, Piece](), len(self._checks)

        def watch(pieces: list[Piece]) -> None:
            again.update((piece.start, piece) for piece in pieces)
            ended = (each for piece in pieces for each in found.ending_at.get(piece.stop, ()))
            self._compare(found, again, (record.start for record in ended))

        def tick(done: int, total: int) -> None:
            if callable(options.progress):
                options.progress(done, total)
            if done < total and time.monotonic() > ends[len(self._checks) == before]:
                raise _TimeUp

        spans = second.spans_in_sample_order(found, rng)
        try:
            run(scheme, options._replace(progress=tick), found.problem.describe, spans, watch)
        finally:
            self._compare(found, again, again)

    def result(self) -> Audit:
        checked = {(c.file, record) for c in self._checks.values() for record in c.records}
        asked = [piece for found, _ in self._counts for piece in found.pieces]
        every = (piece for found in self._saved.counts.values() for piece in found.pieces)
        again = {(c.file, piece) for c in self._checks.values() for piece in c.again}
        makers = units_by_maker(piece for _, piece in again)
        routes = {second.route_of(self._counts[0][1].audit, maker) for maker in makers}
        return Audit(
            self._saved.describe(),
            self._saved.hashes(),
            self._shard,
            ", ".join(sorted(routes)),
            len(asked),
            len(checked),
            size(asked),
            size(record for _, record in checked),
            size(every),
            sorted(check.mismatch for check in self._checks.values() if check.mismatch),
            makers,
        )
