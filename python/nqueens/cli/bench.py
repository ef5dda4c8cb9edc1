"""The command bench."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import click

import nqueens
from nqueens import __version__, published
from nqueens.base import machine
from nqueens.base.arguments import real
from nqueens.base.words import plural
from nqueens.boards.problem import make_problem
from nqueens.cli import common
from nqueens.cli.common import ExitStatus, show
from nqueens.counting.selection import select
from nqueens.runner.run import Options, workers_used

#: The ladder starts at one size, and always reaches the other.
_FIRST, _ALWAYS = 14, 16
#: A step in n is expected to cost at most this many times more.
_GROWTH = 7
#: A short count is repeated, up to so often and for so many seconds, and the median is taken.
_REPEATS, _REPEAT_SECONDS = 5, 1.0


class _Rung(NamedTuple):
    n: int
    found: int
    published: int
    threads: int
    seconds: float
    #: Its seconds over those of n - 1.
    growth: float | None


def _ladder(seconds: float, workers: int | None) -> Iterator[_Rung]:
    """Time larger and larger counts, while the next is likely to end in the time allowed."""
    terms, options = nqueens.oeis.published("A000170"), Options(workers)
    deadline, before = time.monotonic() + seconds, None
    for n in range(_FIRST, max(terms) + 1):
        if n > _ALWAYS and before and time.monotonic() + _GROWTH * before > deadline:
            return
        times: list[float] = []
        found = terms[n]
        while found == terms[n] and len(times) < _REPEATS and sum(times) < _REPEAT_SECONDS:
            began = time.perf_counter()
            found = nqueens.count(n, workers=workers)
            times.append(time.perf_counter() - began)
        median = sorted(times)[len(times) // 2]
        threads = workers_used(select(make_problem(n), options)[1], options)
        yield _Rung(n, found, terms[n], threads, median, before and median / before)
        before = median


def _row(cells: Sequence[object], widths: Sequence[int]) -> str:
    padded = (str(cell).rjust(width) for cell, width in zip(cells, widths, strict=True))
    return f"| {' | '.join(padded)} |"


def _head(names: Sequence[str], widths: Sequence[int]) -> str:
    return f"{_row(names, widths)}\n{_row(['-' * (width - 1) + ':' for width in widths], widths)}"


def _published_table(times: list[dict[str, Any]], rungs: list[_Rung]) -> str:
    """Others' times beside ours, for the sizes that were reached and the next few."""
    ours = {rung.n: f"{rung.seconds:.3g}" for rung in rungs}
    sizes = sorted({int(n) for each in times for n in each["seconds"]})
    sizes = [n for n in sizes if n <= max(sizes[0], *ours) + 2]
    names = ["program", "hardware", *(f"n = {n}" for n in sizes)]
    rows = [["nqueens", "this machine", *(ours.get(n, "") for n in sizes)]]
    for each in times:
        cells = [f"{each['seconds'][str(n)]:,}" if str(n) in each["seconds"] else "" for n in sizes]
        if any(cells):
            rows.append([f"[{each['program']}]", each["hardware"], *cells])
    widths = [max(map(len, column)) for column in zip(names, *rows, strict=True)]
    shown = {row[0] for row in rows}
    links = {f"[{each['program']}]": each["source"] for each in times}
    sources = [f"{name}: {link}" for name, link in links.items() if name in shown]
    return "\n".join([_head(names, widths), *(_row(row, widths) for row in rows), "", *sources])


@click.command()
@click.option(
    "--seconds", type=float, default=45, show_default=True, help="The most time to spend."
)
@common.workers_option
@common.json_option
def bench(seconds: float, workers: int | None, as_json: bool) -> ExitStatus:
    """Time a ladder of counts, check each, and show published times. The output is Markdown."""
    seconds, times = real("seconds", seconds), published.table()["times"]
    cpu, isa = machine.cpu_name(), machine.instruction_set()
    threads, rungs, widths = machine.worker_count(workers), [], (3, 18, 7, 7, 9, 6)
    if not as_json:
        click.echo(f"nqueens {__version__} on {cpu}, {isa}, {plural(threads, 'thread')}\n")
        click.echo(_head(("n", "count", "check", "threads", "seconds", "growth"), widths))
    for rung in common.while_read(_ladder(seconds, workers)):
        rungs.append(rung)
        check = "ok" if rung.found == rung.published else "WRONG"
        growth = f"{rung.growth:.1f}" if rung.growth else ""
        if not as_json:
            cells = rung.n, rung.found, check, rung.threads, f"{rung.seconds:.4f}", growth
            click.echo(_row(cells, widths))
    results = [
        {
            "n": rung.n,
            "count": str(rung.found),
            "correct": rung.found == rung.published,
            "threads": rung.threads,
            "seconds": rung.seconds,
            "growth": rung.growth,
        }
        for rung in rungs
    ]
    fields = {"version": __version__, "cpu": cpu, "kernel": isa, "threads": threads}
    text = f"\nSeconds that others have published:\n\n{_published_table(times, rungs)}"
    show(as_json, text, {**fields, "results": results, "published": times})
    return ExitStatus.YES if all(result["correct"] for result in results) else ExitStatus.NO


COMMANDS = (bench,)
