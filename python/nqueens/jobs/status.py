"""The public ``status`` and ``merge``: how far a job has come, and the evidence for its total."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nqueens.base.words import duration, percent, plural
from nqueens.jobs import saved, second
from nqueens.jobs.job import weight
from nqueens.jobs.plausibility import Verdict, judge_job
from nqueens.jobs.records import Checkpoints, as_ranges, refuse_gaps
from nqueens.jobs.records import merge as merge_count
from nqueens.jobs.second import Mismatch
from nqueens.jobs.totals import Total, doubts_in_words, total_as_fields, total_as_text
from nqueens.runner.checkpoint.file_format import describe_problem
from nqueens.runner.scheme import Maker, Piece, Scheme, size

#: The cost of many spans is scaled up from about so many.
_SAMPLED_SPANS = 4000
_AUDITS = {"audit": "audit by the second algorithm", "recount": "recount"}


@dataclass(frozen=True)
class Progress:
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
        spent, left = self.cpu_seconds, self.cpu_seconds_left
        yield f"done: {percent(self.share)} ({self.done_units:,} of {plural(self.units, 'unit')})"
        yield f"CPU time spent: {'not recorded' if spent is None else duration(spent)}"
        if left != 0:
            yield f"CPU time left: {'not known' if left is None else f'about {duration(left)}'}"
        if self.shards > 1:
            missing = ",".join(as_ranges(self.missing_shards)) or "none"
            yield f"missing shards, of {self.shards}: {missing}"
        for maker, units in self.made_by.most_common():
            name = "nqueens {}, {}, {}".format(*maker) if maker else "format 1"
            yield f"{plural(units, 'unit')} by {name}"

    def fields(self) -> dict[str, Any]:
        """As JSON values."""
        return {key: getattr(self, key) for key in ("complete", *Progress.__annotations__)} | {
            "missing_shards": ",".join(as_ranges(self.missing_shards)),
            "made_by": makers_as_fields(self.made_by),
        }


@dataclass(frozen=True)
class Status(Progress):
    """How far a job has come, and the evidence for its total."""

    problem: dict[str, Any]
    scheme: str
    #: None until the job is complete, or if its subtotals cannot be added up.
    total: Total | None
    #: The checks that the total passed, why it cannot be right, and why it might not be.
    passed: list[str]
    faults: list[str]
    warnings: list[str]
    #: The "audit" by the second algorithm and the "recount", if their files were given.
    audits: dict[str, Progress]
    #: The units that any audit has confirmed, and those that each route has.
    confirmed_units: int
    confirmed_by: dict[str, int]
    mismatches: list[Mismatch]
    #: The SHA-256 of each file.
    files: dict[str, str]

    def evidence(self) -> Iterator[str]:
        yield from (f"passed: {check}" for check in self.passed)
        share, units = percent(self.confirmed_units, self.units), plural(self.units, "unit")
        if self.units:
            yield f"confirmed by audits: {share} ({self.confirmed_units:,} of {units})"
        for route, count in self.confirmed_by.items():
            yield f"  {plural(count, 'unit')} by the {route}"
        for name, audit in self.audits.items():
            yield f"{_AUDITS[name]}:"
            yield from (f"  {line}" for line in audit.lines())

    def doubts(self) -> Iterator[str]:
        yield from map(str, self.mismatches)
        yield from doubts_in_words(self.faults, self.warnings)

    def __str__(self) -> str:
        title = describe_problem(self.problem)
        lines = [title.replace("job=", "job: ", 1) if "job" in self.problem else f"count: {title}"]
        lines += self.lines()
        if self.total is not None:
            text = total_as_text(self.total)
            lines.append(f"total: {text}" if isinstance(self.total, int) else f"totals:\n{text}")
        if self.total is not None or self.audits:
            lines += self.evidence()
        return "\n".join([*lines, *self.doubts()])

    def fields(self) -> dict[str, Any]:
        plain = "scheme", "passed", "faults", "warnings", "confirmed_units", "confirmed_by", "files"
        return {
            **self.problem,
            **total_as_fields(self.problem, self.total),
            **super().fields(),
            **{key: getattr(self, key) for key in plain},
            "audits": {name: audit.fields() for name, audit in self.audits.items()},
            "mismatches": [mismatch.fields() for mismatch in self.mismatches],
        }


def status(files: saved.Files) -> Status:
    """How far checkpoints have come, and what their audits confirm. Safe while they are written.

    Args:
        files: The checkpoints of one count and of its audits, or the folders of a job.

    >>> import tempfile, nqueens
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     total = nqueens.count(13, checkpoint=f"{folder}/q13.jsonl")
    ...     print(status(folder))
    count: n=13, method=checkerboard
    done: 100.0% (36 of 36 units)
    ...
    """
    return status_of(saved.load(files))


def merge(files: saved.Files) -> Total:
    """The count, from all its shards. `status` has the evidence for it.

    A job of several counts gives a dictionary: its terms by index, or its squares by row.

    Raises:
        CheckpointError: Units are missing, records disagree, or the files are of different jobs.
        ArithmeticError: The total cannot be right, or an audit among the files found a mismatch.

    >>> import tempfile, nqueens
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     for shard in 1, 2:
    ...         done = nqueens.run_shard(12, (shard, 2), f"{folder}/q12-{shard}.jsonl")
    ...     merge(folder)
    14200
    """
    found = saved.load(files)
    refuse_gaps(list(found.counts.values()))
    state = status_of(found)
    if state.total is None or state.faults or state.mismatches:
        raise ArithmeticError("; ".join([*map(str, state.mismatches), *state.faults]))
    return state.total


def status_of(found: saved.Saved) -> Status:
    counts = list(found.counts.values())
    progress, total, verdict = _progress(counts), None, Verdict([], [], [])
    if progress.complete:
        try:
            totals = {problem: merge_count(count) for problem, count in found.counts.items()}
            total, verdict = judge_job(found.job, totals)
            verdict.passed.insert(0, "every unit is counted once, and repeated units agree")
        except ArithmeticError as error:
            verdict.faults.append(str(error))

    confirmed_units, confirmed_by, mismatches = 0, Counter[str](), set[Mismatch]()
    for count in counts:
        routes, wrong = second.confirmed(count)
        confirmed_units += size(second.union(span for some in routes.values() for span in some))
        confirmed_by.update({route: size(second.union(spans)) for route, spans in routes.items()})
        mismatches |= wrong
    names = sorted({file.header["audit"] for count in counts for file in count.audits})
    return Status(
        **vars(progress),
        **verdict._asdict(),
        problem=found.describe(),
        scheme=", ".join(sorted({count.scheme.name for count in counts})),
        total=total,
        audits={name: _progress(_work_of_audit(counts, name)) for name in names},
        confirmed_units=confirmed_units,
        confirmed_by=dict(confirmed_by),
        mismatches=sorted(mismatches),
        files=found.hashes(),
    )


def _work_of_audit(counts: list[Checkpoints], name: str) -> list[Checkpoints]:
    """An audit's own records, as if it were the count."""
    files = [[file for file in count.audits if file.header["audit"] == name] for count in counts]
    parts = max(file.header["shard"][1] for some in files for file in some)
    return [
        replace(count, pieces={p: file.name for file in some for p in file.pieces}, parts=parts)
        for count, some in zip(counts, files, strict=True)
        if some or name == "audit" or count.scheme.vectorised
    ]


