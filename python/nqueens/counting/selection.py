"""Choose a problem's row in the table of methods, and make its scheme."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from nqueens.base import machine
from nqueens.base.arguments import brief, choice, clash, size_in_bytes
from nqueens.boards.problem import SYMMETRIES, Problem
from nqueens.counting import methods
from nqueens.counting.methods import Row
from nqueens.counting.schemes.formula import FormulaScheme, known_count
from nqueens.errors import InputError
from nqueens.runner.run import Options
from nqueens.runner.scheme import Scheme


def select(problem: Problem, options: Options) -> tuple[Problem, Scheme]:
    """For a new count: the problem with a method in place of "auto", and its scheme."""
    rows = rows_for(problem)
    if len(rows) > 1:
        newest: dict[str, Row] = {}
        for row in rows:
            newest.setdefault(row.method, row)
        rows = list(newest.values())
        rows = [row for row in rows if row.preferred(problem)] or rows[-1:]
    return _first_that_fits(problem, rows, options.memory)


def schemes_of(problem: Problem) -> Iterator[Scheme]:
    """Every numbering that the problem's method has had. A new count takes the first."""
    return (scheme for row in rows_for(problem) for scheme in _make(row, problem))


def _make(row: Row, problem: Problem) -> Iterator[Scheme]:
    """A row's scheme. A flat board's classes have one for each numbering of their other terms."""
    if problem.unique and not problem.torus and known_count(problem) is None:
        from nqueens.counting.schemes.sums import classes_scheme

        turned = (schemes_of(Problem(problem.n, "auto", symmetry=turn)) for turn in SYMMETRIES)
        for half, quarter in itertools.product(*turned):
            yield classes_scheme(row.make(problem._replace(unique=False)), half, quarter)
        return
    known = known_count(problem)
    scheme = row.make(problem) if known is None else FormulaScheme(known)
    if problem.queens == "all":
        scheme.digits = len(problem.wanted)
    yield scheme


def _first_that_fits(
    problem: Problem, rows: list[Row], memory: int | str | None
) -> tuple[Problem, Scheme]:
    """If one worker fits in none, the nearest, so that the runner's refusal names the least budget
    that would do. Backtracking fits in any, but could take years on a blank board."""
    made = {}
    for row in rows:
        scheme = next(_make(row, problem))
        if memory is None:
            fits = machine.has_memory(scheme.least_memory)
        else:
            fits = scheme.least_memory <= size_in_bytes("memory", memory)
        if fits:
            return problem._replace(method=row.method), scheme
        made[row.method] = scheme
    method = min(made, key=lambda method: made[method].least_memory)
    return problem._replace(method=method), made[method]


def rows_for(problem: Problem) -> list[Row]:
    """Those that take the problem, by its method. Refuses a problem that has none."""
    kind = problem.kind
    side = problem.side
    able = [row for row in methods.TABLE if kind in row.takes]
    if problem.method == "auto":
        rows = able
    else:
        rows = [row for row in able if problem.method in row.names]
    if not rows:
        raise _wrong_method(problem, able)
    fitting = [row for row in rows if side in row.takes[kind]]
    if fitting:
        return fitting
    if known_count(problem) is not None:
        return rows
    raise _too_large(problem, rows, able)


def _too_large(problem: Problem, rows: list[Row], able: list[Row]) -> InputError:
    """``rows`` are those of its method, and ``able`` all that take its kind of problem."""
    kind = problem.kind
    side = problem.side
    most = max(row.takes[kind][-1] for row in rows)
    name = "n" if problem.n == side else "columns"
    if any(side in row.takes[kind] for row in able):
        what = "this puzzle" if problem.puzzle else f"{name} = {side}"
        sides = rows[0].takes[kind]
        which = f"up to n = {most}" if isinstance(sides, range) else f"of the sides {sides}"
        return clash(f"method={problem.method!r}", what, f"it takes boards {which}")
    advice = "" if problem.restrictions or problem.tried else "; `estimate` can approximate it"
    return InputError(
        f"{name} must be at most {most} for {_in_words(problem)}, not {brief(side)}{advice}"
    )


def _in_words(problem: Problem) -> str:
    if problem.queens is not None:
        return f"a count of {'every number of' if problem.queens == 'all' else 'fewer'} queens"
    if problem.columns is not None:
        return "a count on a rectangle"
    return "a symmetric count" if problem.symmetry else "an exact count"


def _wrong_method(problem: Problem, able: list[Row]) -> InputError:
    """An error that names the option which rules the method out."""
    if problem.method not in methods.OLDER_NUMBERINGS:
        choice("method", problem.method, methods.NAMES)
    option = f"method={problem.method!r}"
    kinds = {kind for row in methods.TABLE if problem.method in row.names for kind in row.takes}
    if problem.kind == "torus puzzle" and "puzzle" in kinds:
        return clash(option, "this puzzle", "it takes only flat ones")
    if problem.kind == "puzzle" and "torus puzzle" in kinds:
        return clash(option, "torus=False")
    if problem.kind.startswith("odd torus") and "fewer" in kinds:
        return clash(option, "a torus of odd side", "its diagonals have no colours")
    if problem.restrictions:
        return clash(option, problem.restrictions[0])
    if kinds == {"torus puzzle"}:
        return clash(option, "a blank board", "it takes puzzles on the torus")
    if problem._replace(unique=False).kind in kinds:
        names = " or ".join(f"method={row.method!r}" for row in able)
        return clash(option, "unique", f"the torus's classes need {names}")
    return clash(option, f"torus={problem.torus}")
