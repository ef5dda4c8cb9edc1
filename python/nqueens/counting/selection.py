"""Choose a problem's method from the table, and make its scheme."""

from __future__ import annotations

from nqueens import machine
from nqueens.arguments import brief, choice, clash, has_torus_solution, size_in_bytes
from nqueens.counting import methods
from nqueens.counting.methods import Method
from nqueens.counting.problem import Problem
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.limits import MOST_COUNTED_SIDE, MOST_SIDE_WITH_FEWER, MOST_SYMMETRIC_SIDE
from nqueens.runner.run import Options, recorded_problem
from nqueens.runner.scheme import Scheme


def select(problem: Problem, options: Options) -> tuple[Problem, Scheme]:
    """The problem with a method in place of "auto", and its scheme."""
    if problem.method == "auto":
        name = _begun_with(problem, options) or _fastest(problem, options.memory)
        problem = problem._replace(method=name)
    return problem, scheme_of(problem)


def scheme_of(problem: Problem) -> Scheme:
    """The work units, by the method that the problem names. Refuses a board that is too large."""
    method = _named_method(problem)
    if (known := _formula(problem)) is not None:
        return FormulaScheme(known)
    _check_side(problem)
    scheme = method.scheme(problem)
    if problem.unique and not problem.torus:
        from nqueens.counting.schemes.classes import classes_scheme  # It loads a second kernel.

        return classes_scheme(problem.n, scheme)
    return scheme


def _able(problem: Problem) -> list[Method]:
    kind = problem.kind
    return [method for method in methods.METHODS if kind in method.takes]


def _begun_with(problem: Problem, options: Options) -> str | None:
    """The checkpoint's method, if it holds this problem. The runner refuses any other file."""
    if (recorded := recorded_problem(options)) is not None:
        fields = problem.describe()
        for method in _able(problem):
            if recorded == {**fields, "method": method.name}:
                return method.name
    return None


def _fastest(problem: Problem, memory: int | str | None) -> str:
    """The first preferred method of which one worker fits in the budget.

    If none fits, the one that comes nearest, so that the runner's refusal names the least budget
    that would do. Backtracking fits in any, but could take years on a blank board.
    """
    able = _able(problem)
    preferred = [method.name for method in able if method.preferred(problem)]
    if len(preferred) < 2:
        return preferred[0] if preferred else able[-1].name
    needs = {}
    for name in preferred:
        needs[name] = need = scheme_of(problem._replace(method=name)).least_memory
        if machine.has_memory(need) if memory is None else need <= size_in_bytes("memory", memory):
            return name
    return min(preferred, key=needs.__getitem__)


def _named_method(problem: Problem) -> Method:
    """The row that the problem names, or an error that names the option which rules it out."""
    able = _able(problem)
    for method in able:
        if method.name == problem.method:
            return method
    choice("method", problem.method, methods.NAMES)
    option = f"method={problem.method!r}"
    puzzle_methods = [method.name for method in methods.METHODS if "puzzle" in method.takes]
    if problem.special_options == ["a puzzle"] and problem.method in puzzle_methods:
        raise clash(option, "this puzzle", f"it takes flat ones up to n = {MOST_COUNTED_SIDE}")
    if problem.special_options:
        raise clash(option, problem.special_options[0])
    if problem.method in [method.name for method in _able(problem._replace(unique=False))]:
        names = " or ".join(f"method={method.name!r}" for method in able)
        raise clash(option, "unique", f"the torus's classes need {names}")
    raise clash(option, f"torus={problem.torus}")


def _formula(problem: Problem) -> int | None:
    """The count, if it needs no search."""
    n, queens = problem.n, problem.queens
    if queens is None:
        if problem.torus and not has_torus_solution(n):
            return 0
        return 1 if n < 2 and problem.puzzle is None else None
    if queens > n:
        return 0
    if problem.puzzle is not None:
        return None
    if queens < 2:
        return n * n if queens else 1
    # On the smallest tori, one queen attacks every square.
    return 0 if problem.torus and n < 4 else None


def _check_side(problem: Problem) -> None:
    """A puzzle's limit is on its open rows, and so is checked once they are known."""
    if problem.queens is not None:
        most, what, advice = MOST_SIDE_WITH_FEWER, "a count of fewer queens", ""
    elif problem.symmetry:
        most, what, advice = MOST_SYMMETRIC_SIDE, "a symmetric count", ""
    else:
        most, what, advice = MOST_COUNTED_SIDE, "an exact count", "; `estimate` can approximate it"
    if problem.n > most and (problem.puzzle is None or problem.queens is not None):
        raise ValueError(f"n must be at most {most} for {what}, not {brief(problem.n)}{advice}")
