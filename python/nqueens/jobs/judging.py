"""The last step of every job that has a checkpoint: add up its records, and judge the total.

By then each file has been checked against its problem. This weighs the audits among the files, and
holds the total to what is known of it.
"""

from collections import Counter
from typing import Any, NamedTuple

from nqueens import published
from nqueens.boards.problem import Problem
from nqueens.jobs import second_count
from nqueens.jobs.comparison import Comparison
from nqueens.jobs.job import Job
from nqueens.jobs.outcome import Mismatch, Outcome
from nqueens.jobs.plausibility import Verdict, verdict_on
from nqueens.jobs.records import Records
from nqueens.runner.checkpoint.coverage import covered_units
from nqueens.runner.checkpoint.file_format import describe_problem
from nqueens.runner.scheme import Piece


class Audited(NamedTuple):
    """What the audits of some counts have found."""

    #: The units that any audit has confirmed, and those that each route has.
    units: int
    units_by_route: dict[str, int]
    mismatches: list[Mismatch]


def judge(job: Job, counts: dict[Problem, Records], audited: Audited | None = None) -> Outcome:
    """``counts`` has the records for each of the job's problems. With gaps, there is no total."""
    mismatches = (audited or weigh_audits(list(counts.values()))).mismatches
    problem = job.describe(records.problem for records in counts.values())
    if any(records.gaps for records in counts.values()):
        return Outcome(problem, None, mismatches=mismatches)
    try:
        totals = {each: records.count() for each, records in counts.items()}
        total = job.total(totals)
    except ArithmeticError as error:
        return Outcome(problem, None, faults=[str(error)], mismatches=mismatches)
    verdict = _verdict_on_job(job, totals, total)
    passed = ["every unit is counted once, and repeated units agree", *verdict.passed]
    return Outcome(problem, total, passed, verdict.faults, verdict.warnings, mismatches)


def weigh_audits(counts: list[Records]) -> Audited:
    units = 0
    units_by_route: Counter[str] = Counter()
    mismatches: set[Mismatch] = set()
    for records in counts:
        confirmed: dict[str, list[Piece]] = {}
        for file in records.audits:
            for check in Comparison(records).add(file.pieces):
                if check.mismatch:
                    mismatches.add(check.mismatch)
                    continue
                for piece in check.again:
                    if second_count.is_independent(
                        records.scheme, file.audit, piece, check.records
                    ):
                        route = second_count.route_of(file.audit, piece.maker)
                        confirmed.setdefault(route, []).append(piece)
        units += covered_units(piece for pieces in confirmed.values() for piece in pieces)
        for route, pieces in confirmed.items():
            units_by_route[route] += covered_units(pieces)
    return Audited(units, dict(units_by_route), sorted(mismatches))


def _verdict_on_job(job: Job, totals: dict[Problem, Any], total: Any) -> Verdict:
    kind = job.name.get("job")
    if kind is None:
        [problem] = totals
        return verdict_on(problem, total)
    verdict = Verdict([], [], [])
    for problem, count in totals.items():
        verdict.add(verdict_on(problem, count), f"for {describe_problem(problem.describe())}, ")
    verdict.passed.clear()  # A job's report names only what its results passed.
    if kind == "oeis":
        verdict.add(_verdict_on_terms(job.name["sequence"], total))
    elif total:
        row = next(iter(total.values()))  # They are known to add up to the same.
        verdict.add(verdict_on(Problem.from_description(job.name), sum(row)), "for each row, ")
    return verdict


def _verdict_on_terms(sequence: str, terms: dict[int, int]) -> Verdict:
    known = {index: term for index, term in published.terms_of(sequence).items() if index in terms}
    wrong = [index for index, term in known.items() if term != terms[index]]
    verdict = Verdict([], [], [])
    if wrong:
        verdict.faults.append(f"the terms {wrong} differ from those of {sequence}")
    elif known:
        verdict.passed.append(f"the terms equal the {len(known):,} of them that {sequence} lists")
    return verdict
