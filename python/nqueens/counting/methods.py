"""The table of counting methods: which scheme of work units each uses, and for which problems.

A row names the function or class in schemes/ that makes its scheme from a problem. That is never
asked for a count that `known_count` gives, nor for a flat board's classes, which are a sum of three
other counts. It loads on first use, so that a count loads only its own kernels.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from importlib import import_module
from typing import Literal

from nqueens.base import limits
from nqueens.boards.problem import Kind, Problem
from nqueens.runner.scheme import Scheme

_SCHEMES = "nqueens.counting.schemes"


class Row:
    """A method's scheme. ``takes`` has the sides that it can count, for each kind of problem.

    ``preferred`` says whether it is faster for a problem than every row below it. Every machine
    must say the same, so that shards agree.
    """

    def __init__(
        self,
        method: str,
        scheme: str,
        maker: str,
        takes: dict[Kind, Sequence[int]],
        preferred: Callable[[Problem], bool] = lambda problem: problem.puzzle is not None,
    ) -> None:
        self.method = method
        self.scheme = scheme
        self.maker = maker
        self.takes = takes
        self.preferred = preferred
        #: What ``method=`` may call it. The scheme's name asks for just this numbering of units.
        self.names = method, scheme

    @cached_property
    def make(self) -> Callable[[Problem], Scheme]:
        module, name = self.maker.split(".")
        make: Callable[[Problem], Scheme] = getattr(import_module(f"{_SCHEMES}.{module}"), name)
        return make


def _suits_checkerboard(problem: Problem) -> bool:
    if problem.n < 13 or problem.puzzle is None:
        return problem.n >= 13
    from nqueens.counting.costs import checkerboard_is_faster  # It loads NumPy.

    return checkerboard_is_faster(problem.puzzle)


def _suits_cover(problem: Problem) -> bool:
    """With more open rows than a blank torus may have, only a puzzle that is mostly blocked can be
    counted at all, and the exact search prunes those better."""
    placed = len(problem.puzzle.placed) if problem.puzzle else 0
    return problem.n >= 13 and problem.n - placed <= limits.MOST_TORUS_SIDE


def _suits_subsets(problem: Problem) -> bool:
    from nqueens.counting.costs import subsets_are_faster  # It loads NumPy.

    return subsets_are_faster(problem)


def _from(side: int) -> Callable[[Problem], bool]:
    return lambda problem: problem.n >= side


def _up_to(side: int, *kinds: Kind) -> dict[Kind, Sequence[int]]:
    return dict.fromkeys(kinds, range(side + 1))


_WORD = limits.MOST_COUNTED_SIDE
_TURNED = limits.MOST_SYMMETRIC_SIDE
_ALL = limits.MOST_SIDE_WITH_ALL
#: A folded board has one more row and column, for which a larger one leaves no room.
_FOLDED = _WORD - 2
_SMALL_PUZZLES = _up_to(limits.MOST_BACKTRACKED_PUZZLE, "puzzle", "torus puzzle")

#: A new count by a method takes its first row for the problem, and a checkpoint the row that it
#: names. So a better numbering goes above the old one, which stays. Of those first rows, "auto"
#: chooses the first that is preferred and fits in memory. A board on which none is preferred is too
#: small to repay their tables, and gets the last.
TABLE = (
    Row(
        "checkerboard",
        "checkerboard/2",
        "checkerboard.FoldedScheme",
        {"flat": range(2, _FOLDED + 1, 2)},
        _suits_checkerboard,
    ),
    Row(
        "checkerboard",
        "checkerboard/1",
        "checkerboard.checkerboard",
        _up_to(_WORD, "flat", "puzzle"),
        _suits_checkerboard,
    ),
    Row(
        "checkerboard",
        "subsets/1",
        "subsets.subsets",
        _up_to(_ALL, "fewer", "all", "rectangle"),
        _suits_subsets,
    ),
    Row("join", "join/1", "join.JoinScheme", _up_to(_WORD, "flat"), _from(12)),
    Row("cells", "cells/1", "torus.CellsScheme", {"torus": (5, 7, 25, 35)}, _from(35)),
    Row(
        "patterns",
        "patterns/1",
        "torus.PatternsScheme",
        _up_to(limits.MOST_TORUS_SIDE, "torus", "torus classes"),
        lambda problem: problem.n >= 17 or problem.kind == "torus classes",
    ),
    Row(
        "orbits",
        "orbits/1",
        "torus.OrbitsScheme",
        _up_to(_WORD, "torus", "torus classes"),
        lambda _: False,
    ),
    Row(
        "cover",
        "cover/1",
        "torus.cover",
        _up_to(limits.MOST_COVERED_SIDE, "torus puzzle"),
        _suits_cover,
    ),
    Row("backtrack", "backtrack/2", "backtrack.puzzle", _SMALL_PUZZLES),
    Row(
        "backtrack",
        "backtrack/1",
        "backtrack.rows",
        _up_to(_WORD, "flat", "torus", "rectangle") | _SMALL_PUZZLES,
    ),
    Row(
        "backtrack",
        "exact/1",
        "backtrack.exact",
        _up_to(limits.MOST_PUZZLE_SIDE, "puzzle", "torus puzzle"),
    ),
    Row(
        "backtrack",
        "fewer/2",
        "backtrack.fewer_by_orbit",
        _up_to(limits.MOST_SIDE_WITH_FEWER, "fewer", "odd torus fewer"),
        lambda _: True,
    ),
    Row(
        "backtrack",
        "fewer/1",
        "backtrack.fewer",
        _up_to(limits.MOST_SIDE_WITH_FEWER, "fewer", "odd torus fewer", "rectangle")
        | _up_to(_ALL, "all", "odd torus all"),
        lambda _: True,
    ),
    Row("backtrack", "half-turn/1", "backtrack.symmetric", _up_to(_TURNED, "half-turn")),
    Row("backtrack", "quarter-turn/1", "backtrack.symmetric", _up_to(_TURNED, "quarter-turn")),
    Row("backtrack", "tried/1", "tried.TriedScheme", _up_to(limits.MOST_TRIED_SIDE, "tried")),
)


def _older_numberings() -> list[str]:
    """The schemes that have a later version. ``method=`` takes them, for a count's last shards."""
    latest: dict[str, str] = {}
    for row in TABLE:
        latest.setdefault(row.scheme.partition("/")[0], row.scheme)
    return sorted({row.scheme for row in TABLE} - set(latest.values()))


NAMES = ("auto", *sorted({row.method for row in TABLE}))
OLDER_NUMBERINGS = _older_numberings()
#: The same, for type checkers, which cannot read a table. A test holds the two together.
Name = Literal[
    "auto",
    "backtrack",
    "cells",
    "checkerboard",
    "cover",
    "join",
    "orbits",
    "patterns",
    "backtrack/1",
    "checkerboard/1",
    "fewer/1",
]
