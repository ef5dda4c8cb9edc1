"""Run all the algorithms on one board, and set their results side by side."""

import html
import time
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from nqueens.base.arguments import integer
from nqueens.base.limits import MOST_TRIALS
from nqueens.search.constraints import csp
from nqueens.search.core import Algorithm
from nqueens.search.evolution import genetic
from nqueens.search.local import hill_climbing, min_conflicts, simulated_annealing
from nqueens.search.systematic import backtracking, breadth_first, depth_first

#: Each algorithm as it comes, and the textbook's variants. A new one goes last, so that rows keep
#: their places.
_CONTESTANTS: list[tuple[Algorithm[...], dict[str, Any]]] = [
    (breadth_first, {}),
    (depth_first, {}),
    (backtracking, {}),
    (csp, {}),
    (min_conflicts, {}),
    (hill_climbing, {}),
    (hill_climbing, {"sideways": 100}),
    (hill_climbing, {"restarts": 100}),
    (genetic, {}),
    (simulated_annealing, {}),
]
HEADINGS = ("algorithm", "trials", "solved", "mean steps", "mean ms")


class Row(NamedTuple):
    """One algorithm's share of trials solved, and its mean steps and seconds."""

    algorithm: str
    trials: int
    solved: float
    steps: float
    seconds: float

    def cells(self) -> tuple[str, ...]:
        figures = f"{self.solved:.0%}", f"{self.steps:,.1f}", f"{1000 * self.seconds:.2f}"
        return self.algorithm, str(self.trials), *figures


class Comparison(tuple[Row, ...]):
    """Named tuples of ``algorithm``, ``trials``, ``solved``, ``steps`` and ``seconds``.

    ``str()`` gives the table as text, and Jupyter shows it.
    """

    def __repr__(self) -> str:
        return "\n".join(map(as_line, [HEADINGS, *(row.cells() for row in self)]))

    def _repr_html_(self) -> str:
        head = _html_row("th", HEADINGS)
        body = "".join(_html_row("td", row.cells()) for row in self)
        return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"


def _html_row(tag: str, cells: Iterable[str]) -> str:
    tagged = "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells)
    return f"<tr>{tagged}</tr>"


def compare(n: int, *, trials: int = 20, seed: int = 0, max_steps: int | None = None) -> Comparison:
    """Run every algorithm on the n x n board: the table that ``nqueens search compare`` prints.

    Args:
        trials: How many seeds each random algorithm gets. The others run once.
        seed: The first of those seeds.
        max_steps: Stop each run after so many steps. By default each algorithm has its own limit.

    >>> row = compare(6, trials=3)[2]
    >>> row.algorithm, row.solved, row.steps
    ('backtracking', 1.0, 171.0)
    """
    return Comparison(row for row, _ in contest(n, trials, seed, max_steps))


def as_line(cells: Iterable[str]) -> str:
    return "{:<29}{:>7}{:>8}{:>13}{:>11}".format(*cells)


def contest(n: int, trials: int, seed: int, max_steps: int | None) -> Iterator[tuple[Row, bool]]:
    """Each row as it is done, and whether a run met its limit. Bad input is refused at once."""
    seed = integer("seed", seed)
    seeds = range(seed, seed + integer("trials", trials, least=1, most=MOST_TRIALS))
    csp.steps(n, max_steps=max_steps)  # It has the lowest limit on n.
    return (_score(*contestant, n, seeds, max_steps) for contestant in _CONTESTANTS)


def _score(
    algorithm: Algorithm[...], options: dict[str, Any], n: int, seeds: range, max_steps: int | None
) -> tuple[Row, bool]:
    if "seed" in algorithm.__signature__.parameters:
        trials = len(seeds)
        each_trial: Iterable[dict[str, Any]] = (options | {"seed": seed} for seed in seeds)
    else:
        trials = 1
        each_trial = [options]

    solved = 0
    steps = 0
    met_limit = False
    began = time.perf_counter()
    for trial_options in each_trial:
        run = algorithm.steps(n, max_steps=max_steps, **trial_options)
        result = run.result()
        steps += result.steps
        if result.solved:
            solved += 1
        if result.reason == "step limit":
            met_limit = True
    seconds = time.perf_counter() - began

    flags = "".join(f" --{key} {value}" for key, value in options.items())
    label = run.name.replace("_", "-") + flags
    return Row(label, trials, solved / trials, steps / trials, seconds / trials), met_limit
