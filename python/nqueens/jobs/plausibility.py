"""Whether a count can be right, by what is known of it. No count depends on this."""

from typing import NamedTuple

from nqueens import published
from nqueens.boards.problem import Problem

_TURNS = {"half-turn": "A032522", "quarter-turn": "A033148"}
#: By the number of queens.
_FEWER_ON_FLAT = {
    2: "A036464",
    3: "A047659",
    4: "A061994",
    5: "A108792",
    6: "A176186",
    7: "A178721",
    8: "A252593",
}
_FEWER_ON_TORUS = {2: "A172517", 3: "A172518", 4: "A172519", 5: "A173775", 6: "A178722"}


class Verdict(NamedTuple):
    #: Why the total cannot be right, and why it might not be.
    faults: list[str]
    warnings: list[str]
    passed: list[str]

    def add(self, other: "Verdict", label: str = "") -> None:
        for own, more in zip(self, other, strict=True):
            own += (label + each for each in more)


class PublishedCount(NamedTuple):
    term: int
    #: Where it is from, in words.
    source: str
    is_confirmed: bool


class _Entry(NamedTuple):
    sequence: str
    place: int


class _Law(NamedTuple):
    """A count must leave this remainder by this divisor."""

    divisor: int
    remainder: int
    reason: str

    def __str__(self) -> str:
        wanted = f"leave {self.remainder} when divided by" if self.remainder else "be divisible by"
        return f"the total must {wanted} {self.divisor}, because {self.reason}"


def verdict_on(problem: Problem, count: int | list[int]) -> Verdict:
    """With every number of queens, the sum is judged, and then each count as it would be alone."""
    if isinstance(count, int):
        return _verdict_on_one(problem, count)
    verdict = Verdict([], [], [])
    verdict.add(_verdict_on_one(problem, sum(count)), "added up, ")
    for queens, each in enumerate(count):
        is_full = queens == len(count) - 1
        alone = problem._replace(queens=None if is_full else queens)
        verdict.add(_verdict_on_one(alone, each), f"for k = {queens}, ")
    return verdict


def _verdict_on_one(problem: Problem, count: int) -> Verdict:
    verdict = Verdict([], [], [])
    known = published_count(problem)
    if known and known.term == count:
        verdict.passed.append(f"the total equals {known.source}")
    elif known:
        doubts = verdict.faults if known.is_confirmed else verdict.warnings
        doubts.append(f"the total differs from {known.term}, which is {known.source}")
    law = _law(problem)
    if law and count % law.divisor == law.remainder:
        verdict.passed.append(str(law))
    elif law:
        verdict.faults.append(str(law))
    return verdict


def published_count(problem: Problem) -> PublishedCount | None:
    for sequence, place in _entries(problem):
        term = published.terms_of(sequence).get(place)
        if term is not None:
            return PublishedCount(term, f"term {place} of {sequence}", True)
    return _announced_count(problem) if problem.kind == "flat" else None


def _announced_count(problem: Problem) -> PublishedCount | None:
    """A record for the flat board, or the number of classes that follows from it."""
    n = problem.n
    record = published.records_of("A000170").get(n)
    if record is None:
        return None
    term = record.term
    source = f"Q({n}) by {' and '.join(record.computed_by)}"
    if problem.unique:
        half = published.terms_of(_TURNS["half-turn"])[n]
        quarter = published.terms_of(_TURNS["quarter-turn"])[n]
        term = (term + half + 2 * quarter) // 8  # Burnside's lemma
        source = f"derived from {source}"
    if len(record.computed_by) == 1:
        return PublishedCount(term, f"{source}, computed only once", False)
    return PublishedCount(term, source, True)


def _entries(problem: Problem) -> list[_Entry]:
    """The places in the OEIS that could hold its count."""
    n = problem.n
    if problem.tried:
        return [_Entry("A140450", n)]
    if problem.puzzle is not None:
        return _entries_of_puzzle(problem)
    if problem.columns is not None:
        is_listed = problem.queens is None and 0 not in problem.shape
        place = problem.side * (problem.side - 1) // 2 + min(problem.shape)
        return [_Entry("A269133", place)] if is_listed else []
    if problem.queens == "all":
        return [] if problem.torus else [_Entry("A287227", n)]
    if problem.queens is not None:
        return _entries_of_fewer(n, problem.queens, problem.torus)
    if problem.symmetry:
        return [_Entry(_TURNS[problem.symmetry], n)]
    if problem.torus and problem.unique:
        return [_Entry("A053994", n // 2)] if problem.unique is True and n % 2 else []
    if problem.torus:
        return [_Entry("A051906", n)]
    return [_Entry("A002562" if problem.unique else "A000170", n)]


def _entries_of_puzzle(problem: Problem) -> list[_Entry]:
    """Only flat boards with one queen, in the first row, are listed."""
    if problem.torus or problem.queens is not None:
        return []
    match problem.describe()["puzzle"]:
        case {"placed": [[0, column]], **others} if not others:
            return [_Entry("A059963", problem.n * (problem.n - 1) // 2 + column + 1)]
    return []


def _entries_of_fewer(n: int, queens: int, torus: bool) -> list[_Entry]:
    sequences = _FEWER_ON_TORUS if torus else _FEWER_ON_FLAT
    entries = [_Entry(sequences[queens], n)] if queens in sequences else []
    if not torus and queens <= n:
        entries.append(_Entry("A348129", n * (n + 1) // 2 + queens))
    if not torus and 2 * queens == n:
        entries.append(_Entry("A348130", queens))
    return entries


def _law(problem: Problem) -> _Law | None:
    n = problem.n
    if n < 2 or problem.unique:
        return None
    if problem.kind == "torus":
        return _Law(2 * n, 0, "shifting or mirroring a solution's columns always gives another")
    if problem.kind == "flat":
        reason = "solutions come in eights, but for those that a half turn fixes (A032522)"
        return _Law(8, published.terms_of("A032522")[n] % 8, reason)
    return None
