"""Find the solutions that another solver's output lacks."""

from typing import Any, NamedTuple

import numpy as np

from nqueens.base.theory import has_torus_solution
from nqueens.boards.ordering import sort_keys
from nqueens.boards.problem import Problem
from nqueens.boards.squares import Integers
from nqueens.counting.count import count
from nqueens.errors import InputError
from nqueens.jobs.plausibility import published_count
from nqueens.listing.solutions import iter_solutions

#: Up to this side, a count of the torus's classes that is not published takes only seconds.
_MOST_COUNTED = 25


class Missing(NamedTuple):
    #: How many solutions there are, or classes of them, and how many of those are missing.
    total: int
    absent: int
    #: The first that are missing, counted from 0.
    examples: list[list[int]]


def keys_of(boards: Integers, problem: Problem) -> Any:
    """A value for each of a problem's solutions, which sorts as they do."""
    _, width = problem.shape
    return sort_keys(boards + 1 if problem.has_gaps else boards, width)


def find_missing(distinct: Integers, problem: Problem, most_examples: int) -> Missing:
    """Compare distinct solutions in order, or the first boards of classes, with all there are."""
    total = _total(problem)
    absent = total - len(distinct)
    examples = _first_missing(distinct, problem, most_examples) if absent > 0 else []
    return Missing(total, absent, examples)


def _options(problem: Problem) -> dict[str, Any]:
    return {
        "torus": problem.torus,
        "unique": problem.unique,
        "queens": problem.queens,
        "columns": problem.columns,
    }


def _total(problem: Problem) -> int:
    """The published count if it is confirmed, and otherwise our own."""
    published = published_count(problem)
    if published:
        term, _, is_confirmed = published
        if is_confirmed:
            return term
    n = problem.n
    is_surely_zero = problem.torus and not has_torus_solution(n)
    if n <= _MOST_COUNTED or problem.restrictions or is_surely_zero:
        return count(n, **_options(problem))
    what = "classes" if problem.unique else "solutions"
    raise InputError(f"--all needs the number of {what}, which is not known for n = {n}")


def _first_missing(distinct: Integers, problem: Problem, most: int) -> list[list[int]]:
    """Among the first ``len(distinct) + most`` solutions, at least ``most`` must be missing."""
    held = keys_of(distinct, problem)
    missing: list[list[int]] = []
    for batch in iter_solutions(problem.n, **_options(problem), limit=len(distinct) + most):
        wanted = keys_of(batch.astype(np.int64), problem)
        is_held = np.searchsorted(held, wanted, "right") > np.searchsorted(held, wanted, "left")
        missing += batch[~is_held][:most].tolist()
        if len(missing) >= most:
            break
    return missing[:most]
