"""Find the solutions that another solver's output lacks."""

from typing import Any, NamedTuple

import numpy as np

from nqueens.base.words import plural
from nqueens.boards.ordering import sort_keys
from nqueens.boards.problem import Problem
from nqueens.boards.squares import Integers
from nqueens.counting.costs import seconds_to_count
from nqueens.counting.count import count
from nqueens.counting.schemes.formula import known_count
from nqueens.counting.selection import rows_for
from nqueens.errors import InputError
from nqueens.jobs.plausibility import published_count
from nqueens.listing.solutions import iter_solutions

#: Up to this side, a count of the torus's classes that is not published takes only seconds.
_MOST_COUNTED = 25
#: Any other count is started only if its forecast is so many seconds, which may be ten times low.
_MOST_SECONDS = 5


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
    if _is_quick_to_count(problem):
        return count(problem.puzzle or problem.n, **_options(problem))
    what = "classes" if problem.unique else "solutions"
    board = f"n = {problem.n}"
    if problem.columns is not None:
        board = f"a board of {problem.n} x {problem.columns}"
    if problem.puzzle is not None:
        board += " with this puzzle"
    if problem.queens is not None:
        board += f" and {plural(problem.wanted[0], 'queen')}"
    raise InputError(
        f"--all needs the number of {what}, which is not known for {board}, "
        "and could take long to count; leave it out to check just the given boards"
    )


def _is_quick_to_count(problem: Problem) -> bool:
    if known_count(problem) is not None:
        return True
    if not problem.restrictions:
        return problem.n <= _MOST_COUNTED
    rows_for(problem)  # It refuses what no method can count, and states the limit.
    return seconds_to_count(problem) < _MOST_SECONDS


def _first_missing(distinct: Integers, problem: Problem, most: int) -> list[list[int]]:
    """Among the first ``len(distinct) + most`` solutions, at least ``most`` must be missing."""
    held = keys_of(distinct, problem)
    missing: list[list[int]] = []
    board = problem.puzzle or problem.n
    for batch in iter_solutions(board, **_options(problem), limit=len(distinct) + most):
        wanted = keys_of(batch.astype(np.int64), problem)
        is_held = np.searchsorted(held, wanted, "right") > np.searchsorted(held, wanted, "left")
        missing += batch[~is_held][:most].tolist()
        if len(missing) >= most:
            break
    return missing[:most]
