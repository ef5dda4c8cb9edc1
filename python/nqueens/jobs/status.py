"""The public ``status`` and ``merge``: how far a job has come, and the evidence for its total."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from nqueens.base.words import percent, plural
from nqueens.jobs import saved, work_done
from nqueens.jobs.job import Total
from nqueens.jobs.judging import judge, weigh_audits
from nqueens.jobs.outcome import Mismatch, Outcome, total_as_lines
from nqueens.jobs.work_done import WorkDone
from nqueens.runner.checkpoint.file_format import describe_problem

_AUDITS = {"audit": "audit by the second algorithm", "recount": "recount"}


@dataclass(frozen=True)
class Status(WorkDone):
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
    audits: dict[str, WorkDone]
    #: The units that any audit has confirmed, and those that each route has.
    confirmed_units: int
    confirmed_by: dict[str, int]
    mismatches: list[Mismatch]
    #: The SHA-256 of each file.
    files: dict[str, str]

    @property
    def outcome(self) -> Outcome:
        return Outcome(
            self.problem, self.total, self.passed, self.faults, self.warnings, self.mismatches
        )

    def next_shards(self) -> list[int]:
        """The shards to run next: an audit's, if the count's files have nothing to add."""
        if self.audits and (self.complete or not self.done_units):
            unfinished = [each for each in self.audits.values() if each.missing_shards]
            return unfinished[0].missing_shards if unfinished else []
        return self.missing_shards

    def evidence(self) -> Iterator[str]:
        for check in self.passed:
            yield f"passed: {check}"
        if self.units:
            share = percent(self.confirmed_units, self.units)
            units = plural(self.units, "unit")
            yield f"confirmed by audits: {share} ({self.confirmed_units:,} of {units})"
        for route, count in self.confirmed_by.items():
            yield f"  {plural(count, 'unit')} by the {route}"
        for name, audit in self.audits.items():
            yield f"{_AUDITS[name]}:"
            for line in audit.lines():
                yield f"  {line}"

    def __str__(self) -> str:
        title = describe_problem(self.problem)
        lines = [title.replace("job=", "job: ", 1) if "job" in self.problem else f"count: {title}"]
        lines += self.lines()
        if isinstance(self.total, int):
            lines.append(f"total: {self.total}")
        elif self.total is not None:
            lines += ["totals:", total_as_lines(self.total)]
        if self.total is not None or self.audits:
            lines += self.evidence()
        lines += self.outcome.doubts()
        return "\n".join(lines)

    def fields(self) -> dict[str, Any]:
        return {
            **self.outcome.fields(),
            **super().fields(),
            "scheme": self.scheme,
            "passed": self.passed,
            "faults": self.faults,
            "warnings": self.warnings,
            "confirmed_units": self.confirmed_units,
            "confirmed_by": self.confirmed_by,
            "files": self.files,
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
    found.refuse_gaps()
    total: Total = judge(found.job, found.counts).trusted_total()
    return total


def status_of(found: saved.Saved) -> Status:
    counts = list(found.counts.values())
    audited = weigh_audits(counts)
    outcome = judge(found.job, found.counts, audited)
    audits = sorted({file.header["audit"] for records in counts for file in records.audits})
    return Status(
        **vars(work_done.of_counts(counts)),
        problem=outcome.problem,
        scheme=", ".join(sorted({records.scheme.name for records in counts})),
        total=outcome.total,
        passed=list(outcome.passed),
        faults=list(outcome.faults),
        warnings=list(outcome.warnings),
        audits={name: work_done.of_audit(counts, name) for name in audits},
        confirmed_units=audited.units,
        confirmed_by=audited.units_by_route,
        mismatches=audited.mismatches,
        files=found.hashes(),
    )