def _progress(counts: list[Checkpoints]) -> Progress:
    missing, spent = set[int](), list[float]()
    units = undone = 0
    whole = share_undone = cost_done = cost_left = 0.0
    for count in counts:
        gaps, timed = count.gaps, [piece for piece in count.pieces if piece.maker]
        own = float(weight(count.problem))
        units, undone, whole = units + count.scheme.units, undone + size(gaps), whole + own
        share_undone += own * (size(gaps) / count.scheme.units)
        done, left = _cost(count.scheme, [piece.span for piece in timed]), _cost(count.scheme, gaps)
        cost_done += own * done / (done + left or 1)
        cost_left += own * left / (done + left or 1)
        missing.update(count.shards_of(gaps))
        spent += (piece.seconds for piece in timed)
    can_forecast = cost_done and not any(count.scheme.sequential for count in counts)
    return Progress(
        units,
        units - undone,
        min(1 - share_undone / whole, 1 - 1e-9) if undone else 1.0,
        sum(spent) if spent else None,
        0.0 if not undone else sum(spent) * cost_left / cost_done if can_forecast else None,
        max((count.parts for count in counts), default=1),
        sorted(missing),
        units_by_maker(piece for count in counts for piece in count.pieces),
    )


def _cost(scheme: Scheme, spans: Sequence[range]) -> float:
    # Costs repeat with powers of two, so the step is odd.
    sample = spans[:: (len(spans) // _SAMPLED_SPANS) | 1]
    return sum(map(scheme.cost, sample)) * (size(spans) / max(size(sample), 1))


def units_by_maker(pieces: Iterable[Piece]) -> Counter[Maker | None]:
    makers = Counter[Maker | None]()
    for piece in pieces:
        makers[piece.maker] += piece.stop - piece.start
    return makers


def makers_as_fields(makers: Counter[Maker | None]) -> list[dict[str, Any]]:
    return [{**(maker.fields() if maker else {}), "units": n} for maker, n in makers.most_common()]
