"""What a job is: one count, or results such as rows of squares or terms that need several."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from nqueens.boards.problem import Problem
from nqueens.counting.schemes.formula import known_count

#: A count; one for each number of queens; or a job's terms by index, or its squares by row.
Total = int | list[int] | dict[int, int] | dict[int, list[int]]

#: About how many times longer a count takes on a board of the next side.
_GROWTH = 5
#: No count of more rows or queens than this is weighed as any longer.
_MOST_WEIGHED = 64
#: A symmetric count places so many queens at a time.
_QUEENS_AT_A_TIME = {None: 1, "half-turn": 2, "quarter-turn": 4}


class Result(NamedTuple):
    """Some counts, and the function that makes a result from them."""

    problems: list[Problem]
    value: Callable[[list[Any]], Any] = sum


class Job(NamedTuple):
    #: What was asked for, as JSON values.
    name: dict[str, Any]
    #: By row, or by index.
    results: dict[int, Result]
    #: Makes the total from all the results' values. It raises ArithmeticError if they conflict.
    assemble: Callable[[dict[int, Any]], Total] = dict
    #: What its checkpoint is.
    kept_in: Literal["file", "folder"] = "folder"

    @classmethod
    def of(cls, problem: Problem) -> Job:
        """The job of a single count."""
        result = Result([problem], itemgetter(0))
        return cls(problem.describe(), {0: result}, itemgetter(0), "file")

    @property
    def problems(self) -> list[Problem]:
        """Each just once, though several results may need it."""
        needed = (problem for result in self.results.values() for problem in result.problems)
        return list(dict.fromkeys(needed))

    def only(self, key: int) -> Job:
        """The same job, for just one of its results."""
        return self._replace(results={key: self.results[key]})

    def describe(self, counted: Iterable[Problem]) -> dict[str, Any]:
        """Its name. If that has a method, it is the one that "auto" chose for the count."""
        if "method" in self.name:
            [problem] = counted
            return problem.describe()
        return self.name

    def total(self, counts: Mapping[Problem, Any]) -> Total:
        values = {
            key: result.value([counts[problem] for problem in result.problems])
            for key, result in self.results.items()
        }
        return self.assemble(values)


def weight(problem: Problem) -> int:
    """A rough guess at a count's time, beside that of the other counts in its job."""
    if known_count(problem) is not None:
        return 1
    rows = min(problem.side // _QUEENS_AT_A_TIME[problem.symmetry], _MOST_WEIGHED)
    queens = min(problem.wanted[-1], _MOST_WEIGHED)
    return int(min(_GROWTH**rows, problem.side ** (2 * queens)))
