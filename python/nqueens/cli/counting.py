"""The commands count, plan and info.

The statistics and fractions that some of them need are slow to load, and so wait until they run.
"""

from __future__ import annotations

import time
from functools import partial
from typing import Any

import click

from nqcore.base import AVAILABLE
from nqueens import __version__
from nqueens.base import machine
from nqueens.base.arguments import integer, real
from nqueens.boards.problem import Problem, make_problem
from nqueens.cli import checkpoints, cluster, common
from nqueens.cli.common import Status, duration, plural, show
from nqueens.counting import methods
from nqueens.counting.selection import select
from nqueens.formats.hints import Hints
from nqueens.runner.run import Options, run, workers_used


def _number_or_all(_: object, __: object, word: str | None) -> int | str | None:
    return word if word in (None, "all") else click.INT(word)


_problem_options = common.options(
    common.board_argument,
    common.torus_option,
    common.unique_option,
    common.symmetry_option,
    click.option(
        "--queens",
        metavar="K|all",
        callback=_number_or_all,
        help="Place K queens, and not N; or count for every K.",
    ),
    common.columns_option,
    click.option(
        "--method", type=click.Choice(methods.NAMES), default="auto", help="The algorithm."
    ),
)
_machine_options = common.options(common.workers_option, common.memory_option)


def _problem(board: str, hints: Hints, torus: bool, queens: Any, **options: Any) -> Problem:
    loaded, torus = common.load_board(board, hints, torus)
    if hints.base is not None and isinstance(loaded, int):
        raise click.UsageError("--base cannot be combined with N: it is for files")
    options |= {"all_queens": True} if queens == "all" else {"queens": queens}
    return make_problem(loaded, torus=torus, **options)


@click.command()
@_problem_options
@_machine_options
@common.progress_option
@common.file_option("--checkpoint", help="Keep finished work here, and resume from it.")
@click.option("--shard", metavar="I/K", help="Do only part I of K, to be totalled by merge.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
@click.option("--time", "timed", is_flag=True, help="Print seconds and threads on standard error.")
@common.json_option
def count(
    workers: int | None,
    memory: str | None,
    progress: bool | None,
    checkpoint: str | None,
    shard: str | None,
    scheduler: str | None,
    timed: bool,
    as_json: bool,
    **problem_options: Any,
) -> Status:
    """Count the solutions of the N x N board, or of the puzzle in FILE."""
    problem, part = _problem(**problem_options), common.shard(shard)
    if checkpoint == "-":
        raise click.UsageError("--checkpoint must be a file, and not standard output")
    if problem.queens == "all" and shard is not None and checkpoint is None:
        raise click.UsageError("a shard of --queens all needs --checkpoint FILE, to be merged")
    began = time.perf_counter()
    problem, scheme = select(problem, Options(memory=memory, checkpoint=checkpoint))
    if shard is not None and checkpoint is None:
        click.echo("nqueens: without --checkpoint FILE, this shard cannot be merged", err=True)
    with cluster.connect(scheduler) as executor:
        options = Options(workers, memory, common.bar(progress), checkpoint, executor, part)
        subtotal = run(scheme, options, problem.describe)
    if timed:
        threads = "a cluster" if scheduler else plural(workers_used(scheme, options), "thread")
        click.echo(f"{time.perf_counter() - began:.3f} seconds on {threads}", err=True)
    if shard is None:
        total = partial(scheme.total, subtotal)
        return checkpoints.show_total(problem, total, as_json, from_records=checkpoint is not None)
    fields = {**problem.describe(), "shard": list(part), "checkpoint": checkpoint}
    text = f"shard {shard} done, saved in {checkpoint}; `nqueens merge` gives the total"
    if checkpoint is None:
        from fractions import Fraction

        fields["share"] = share = str(Fraction(subtotal * scheme.multiplier, scheme.divisor))
        text = f"shard {shard} done, not saved; its share, to be added to the others', is {share}"
    show(as_json, text, fields)
    return Status.YES


@click.command()
@_problem_options
@_machine_options
@click.option("--seconds", type=float, default=10, show_default=True, help="Time to spend.")
@common.seed_option
@common.json_option
def plan(
    workers: int | None, memory: str | None, seconds: float, seed: int, as_json: bool, **rest: Any
) -> None:
    """Forecast a count's time and memory, from a random sample of its work units."""
    from nqueens.counting import plan

    options = Options(workers, memory)
    problem, scheme = select(_problem(**rest), options)
    forecast = plan.plan(scheme, options, real("seconds", seconds), integer("seed", seed))
    hours, error = forecast.core_seconds / 3600, forecast.error / 3600
    wall = forecast.core_seconds / forecast.workers
    text = (
        f"forecast for n = {problem.n}, by {problem.method}, "
        f"from {forecast.sampled_units:,} of {plural(forecast.units, 'unit')}\n"
        f"core-hours: {hours:.3g} +- {error:.2g} (one standard error)\n"
        f"time: {duration(wall)} on {plural(forecast.workers, 'worker')} like these\n"
        f"memory: at most {forecast.memory / 1e6:,.0f} MB for their tables and lists"
    )
    fields = {"core_hours": hours, "core_hours_error": error, "seconds": wall}
    fields |= {
        key: getattr(forecast, key)
        for key in ("workers", "memory", "units", "sampled_units", "thin")
    }
    show(as_json, text, problem.describe() | fields)
    if forecast.thin:
        click.echo(
            "nqueens: warning: the sample is too thin to trust, and the true time may be far "
            "outside this error; allow more --seconds",
            err=True,
        )


@click.command()
@common.json_option
def info(as_json: bool) -> None:
    """Show the version, the CPU and its kernel, and the default workers and memory."""
    in_use, workers, memory = (
        machine.instruction_set(),
        machine.worker_count(),
        machine.memory_budget(),
    )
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
