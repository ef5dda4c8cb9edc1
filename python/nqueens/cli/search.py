"""The command search."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

import nqueens
from nqueens.base.words import plural
from nqueens.cli import flags, outputs
from nqueens.cli.exit_status import ExitStatus
from nqueens.cli.outputs import show

if TYPE_CHECKING:
    from nqueens.search import Algorithm, Result, Step

ALGORITHMS = (
    "breadth-first",
    "depth-first",
    "backtracking",
    "csp",
    "min-conflicts",
    "hill-climbing",
    "simulated-annealing",
    "genetic",
)
_DEFAULT_TRIALS = 20


def _switch(name: str, text: str) -> Callable[[Any], Any]:
    return click.option(f"--{name}/--no-{name}", default=None, help=f"csp: {text}")


@click.command()
@click.argument("name", metavar="ALGORITHM")
@click.argument("n", type=int)
@click.option("--max-steps", type=int, help="Stop after so many steps.")
@click.option("--seed", type=int, help="For the random algorithms.")
@click.option("--start", metavar="COLUMNS", help="Their first board, such as 4,0,5,3,1,3.")
@click.option("--trace", is_flag=True, help="Print every step.")
@flags.file_option("--html", writes=[".html", ".htm"], help="Write a page that plays the steps.")
@click.option("--trials", type=int, help=f"compare: seeds to try. [default: {_DEFAULT_TRIALS}]")
@click.option(
    "--space",
    type=click.Choice(["safe", "permutations", "all"]),
    help="breadth-first, depth-first: where a queen may be added.",
)
@_switch("mrv", "take the row with the fewest remaining values.")
@_switch("lcv", "try the least constraining value first.")
@_switch("forward-checking", "remove attacked values.")
@_switch("ac3", "keep the rows arc consistent.")
@click.option("--restart-after", type=int, help="min-conflicts: moves before a restart.")
@click.option("--sideways", type=int, help="hill-climbing: level moves allowed in a row.")
@click.option("--restarts", type=int, help="hill-climbing: restarts allowed.")
@click.option("--temperature", type=float, help="simulated-annealing: that of the first step.")
@click.option("--cooling", type=float, help="simulated-annealing: its factor, for each step.")
@click.option("--coldest", type=float, help="simulated-annealing: where cooling stops.")
@click.option("--population", type=int, help="genetic: boards in a generation.")
@click.option("--selection", type=click.Choice(["tournament", "roulette"]), help="genetic.")
@click.option("--crossover", type=float, help="genetic: its chance, for each child.")
@click.option("--mutation", type=float, help="genetic: its chance, for each child.")
@click.option("--elitism", type=int, help="genetic: best boards that pass on unchanged.")
@flags.json_option
def search(
    name: str, n: int, trace: bool, html: str | None, as_json: bool, **rest: Any
) -> ExitStatus:
    """Run a textbook search, or compare them all.

    \b
    ALGORITHM is breadth-first, depth-first, backtracking, csp,
    min-conflicts, hill-climbing, simulated-annealing, genetic,
    or compare.
    """
    name = name.replace("_", "-")
    options = {key: value for key, value in rest.items() if value is not None}
    if name == "compare":
        given = list(options)
        if trace:
            given.append("trace")
        if html:
            given.append("html")
        _refuse_others(name, given, ["max_steps", "seed", "trials"])
        return _compare(n, as_json, **options)
    if name not in ALGORITHMS:
        raise click.UsageError(f"{name!r} is not one of {', '.join(ALGORITHMS)} or compare")
    _refuse_others(name, list(options), list(_algorithm(name).__signature__.parameters))
    if "start" in options:
        options["start"] = _columns(options["start"])
    flags.refuse_together({"--html -": html == "-", "--trace": trace})
    flags.refuse_together({"--html -": html == "-", "--json": as_json})
    outputs.check_outputs(None, html)
    return _run(name, n, options, trace, html, as_json)


def _columns(text: str) -> list[int]:
    try:
        return [int(word) for word in text.strip("[]()").replace(",", " ").split()]
    except ValueError:
        raise click.UsageError(
            f"--start must list columns, such as 1,3,0,2, not {text!r}"
        ) from None


def _algorithm(name: str) -> Algorithm[...]:
    algorithm: Algorithm[...] = getattr(nqueens.search, name.replace("-", "_"))
    return algorithm


def _refuse_others(name: str, given: list[str], allowed: list[str]) -> None:
    for option in given:
        if option not in allowed:
            raise click.UsageError(f"--{option.replace('_', '-')} cannot be combined with {name}")


def _run(
    name: str, n: int, options: dict[str, Any], trace: bool, html: str | None, as_json: bool
) -> ExitStatus:
    def watch(step: Step) -> None:
        if trace:
            show(as_json, str(step), step._asdict())

    run = _algorithm(name).steps(n, **options)
    if html:
        outputs.write_text(html, run.player(watch).html)
    elif trace:
        for step in outputs.while_read(itertools.chain([run.current], run)):
            watch(step)
    if trace and not html and outputs.is_unread():
        return ExitStatus.YES  # Nobody is left to watch, and the search may never end.
    result = run.result()
    if html != "-":
        _show_result(result, as_json)
    if result.reason == "step limit":
        _say_limit_was_met([name])
    return ExitStatus.YES if result.solved else ExitStatus.NO


def _show_result(result: Result, as_json: bool) -> None:
    board = None if result.board is None else result.board.tolist()
    verdict = "solved" if result.solved else f"not solved ({result.reason})"
    stats = "".join(f", {key} {value:,}" for key, value in result.stats.items())
    lines = [f"{verdict} after {plural(result.steps, 'step')}{stats}"]
    if result.solved:
        lines.append(" ".join(map(str, board)) if board else "[]")
    fields = {key: value for key, value in vars(result).items() if key != "note"}
    show(as_json, "\n".join(lines), {**fields, "board": board})


def _say_limit_was_met(names: list[str]) -> None:
    outputs.say(f"{', '.join(names)} met the step limit; --max-steps raises it")


def _compare(
    n: int,
    as_json: bool,
    trials: int = _DEFAULT_TRIALS,
    seed: int = 0,
    max_steps: int | None = None,
) -> ExitStatus:
    from nqueens.search.comparison import HEADINGS, as_line, contest

    scores = contest(n, trials, seed, max_steps)
    rows = []
    limited = []
    if not as_json:
        click.echo(as_line(HEADINGS))
    for row, met_limit in outputs.while_read(scores):
        rows.append(row._asdict())
        if met_limit:
            limited.append(row.algorithm)
        if not as_json:
            click.echo(as_line(row.cells()))
    if as_json:
        show(True, "", {"n": n, "results": rows})
    if limited:
        _say_limit_was_met(limited)
    return ExitStatus.YES


COMMANDS = (search,)
