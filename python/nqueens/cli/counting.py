"""The commands count, plan and info.

The statistics and fractions that some of them need are slow to load, and so wait until they run.
"""

from __future__ import annotations

import os
import time
from typing import Any

import click

import nqueens
from nqcore.base import AVAILABLE
from nqueens import __version__
from nqueens.base import machine
from nqueens.base.words import plural
from nqueens.boards.problem import Problem, any_problem
from nqueens.cli import flags, inputs, oeis, outputs, running, squares
from nqueens.cli.exit_status import ExitStatus
from nqueens.cli.outputs import show
from nqueens.counting import methods
from nqueens.counting.selection import rows_for
from nqueens.jobs.finish import Counted, outcome_of, run_counts
from nqueens.jobs.job import Job
from nqueens.jobs.outcome import total_as_lines
from nqueens.reading.hints import Hints
from nqueens.runner.run import workers_used
from nqueens.runner.scheme import Shard


def _number_or_all(_: object, __: object, word: str | None) -> int | str | None:
    return word if word in (None, "all") else click.INT(word)


class _Method(click.Choice[str]):
    """It also takes an older numbering, which `merge` names to those who need it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if value in methods.OLDER_NUMBERINGS:
            return str(value)
        return super().convert(value, param, ctx)


_problem_options = flags.together(
    flags.torus_option,
    flags.unique_option,
    flags.symmetry_option,
    click.option(
        "--queens",
        metavar="K|all",
        callback=_number_or_all,
        help="Place K queens, and not N; or count for every K.",
    ),
    flags.columns_option,
    click.option("--method", type=_Method(methods.NAMES), default="auto", help="The algorithm."),
)


def _problem(board: str, hints: Hints, torus: bool, **options: Any) -> Problem:
    loaded, torus = inputs.load_board(board, hints, torus, prints_columns=False)
    return any_problem(loaded, torus=torus, **options)


@click.command()
@flags.board_argument
@_problem_options
@running.run_options("FILE")
@click.option("--time", "timed", is_flag=True, help="Print seconds and threads on standard error.")
@flags.json_option
def count(how: running.How, timed: bool, as_json: bool, **problem_options: Any) -> ExitStatus:
    """Count the solutions of the N x N board, or of the puzzle in FILE."""
    problem = _problem(**problem_options)
    if how.shard and not how.checkpoint:
        if problem.queens == "all":
            raise click.UsageError("a shard of --queens all needs --checkpoint FILE, to be merged")
        rows_for(problem)  # A problem that is refused needs no warning.
        outputs.say("without --checkpoint FILE, this shard cannot be merged")
    began = time.perf_counter()
    job = Job.of(problem)
    with how.connected() as options:
        counts = run_counts(job, options)
    counted = counts[problem]
    if timed:
        seconds = time.perf_counter() - began
        if how.scheduler:
            workers = "a cluster"
        else:
            workers = plural(workers_used(counted.scheme, options), "thread")
        click.echo(f"{seconds:.3f} seconds on {workers}", err=True)
    if how.shard and not how.checkpoint:
        _show_share(counted, options.shard, as_json)
        return ExitStatus.YES
    if how.is_shard:
        how.show_saved(counted.problem.describe(), as_json)
        return ExitStatus.YES
    outcome = outcome_of(job, counts, options)
    if how.shard:  # It is the only one.
        how.show_saved(outcome.problem, as_json)
    elif as_json:
        show(True, "", outcome.fields())
    elif outcome.total is not None:
        click.echo(total_as_lines(outcome.total))
    return running.show_doubts(outcome)


def _show_share(counted: Counted, shard: Shard, as_json: bool) -> None:
    """What a shard that has no checkpoint adds to the count."""
    from fractions import Fraction

    share = str(Fraction(counted.subtotal * counted.scheme.multiplier, counted.scheme.divisor))
    text = (
        f"shard {shard.number}/{shard.parts} done, not saved; "
        f"its share, to be added to the others', is {share}"
    )
    fields = {"shard": list(shard), "checkpoint": None, "share": share}
    show(as_json, text, counted.problem.describe() | fields)


def _planned(
    words: tuple[str, ...], rows: str | None, first: int | None, last: int | None, **options: Any
) -> tuple[Any, dict[str, Any]]:
    """What the words of ``plan`` name, as the arguments of `nqueens.plan`."""
    from nqueens.runner.checkpoint.file_format import is_checkpoint

    *command, what = words
    if command not in ([], ["count"], ["square-counts"], ["oeis"]):
        raise click.UsageError("plan takes N|FILE, square-counts N|FILE, oeis A-NUMBER or a FOLDER")
    if rows is not None and command != ["square-counts"]:
        raise click.UsageError("--rows is for plan square-counts")
    if (first, last) != (None, None) and command != ["oeis"]:
        raise click.UsageError("--from and --to are for plan oeis")
    hints = options.pop("hints")
    given = {key: value for key, value in options.items() if value not in (None, "auto")}
    given = {key: value for key, value in given.items() if value is not False}
    if command == ["oeis"]:
        if last is None:
            raise click.UsageError("plan oeis needs --to")
        return what, given | {"indices": oeis.indices(what, first, last)}
    if command == ["square-counts"]:
        board, wanted = squares.board_and_rows(what, hints, rows)
        return board, given | {"rows": wanted}
    if not what.isdecimal() and (os.path.isdir(what) or is_checkpoint(what)):
        return what, given
    problem = _problem(what, hints, **options)
    return problem.puzzle or problem.n, given | {"torus": problem.torus}


@click.command()
@click.argument("board", metavar="[COMMAND] N|FILE", nargs=-1, required=True, type=flags.PATH)
@flags.file_options
@_problem_options
@click.option("--rows", metavar="LIST", help="As in square-counts.")
@click.option("--from", "first", type=int, metavar="N", help="As in oeis.")
@click.option("--to", "last", type=int, metavar="N", help="As in oeis.")
@flags.workers_option
@flags.memory_option
@click.option("--seconds", type=float, default=10, show_default=True, help="Time to spend.")
@flags.seed_option
@flags.json_option
def plan(board: tuple[str, ...], as_json: bool, **rest: Any) -> None:
    """Forecast a count's time and memory, from a random sample of its work units.

    For a job of several counts, put its command after plan, as in `plan square-counts 24 --rows 0`
    or `plan oeis A260320 --from 27 --to 27`, or give its checkpoint's folder.
    """
    sampling = {key: rest.pop(key) for key in ("workers", "memory", "seconds", "seed")}
    what, options = _planned(board, **rest)
    forecast = nqueens.plan(what, **options, **sampling)
    show(as_json, str(forecast), forecast.fields())
    if forecast.thin:
        outputs.say(
            "warning: the sample is too thin to trust, and the true time may be far "
            "outside this error; allow more --seconds"
        )


@click.command()
@flags.json_option
def info(as_json: bool) -> None:
    """Show the version, the CPU and its kernel, and the default workers and memory."""
    in_use = machine.instruction_set()
    workers = machine.worker_count()
    memory = machine.memory_budget()
    text = (
        f"version: {__version__}\n"
        f"kernel: {in_use} ({machine.ISA_VARIABLE} chooses from {', '.join(AVAILABLE)})\n"
        f"workers: {workers}\n"
        f"memory: {memory / 1e9:.3g} GB\n"
        f"cpu: {machine.cpu_name()}"
    )
    fields = {"version": __version__, "kernel": in_use, "kernels": AVAILABLE}
    show(as_json, text, {**fields, "workers": workers, "memory": memory, "cpu": machine.cpu_name()})


COMMANDS = (count, plan, info)
