"""Reproduce sequences of the OEIS, with its own offsets.

`published` reads a shipped table, whose terms are the OEIS's (https://oeis.org, CC BY-SA 4.0).
`records` reads the later terms that it has from their authors. `compute` never reads it.
"""

import json
import math
import re
from collections.abc import Callable
from functools import cache, partial
from importlib import resources
from typing import Any, NamedTuple

from nqueens.base.arguments import brief, integer
from nqueens.base.limits import MOST_COUNTED_SIDE, MOST_TRIED_SIDE
from nqueens.base.threads import call
from nqueens.boards.problem import make_problem
from nqueens.counting.count import count_problem
from nqueens.counting.schemes.formula import by_queens
from nqueens.errors import InputError, InputTypeError
from nqueens.runner.progress import Callback, reporter
from nqueens.runner.run import Options

__all__ = ["Record", "compute", "published", "records", "sequences"]


class Record(NamedTuple):
    """A term that has been announced, but is not in the OEIS."""

    term: int
    #: Who computed it, and when: one entry for each independent computation.
    computed_by: tuple[str, ...]


class _Sequence(NamedTuple):
    offset: int
    title: str
    term: Callable[[int, Options], int]


def _count(n: int, options: Options, **problem: Any) -> int:
    return count_problem(make_problem(n, **problem), options)


def _odd_torus(index: int, options: Options, unique: bool = False) -> int:
    return _count(2 * index + 1, options, torus=True, unique=unique)


def _row_and_place(index: int) -> tuple[int, int]:
    """In a triangle read by rows, where row n has the places 0 to n."""
    row = (math.isqrt(8 * index + 1) - 1) // 2
    return row, index - row * (row + 1) // 2


def _fewer_triangle(index: int, options: Options) -> int:
    n, queens = _row_and_place(index)
    return _count(n, options, queens=queens)


def _nodes_at_depth(index: int, options: Options) -> int:
    """The nodes at depth m are the solutions of the first m rows."""
    n, depth = _row_and_place(index)
    return _count(depth, options, columns=n)


def _rectangles(index: int, options: Options) -> int:
    last, place = _row_and_place(index - 1)
    return _count(place + 1, options, columns=last + 1)


def _first_row(index: int, options: Options) -> int:
    from nqueens.boards.puzzle import Puzzle

    last, column = _row_and_place(index - 1)
    n = integer("the row of this term", last + 1, most=MOST_COUNTED_SIDE)
    return count_problem(make_problem(Puzzle(n, placed=[(0, column)])), options)


def _classes_of_size(n: int, options: Options, size: int) -> int:
    """No reflection fixes a solution, so a class has 2, 4 or 8 as a quarter turn, only a half
    turn or no turn fixes its boards. The one board of side 1 is counted with the twos."""
    turns = {2: "quarter-turn", 4: "half-turn", 8: None}
    fixed = _count(n, options, symmetry=turns[size])
    if size == 2:
        return -(-fixed // 2)
    return (fixed - _count(n, options, symmetry=turns[size // 2])) // size


def _sets_of_any_size(n: int, options: Options) -> int:
    problem = make_problem(n, all_queens=True)
    return sum(by_queens(problem, count_problem(problem, options)))


def _squares_tried(n: int, options: Options) -> int:
    from nqcore.backtrack import squares_tried

    integer("n", n, most=MOST_TRIED_SIDE)
    with reporter(options.progress) as report:

        def tick(_: object = None) -> None:
            report(0, 1)

        tick()
        tried = call(partial(squares_tried, n), tick)
        report(1, 1)
    return tried


def _first_solutions(index: int, options: Options) -> int:
    from nqueens.enumeration import solutions

    last, row = _row_and_place(index - 1)
    integer("the row of this term", last + 1, most=MOST_COUNTED_SIDE)
    with reporter(options.progress) as report:
        report(0, 1)
        first = solutions(last + 1, limit=1, workers=options.workers)
        report(1, 1)
    return int(first[0, row]) + 1 if len(first) else 0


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
    "A172517": _fewer(1, 2, torus=True),
    "A172518": _fewer(1, 3, torus=True),
    "A172519": _fewer(1, 4, torus=True),
    "A173775": _fewer(1, 5, torus=True),
    "A178722": _fewer(1, 6, torus=True),
    "A141843": _Sequence(1, "each size's first solution, by rows", _first_solutions),
    "A319284": _Sequence(0, "backtracking's nodes at each depth, by rows", _nodes_at_depth),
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
    name = full_name(name)
    return dict(enumerate(table()["terms"][name], start=_SEQUENCES[name].offset))


def records(name: str) -> dict[int, Record]:
    """A sequence's announced terms past those of the OEIS, by index.

    >>> {n: len(record.computed_by) for n, record in records("A000170").items()}
    {28: 2, 29: 1}
    """
    found = table()["records"].get(full_name(name), [])
    return {each["index"]: Record(each["term"], tuple(each["computed_by"])) for each in found}


@cache
def table() -> Any:
    """The shipped table: terms, records, and the times that others have published."""
    return json.loads(resources.files("nqueens").joinpath("published.json").read_bytes())


def compute(
    name: str, index: int, *, workers: int | None = None, progress: bool | Callback = False
) -> int:
    """Compute one term. ``workers`` and ``progress`` are as in `nqueens.count`.

    >>> compute("A007705", 6)
    4524
    """
    name = full_name(name)
    sequence = _SEQUENCES[name]
    index = integer(f"an index of {name}", index, least=sequence.offset)
    return sequence.term(index, Options(workers=workers, progress=progress))


def full_name(name: str) -> str:
    """The A-number in full; ``a170`` will do."""
    if not isinstance(name, str):
        raise InputTypeError(f"a sequence's name must be text such as 'A000170', not {brief(name)}")
    match = re.fullmatch(r"[Aa]?0*(\d{1,6})", name.strip())
    if not match or (full := f"A{match[1]:0>6}") not in _SEQUENCES:
        raise InputError(
            f"{brief(name)} is not one of the known sequences: {', '.join(sorted(_SEQUENCES))}"
        )
    return full
