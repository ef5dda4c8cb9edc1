"""Reproduce sequences of the OEIS, with its own offsets.

`published` reads a shipped table, whose terms are the OEIS's (https://oeis.org, CC BY-SA 4.0).
`records` reads the later terms that it has from their authors. `compute` takes nothing from it, and
only judges by it a term that was added up from a checkpoint's records.
"""

from __future__ import annotations

import math
import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from nqueens.base.arguments import brief, integer
from nqueens.base.limits import MOST_COUNTED_SIDE, MOST_SIDE_WITH_ALL
from nqueens.boards.problem import Problem, make_problem
from nqueens.counting.selection import rows_for
from nqueens.errors import InputError, InputTypeError
from nqueens.jobs.finish import finish
from nqueens.jobs.job import Job, Result
from nqueens.published import Record, records_of, terms_of
from nqueens.runner.progress import Callback
from nqueens.runner.run import Options

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = ["Record", "compute", "published", "records", "sequences"]


class _Sequence(NamedTuple):
    offset: int
    title: str
    term: Callable[[int], Result]


def _count(n: int, **problem: Any) -> Result:
    return Result([make_problem(n, **problem)])


def _odd_torus(index: int, unique: bool = False) -> Result:
    return _count(2 * index + 1, torus=True, unique=unique)


def _row_and_place(index: int) -> tuple[int, int]:
    """In a triangle read by rows, where row n has the places 0 to n."""
    row = (math.isqrt(8 * index + 1) - 1) // 2
    return row, index - row * (row + 1) // 2


def _fewer_triangle(index: int) -> Result:
    """Each term in the second half of a row costs about as much as the row, so they share it."""
    n, queens = _row_and_place(index)
    if n < 2 * queens < 2 * n and n <= MOST_SIDE_WITH_ALL:
        problem = make_problem(n, all_queens=True)
        return Result([problem], lambda counts: counts[0][queens])
    return _count(n, queens=queens)


def _nodes_at_depth(index: int) -> Result:
    """The nodes at depth m are the solutions of the first m rows."""
    n, depth = _row_and_place(index)
    return _count(depth, columns=n)


def _nodes(n: int) -> Result:
    integer("n", n, most=MOST_COUNTED_SIDE)
    return Result([make_problem(depth, columns=n) for depth in range(n + 1)])


def _nodes_of_16(depth: int) -> Result:
    return _count(integer("the depth", depth, most=16), columns=16)


def _rectangles(index: int) -> Result:
    last, place = _row_and_place(index - 1)
    return _count(place + 1, columns=last + 1)


def _first_row(index: int) -> Result:
    """A column has as many solutions as its mirror image."""
    from nqueens.boards.puzzle import Puzzle

    last, column = _row_and_place(index - 1)
    n = integer("the row of this term", last + 1, most=MOST_COUNTED_SIDE)
    return Result([make_problem(Puzzle(n, placed=[(0, min(column, last - column))]))])


