"""The command oeis."""

import itertools
import json
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import click

import nqueens
from nqueens.base.arguments import real
from nqueens.base.words import plural
from nqueens.cli import common, running
from nqueens.cli.common import ExitStatus
from nqueens.errors import InputError
from nqueens.jobs.job import run_job
from nqueens.runner.run import Options

_DEFAULT_SECONDS = 20.0
#: More terms than any time allows.
_ENDLESS = 10**9


class _Term(NamedTuple):
    place: int
    computed: int
    published: int | None
    seconds: float

    @property
    def is_wrong(self) -> bool:
        return self.published not in (None, self.computed)

    def fields(self) -> dict[str, Any]:
        published = None if self.published is None else str(self.published)
        values = {"computed": str(self.computed), "published": published}
        return {"index": self.place, **values, "seconds": self.seconds}


def _terms(name: str, indices: range, options: Options) -> Iterator[_Term]:
    """The terms of these indices, as one job."""
    published, began = nqueens.oeis.published(name), time.perf_counter()
    known = published | {n: record.term for n, record in nqueens.oeis.records(name).items()}
    for index, computed in run_job(nqueens.oeis.job_of(name, indices), options):
        common.make_room(options.progress)
        yield _Term(index, computed, known.get(index), time.perf_counter() - began)
        began = time.perf_counter()


def _terms_in_time(name: str, indices: range, seconds: float, options: Options) -> Iterator[_Term]:
    """As many as time and limits allow, but at least the first."""
    deadline = time.monotonic() + seconds

    def stop_if_late(done: int, total: int) -> None:
        if index > indices[0] and done < total and time.monotonic() > deadline:
            raise TimeoutError

    for index in indices:
        try:
            stop_if_late(0, 1)
            yield from _terms(
                name, range(index, index + 1), options._replace(progress=stop_if_late)
            )
        except TimeoutError:
            return
        except InputError as error:
            if index == indices[0] or index in nqueens.oeis.published(name):
                raise
            click.echo(f"nqueens: {name} stops before {index}: {error}", err=True)
            return


def indices(name: str, first: int | None, last: int | None) -> range:
    offset = min(nqueens.oeis.published(name))
    for option, index in ("--from", first), ("--to", last):
        if index is not None and index < offset:
            raise click.UsageError(f"{option} must be at least {offset}, where {name} starts")
    first = offset if first is None else first
    if last is None:
        return range(first, first + _ENDLESS)
    if last < first:
        raise click.UsageError(f"--to must be at least --from, which is {first}")
    return range(first, last + 1)


@click.command()
@click.argument("name", metavar="[A-NUMBER]", required=False)
@click.option("--from", "first", type=int, metavar="N", help="The first index to compute.")
@click.option("--to", "last", type=int, metavar="N", help="The last index to compute.")
@click.option("--seconds", type=float, help="Or go as far as this allows. [default: 20]")
@click.option("--b-file", is_flag=True, help="Print the terms in the OEIS's b-file format.")
@running.run_options("FOLDER")
@common.json_option
def oeis(
    name: str | None,
    first: int | None,
    last: int | None,
    seconds: float | None,
    b_file: bool,
    how: running.How,
    as_json: bool,
) -> ExitStatus:
    """Compute an OEIS sequence beside its published terms.

    With no A-NUMBER, check every sequence: a test of this installation.
    """
    common.refuse_together({"--to": last is not None, "--seconds": seconds is not None})
    common.refuse_together({"--b-file": b_file, "--json": as_json})
    given = {"--b-file": b_file, "--from": first is not None, "--to": last is not None}
    if name is None and (option := next(filter(given.get, given), None)):
        raise click.UsageError(f"{option} needs an A-number, such as A000170")
    whole = {"--checkpoint": how.checkpoint, "--shard": how.shard, "--progress": how.progress}
    if last is None and (option := next(filter(whole.get, whole), None)):
        raise click.UsageError(f"{option} needs an A-number and --to, which say what the job is")
    seconds = _DEFAULT_SECONDS if seconds is None else real("seconds", seconds)
    with how.connected() as options:
        if name is None:
            results = _check_all(seconds, options, as_json)
        else:
            name = nqueens.oeis.full_name(name)
            wanted = indices(name, first, last)
            if last is None:
                terms = _terms_in_time(name, wanted, seconds, options)
            else:
                terms = _terms(name, wanted, options)
            if (head := next(terms, None)) is None:
                how.show_saved({"job": "oeis", "sequence": name}, as_json)
                return ExitStatus.YES
            read = common.while_read(itertools.chain([head], terms))
            results = {name: _print_json(name, read) if as_json else _print(name, read, b_file)}
    wrong = [(key, term) for key, some in results.items() for term in some if term.is_wrong]
    for key, term in wrong:
        click.echo(
            f"MISMATCH: {key}({term.place}) is {term.published}, not {term.computed}", err=True
        )
    return ExitStatus.NO if wrong else ExitStatus.YES


def _print_json(name: str, terms: Iterator[_Term]) -> list[_Term]:
    """It is whole JSON even if it is cut short."""
    printed: list[_Term] = []
    click.echo(f'{{"{name}": [', nl=False)
    try:
        for term in terms:
            click.echo(", " * bool(printed) + json.dumps(term.fields()), nl=False)
            printed.append(term)
    finally:
        click.echo("]}")
    return printed


def _print(name: str, terms: Iterator[_Term], b_file: bool) -> list[_Term]:
    printed = []
    if not b_file:
        click.echo(f"{'n':>4} {'computed':>22} {'published':>22} {'seconds':>9}")
    for term in terms:
        known = "not in our table" if term.published is None else term.published
        row = f"{term.place:>4} {term.computed:>22} {known:>22} {term.seconds:>9.3f}"
        if term.is_wrong:
            row += "  MISMATCH"
        click.echo(f"{term.place} {term.computed}" if b_file else row)
        printed.append(term)
    if any(term.published is None for term in printed) and not b_file:
        more = nqueens.oeis.table()["longer"].get(name, "the entry may have more")
        end = f"our table of {name} ends at {max(nqueens.oeis.published(name))}"
        advice = f"see https://oeis.org/{name} before you call a term new"
        click.echo(f"nqueens: {end}, but {more}; {advice}", err=True)
    return printed


def _check_all(seconds: float, options: Options, as_json: bool) -> dict[str, list[_Term]]:
    titles, deadline, results = nqueens.oeis.sequences(), time.monotonic() + seconds, {}
    for done, (name, title) in enumerate(common.while_read(titles.items())):
        share = (deadline - time.monotonic()) / (len(titles) - done)
        known = nqueens.oeis.published(name)
        terms = list(_terms_in_time(name, range(min(known), max(known) + 1), share, options))
        results[name] = terms
        if not as_json:
            verdict = "MISMATCH" if any(term.is_wrong for term in terms) else "ok"
            click.echo(f"{name} {verdict}: {plural(len(terms), 'term'):>9}  {title}")
    if as_json:
        fields = {name: [term.fields() for term in terms] for name, terms in results.items()}
        click.echo(json.dumps(fields))
    return results


COMMANDS = (oeis,)
