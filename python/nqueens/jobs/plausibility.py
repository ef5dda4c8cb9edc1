"""Whether a total can be right, by what is known of the counts. No count depends on this."""

from typing import Any, NamedTuple

from nqueens import oeis
from nqueens.boards.problem import Problem
from nqueens.counting.schemes.formula import by_queens
from nqueens.jobs.job import Job
from nqueens.runner.checkpoint.file_format import describe_problem

_TURNS = {"half-turn": "A032522", "quarter-turn": "A033148"}
#: By the number of queens, from 2: on the flat board, and on the torus.
_FEWER = (
    ("A036464", "A047659", "A061994", "A108792", "A176186", "A178721", "A252593"),
    ("A172517", "A172518", "A172519", "A173775", "A178722"),
)


class Verdict(NamedTuple):
    #: Why the total cannot be right, and why it might not be.
    faults: list[str]
    warnings: list[str]
    passed: list[str]

    def add(self, other: "Verdict", label: str = "") -> None:
        for own, more in zip(self, other, strict=True):
            own += (label + each for each in more)


def judge_job(job: Job, totals: dict[Problem, int]) -> tuple[Any, Verdict]:
    """A finished job's results, from the totals of its counts, and the verdict on them."""
    if not job.name:
        [(problem, total)] = totals.items()
        value = by_queens(problem, total) if problem.queens == "all" else total
        return value, judge(problem, total)
    values = {
        key: result.value([totals[problem] for problem in result.problems])
        for key, result in job.results.items()
    }
    verdict = Verdict([], [], [])
    for problem, total in totals.items():
        verdict.add(judge(problem, total), f"for {describe_problem(problem.describe())}, ")
    verdict.passed.clear()  # A job's report names only what its results passed.
    if name := job.name.get("sequence"):
        known = {i: term for i, term in oeis.published(name).items() if i in values}
        if wrong := [i for i, term in known.items() if term != values[i]]:
            verdict.faults.append(f"the terms {wrong} differ from those of {name}")
        elif known:
            verdict.passed.append(f"the terms equal the {len(known):,} of them that {name} lists")
    elif len(sums := set(map(sum, values.values()))) > 1:
        verdict.faults.append("the rows do not add up to the same count")
    elif sums:
        verdict.add(judge(Problem.from_description(job.name), sums.pop()), "for each row, ")
    return values, verdict


def judge(problem: Problem, total: int) -> Verdict:
    """With every number of queens, each count is judged as it would be alone, and then the sum."""
    if problem.queens != "all":
        return _judge_one(problem, total)
    counts, verdict = by_queens(problem, total), Verdict([], [], [])
    verdict.add(_judge_one(problem, sum(counts)), "added up, ")
    for k, count in enumerate(counts):
        part = problem._replace(queens=None if k == len(counts) - 1 else k)
        verdict.add(_judge_one(part, count), f"for k = {k}, ")
    return verdict


def _judge_one(problem: Problem, total: int) -> Verdict:
    verdict = Verdict([], [], [])
    if (known := published_count(problem)) is not None:
        term, source, confirmed = known
        if term == total:
            verdict.passed.append(f"the total equals {source}")
        else:
            message = f"the total differs from {term}, which is {source}"
            (verdict.faults if confirmed else verdict.warnings).append(message)
    if (law := _law(problem)) is not None:
        divisor, rest, reason = law
        wanted = f"leave {rest} when divided by" if rest else "be divisible by"
        message = f"the total must {wanted} {divisor}, because {reason}"
        (verdict.faults if (total - rest) % divisor else verdict.passed).append(message)
    return verdict


def published_count(problem: Problem) -> tuple[int, str, bool] | None:
    """A published count, where it is from, and whether it is confirmed."""
    n = problem.n
    for name, index in _entries(problem):
        if (term := oeis.published(name).get(index)) is not None:
            return term, f"term {index} of {name}", True
    if problem.kind != "flat" or (record := oeis.records("A000170").get(n)) is None:
        return None
    term, confirmed = record.term, len(record.computed_by) > 1
    source = f"Q({n}) by {' and '.join(record.computed_by)}"
    if problem.unique:
        half, quarter = (oeis.published(name)[n] for name in _TURNS.values())
        term, source = (term + half + 2 * quarter) // 8, f"derived from {source}"
    return term, source if confirmed else f"{source}, computed only once", confirmed


def _entries(problem: Problem) -> list[tuple[str, int]]:
    """The sequences that could hold its count, and at which index."""
    n, queens, torus = problem.n, problem.queens, problem.torus
    if problem.tried:
        return [("A140450", n)]
    if problem.puzzle is not None:
        match problem.describe()["puzzle"]:
            case {"placed": [[0, column]], **rest} if not (rest or torus or queens is not None):
                return [("A059963", n * (n - 1) // 2 + column + 1)]
        return []
    if problem.columns is not None:
        index = problem.side * (problem.side - 1) // 2 + min(problem.shape)
        return [("A269133", index)] if queens is None and 0 not in problem.shape else []
    if queens == "all":
        return [] if torus else [("A287227", n)]
    if queens is not None:
        columns = [(name, n) for k, name in enumerate(_FEWER[torus], start=2) if k == queens]
        if not torus and queens <= n:
            columns.append(("A348129", n * (n + 1) // 2 + queens))
        if not torus and 2 * queens == n:
            columns.append(("A348130", queens))
        return columns
    if problem.symmetry:
        return [(_TURNS[problem.symmetry], n)]
    if torus and problem.unique:
        return [("A053994", n // 2)] if problem.unique is True and n % 2 else []
    return [("A051906" if torus else "A002562" if problem.unique else "A000170", n)]


def _law(problem: Problem) -> tuple[int, int, str] | None:
    """A divisor, the remainder that the count must leave, and why."""
    n = problem.n
    if n < 2 or problem.unique:
        return None
    if problem.kind == "torus":
        return 2 * n, 0, "shifting or mirroring a solution's columns always gives another"
    if problem.kind == "flat":
        reason = "solutions come in eights, but for those that a half turn fixes (A032522)"
        return 8, oeis.published("A032522")[n] % 8, reason
    return None