def _classes_of_size(n: int, size: int) -> Result:
    """No reflection fixes a solution, so a class has 2, 4 or 8 as a quarter turn, only a half
    turn or no turn fixes its boards. The one board of side 1 is counted with the twos."""
    turns = {2: "quarter-turn", 4: "half-turn", 8: None}
    problems = [make_problem(n, symmetry=turns[each]) for each in (size, size // 2) if each > 1]

    def classes(counts: list[int]) -> int:
        fixed, *in_smaller_classes = counts
        boards = fixed - sum(in_smaller_classes)
        return (boards + size - 1) // size

    return Result(problems, classes)


def _sets_of_any_size(n: int) -> Result:
    problem = make_problem(n, all_queens=True)
    return Result([problem], lambda counts: sum(counts[0]))


def _squares_tried(n: int) -> Result:
    return Result([Problem(n, "auto", tried=True)])


def _first_solutions(index: int) -> Result:
    last, row = _row_and_place(index - 1)
    integer("the row of this term", last + 1, most=MOST_COUNTED_SIDE)

    def search(_: object) -> int:
        from nqueens.listing.solutions import solutions

        first = solutions(last + 1, limit=1, workers=1)
        return int(first[0, row]) + 1 if len(first) else 0

    return Result([], search)


def _fewer(offset: int, queens: int, torus: bool = False) -> _Sequence:
    title = f"{queens} queens on the n x n {'torus' if torus else 'board'}"
    return _Sequence(offset, title, partial(_count, queens=queens, torus=torus))


_SEQUENCES = {
    "A000170": _Sequence(0, "solutions", _count),
    "A002562": _Sequence(1, "classes of solutions", partial(_count, unique=True)),
    "A032522": _Sequence(
        1, "solutions fixed by a half turn", partial(_count, symmetry="half-turn")
    ),
    "A033148": _Sequence(
        0, "solutions fixed by a quarter turn", partial(_count, symmetry="quarter-turn")
    ),
    "A051906": _Sequence(1, "solutions on the torus", partial(_count, torus=True)),
    "A007705": _Sequence(0, "solutions on the torus of side 2n + 1", _odd_torus),
    "A053994": _Sequence(
        0, "classes on the torus of side 2n + 1", partial(_odd_torus, unique=True)
    ),
    "A348129": _Sequence(0, "k queens on the n x n board, by rows", _fewer_triangle),
    "A036464": _fewer(1, 2),
    "A047659": _fewer(0, 3),
    "A061994": _fewer(0, 4),
    "A108792": _fewer(5, 5),
    "A176186": _fewer(6, 6),
    "A178721": _fewer(1, 7),
    "A252593": _fewer(1, 8),
    "A348130": _Sequence(0, "n queens on the 2n x 2n board", lambda n: _count(2 * n, queens=n)),
    "A172517": _fewer(1, 2, torus=True),
    "A172518": _fewer(1, 3, torus=True),
    "A172519": _fewer(1, 4, torus=True),
    "A173775": _fewer(1, 5, torus=True),
    "A178722": _fewer(1, 6, torus=True),
    "A141843": _Sequence(1, "each size's first solution, by rows", _first_solutions),
    "A319284": _Sequence(0, "backtracking's nodes at each depth, by rows", _nodes_at_depth),
    "A319283": _Sequence(0, "backtracking's nodes", _nodes),
    "A319236": _Sequence(0, "backtracking's nodes at each depth for 16 queens", _nodes_of_16),
    "A061993": _Sequence(
        0, "7 queens on the 7 x n rectangle", lambda n: _count(7, columns=n, queens=7)
    ),
    "A269133": _Sequence(1, "m queens on the m x n rectangle, by rows", _rectangles),
    "A059963": _Sequence(1, "solutions by the first row's column, by rows", _first_row),
    "A260318": _Sequence(1, "classes of two solutions", partial(_classes_of_size, size=2)),
    "A260319": _Sequence(1, "classes of four solutions", partial(_classes_of_size, size=4)),
    "A260320": _Sequence(1, "classes of eight solutions", partial(_classes_of_size, size=8)),
    "A287227": _Sequence(0, "sets of any number of queens", _sets_of_any_size),
    "A140450": _Sequence(1, "squares that backtracking tries for one solution", _squares_tried),
}


def sequences() -> dict[str, str]:
    """The sequences that can be computed, with a few words on each.

    >>> sequences()["A051906"]
    'solutions on the torus'
    """
    return {name: sequence.title for name, sequence in _SEQUENCES.items()}


def published(name: str) -> dict[int, int]:
    """A sequence's published terms, by index.

    >>> published("A000170")[8]
    92
    """
    return terms_of(full_name(name))


def records(name: str) -> dict[int, Record]:
    """A sequence's announced terms past those of the OEIS, by index.

    >>> {n: len(record.computed_by) for n, record in records("A000170").items()}
    {28: 2, 29: 1}
    """
    return records_of(full_name(name))


def compute(
    name: str,
    index: int,
    *,
    workers: int | None = None,
    memory: int | str | None = None,
    progress: bool | Callback = False,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
) -> int:
    """Compute one term. The options are those of `nqueens.count`, but ``checkpoint`` is a folder.

    >>> compute("A007705", 6)
    4524
    """
    options = Options(workers, memory, progress, checkpoint, executor)
    [term] = finish(job_of(name, [index]), options).trusted_total().values()
    return int(term)


def job_of(name: str, indices: Iterable[int]) -> Job:
    """The counts that some terms need."""
    name = full_name(name)
    results = {}
    if not isinstance(indices, Iterable):
        raise InputTypeError(f"indices must be a sequence of integers, not {brief(indices)}")
    sequence = _SEQUENCES[name]
    # Starting from the last, a term that is past a limit is met at once.
    for given in reversed(indices if isinstance(indices, range) else list(indices)):
        index = integer(f"an index of {name}", given, least=sequence.offset)
        results[index] = sequence.term(index)
        for problem in results[index].problems:
            rows_for(problem)
    return Job({"job": "oeis", "sequence": name}, dict(reversed(results.items())))


def full_name(name: str) -> str:
    """The A-number in full; ``a170`` will do."""
    if not isinstance(name, str):
        raise InputTypeError(f"a sequence's name must be text such as 'A000170', not {brief(name)}")
    match = re.fullmatch(r"[Aa]?0*(\d{1,6})", name.strip())
    full = f"A{match[1]:0>6}" if match else ""
    if full not in _SEQUENCES:
        raise InputError(
            f"{brief(name)} is not one of the known sequences: {', '.join(sorted(_SEQUENCES))}"
        )
    return full
