"""The command bench."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import click

import nqueens
from nqueens import __version__
from nqueens.base import machine
from nqueens.base.arguments import real
from nqueens.base.words import plural
from nqueens.boards.problem import make_problem
from nqueens.cli import flags, outputs
from nqueens.cli.exit_status import ExitStatus
from nqueens.cli.outputs import show
from nqueens.counting.selection import select
from nqueens.published import table
from nqueens.runner.run import Options, workers_used

#: The ladder starts at one size, and always reaches the other.
_FIRST = 14
_ALWAYS = 16
#: A step in n is expected to cost at most this many times more.
_GROWTH = 7
#: A short count is repeated, up to so often and for so many seconds, and the median is taken.
_REPEATS = 5
_REPEAT_SECONDS = 1.0
#: Others' times are shown for so many sizes past those that were reached.
_SIZES_BEYOND = 2

#: The ladder's columns. Their widths are fixed, since each row is printed as soon as it is known.
_HEADINGS = ("n", "count", "check", "threads", "seconds", "growth")
_WIDTHS = (3, 18, 7, 7, 9, 6)


class _Rung(NamedTuple):
    n: int
    found: int
    correct: bool
    threads: int
    seconds: float
    #: Its seconds over those of n - 1.
    growth: float | None

    def cells(self) -> tuple[object, ...]:
        check = "ok" if self.correct else "WRONG"
        growth = f"{self.growth:.1f}" if self.growth else ""
        return self.n, self.found, check, self.threads, f"{self.seconds:.4f}", growth

    def fields(self) -> dict[str, Any]:
        return {
            "n": self.n,
            "count": str(self.found),
            "correct": self.correct,
            "threads": self.threads,
            "seconds": self.seconds,
            "growth": self.growth,
        }


def _ladder(seconds: float, workers: int | None) -> Iterator[_Rung]:
    """Time larger and larger counts, while the next is likely to end in the time allowed."""
    terms = nqueens.oeis.published("A000170")
    options = Options(workers)
    deadline = time.monotonic() + seconds
    last_seconds = 0.0
    for n in range(_FIRST, max(terms) + 1):
        if n > _ALWAYS and time.monotonic() + _GROWTH * last_seconds > deadline:
            return
        found, median = _timed_count(n, terms[n], workers)
        _, scheme = select(make_problem(n), options)
        growth = median / last_seconds if last_seconds else None
        yield _Rung(n, found, found == terms[n], workers_used(scheme, options), median, growth)
        last_seconds = median


def _timed_count(n: int, published: int, workers: int | None) -> tuple[int, float]:
    """A count, and the median of its seconds. A wrong one ends the repeats, so that it is seen."""
    times: list[float] = []
    while len(times) < _REPEATS and sum(times) < _REPEAT_SECONDS:
        began = time.perf_counter()
        found = nqueens.count(n, workers=workers)
        times.append(time.perf_counter() - began)
        if found != published:
            break
    return found, sorted(times)[len(times) // 2]


def _row(cells: Sequence[object], widths: Sequence[int]) -> str:
    padded = (str(cell).rjust(width) for cell, width in zip(cells, widths, strict=True))
    return f"| {' | '.join(padded)} |"


def _head(names: Sequence[str], widths: Sequence[int]) -> str:
    rule = [":".rjust(width, "-") for width in widths]
    return f"{_row(names, widths)}\n{_row(rule, widths)}"


def _published_table(published: list[dict[str, Any]], rungs: list[_Rung]) -> str:
    """Others' times beside ours, for the sizes that were reached and the next few."""
    ours = {rung.n: f"{rung.seconds:.3g}" for rung in rungs}
    all_sizes = sorted({int(n) for entry in published for n in entry["seconds"]})
    largest = max(all_sizes[0], *ours) + _SIZES_BEYOND
    sizes = [n for n in all_sizes if n <= largest]

    names = ["program", "hardware", *(f"n = {n}" for n in sizes)]
    rows = [["nqueens", "this machine", *(ours.get(n, "") for n in sizes)]]
    sources = {}
    for entry in published:
        theirs = {int(n): f"{seconds:,}" for n, seconds in entry["seconds"].items()}
        cells = [theirs.get(n, "") for n in sizes]
        if any(cells):
            link = f"[{entry['program']}]"
            rows.append([link, entry["hardware"], *cells])
            sources[link] = entry["source"]

    widths = [max(map(len, column)) for column in zip(names, *rows, strict=True)]
    table = [_head(names, widths), *(_row(row, widths) for row in rows)]
    links = [f"{link}: {source}" for link, source in sources.items()]
    return "\n".join([*table, "", *links])


@click.command()
@click.option(
    "--seconds", type=float, default=45, show_default=True, help="The most time to spend."
)
@flags.workers_option
@flags.json_option
def bench(seconds: float, workers: int | None, as_json: bool) -> ExitStatus:
    """Time a ladder of counts, check each, and show published times. The output is Markdown."""
    seconds = real("seconds", seconds)
    cpu = machine.cpu_name()
    isa = machine.instruction_set()
    threads = machine.worker_count(workers)
    if not as_json:
        click.echo(f"nqueens {__version__} on {cpu}, {isa}, {plural(threads, 'thread')}\n")
        click.echo(_head(_HEADINGS, _WIDTHS))
    rungs = []
    for rung in outputs.while_read(_ladder(seconds, workers)):
        rungs.append(rung)
        if not as_json:
            click.echo(_row(rung.cells(), _WIDTHS))

    published = table()["times"]
    text = f"\nSeconds that others have published:\n\n{_published_table(published, rungs)}"
    fields = {
        "version": __version__,
        "cpu": cpu,
        "kernel": isa,
        "threads": threads,
        "results": [rung.fields() for rung in rungs],
        "published": published,
    }
    show(as_json, text, fields)
    return ExitStatus.YES if all(rung.correct for rung in rungs) else ExitStatus.NO


COMMANDS = (bench,)
