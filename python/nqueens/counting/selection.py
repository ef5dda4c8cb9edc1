"""Choose a problem's row in the table of methods, and make its scheme."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from nqueens.base import machine
from nqueens.base.arguments import brief, choice, clash, size_in_bytes
from nqueens.boards.problem import SYMMETRIES, Problem
from nqueens.counting import methods
from nqueens.counting.methods import Row
from nqueens.counting.schemes.formula import FormulaScheme, known_count
from nqueens.errors import CheckpointError, InputError
from nqueens.runner.run import Options
from nqueens.runner.scheme import Scheme, Shard

if TYPE_CHECKING:
    from nqueens.runner.checkpoint.file_format import Header


def select(problem: Problem, options: Options) -> tuple[Problem, Scheme]:
    """The problem with a method in place of "auto", and its scheme.

    Both are the checkpoint's, if that holds this problem. The runner refuses any other file.
    """
    rows = rows_for(problem)
    if options.checkpoint is not None:
        from nqueens.runner.checkpoint.file_format import peek_header

        if header := peek_header(options.checkpoint):
            begun = problem._replace(method=header["problem"].get("method"))
            if problem.method in ("auto", begun.method) and header["problem"] == begun.describe():
                return begun, recorded_scheme(begun, header, os.fspath(options.checkpoint))
    if len(rows) > 1:
        firsts: dict[str, Row] = {}
        for row in rows:
            firsts.setdefault(row.method, row)
        rows = list(firsts.values())
        rows = [row for row in rows if row.preferred(problem)] or rows[-1:]
    return _first_that_fits(problem, rows, options.memory)


def recorded_scheme(problem: Problem, header: Header, file: str) -> Scheme:
    """The scheme that a checkpoint of this problem names."""
    from nqueens.runner.checkpoint.file_format import make_header, same_count

    numbering = {key: value for key, value in header.items() if key != "audit"}
    with suppress(InputError):
        for scheme in schemes_of(problem):
            ours = make_header(problem.describe(), scheme, Shard(*header["shard"]))
            if same_count(numbering, ours):
                return scheme
    raise CheckpointError(
        f"{file} has work units that this nqueens does not know "
        f"({brief(header['scheme'])}, method={problem.method}); it may need a newer one"
    )


def schemes_of(problem: Problem) -> Iterator[Scheme]:
    """Every numbering that the problem's method has had. A new count takes the first."""
    return (scheme for row in rows_for(problem) for scheme in _make(row, problem))


def _make(row: Row, problem: Problem) -> Iterator[Scheme]:
    """A row's scheme. A flat board's classes have one for each numbering of their other terms."""
    if (known := known_count(problem)) is not None:
        yield FormulaScheme(known)
    elif problem.torus or not problem.unique:
        yield row.make(problem)
    else:
        from nqueens.counting.schemes.sums import classes_scheme

        turned = (schemes_of(Problem(problem.n, "auto", symmetry=turn)) for turn in SYMMETRIES)
        for half, quarter in itertools.product(*turned):
            yield classes_scheme(row.make(problem._replace(unique=False)), half, quarter)


def _first_that_fits(
    problem: Problem, rows: list[Row], memory: int | str | None
) -> tuple[Problem, Scheme]:
    """If one worker fits in none, the nearest, so that the runner's refusal names the least budget
    that would do. Backtracking fits in any, but could take years on a blank board."""
    made = []
    for row in rows:
        made.append((problem._replace(method=row.method), next(_make(row, problem))))
        need = made[-1][1].least_memory
        if machine.has_memory(need) if memory is None else need <= size_in_bytes("memory", memory):
            return made[-1]
    return min(made, key=lambda each: each[1].least_memory)


def rows_for(problem: Problem) -> list[Row]:
    """Those that take the problem, by its method. Refuses a problem that has none."""
    kind, side, method = problem.kind, problem.side, problem.method
    able = [row for row in methods.TABLE if kind in row.takes]
    rows = able if method == "auto" else [row for row in able if row.method == method]
    if not rows:
        raise _wrong_method(problem, able)
    if fitting := [row for row in rows if side in row.takes[kind]]:
        return fitting
    if known_count(problem) is not None:
        return rows
    most = max(row.takes[kind][-1] for row in rows)
    name = "n" if problem.n == side else "columns"
    if any(side in row.takes[kind] for row in able):
        what = "this puzzle" if problem.puzzle else f"{name} = {side}"
        sides = rows[0].takes[kind]
        which = f"up to n = {most}" if isinstance(sides, range) else f"of the sides {sides}"
        raise clash(f"method={problem.method!r}", what, f"it takes boards {which}")
    advice = "" if problem.restrictions or problem.tried else "; `estimate` can approximate it"
    raise InputError(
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
    choice("method", problem.method, methods.NAMES)
    option = f"method={problem.method!r}"
    kinds = {kind for row in methods.TABLE if row.method == problem.method for kind in row.takes}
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
