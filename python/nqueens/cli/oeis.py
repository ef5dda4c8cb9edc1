"""The command oeis."""

import itertools
import json
import math
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import click

import nqueens
from nqueens.base.arguments import real
from nqueens.cli import common
from nqueens.cli.common import Status, plural
from nqueens.errors import InputError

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


def _refuse_past_limits(name: str, indices: range) -> None:
    """Begin the last terms, and drop them at once. Of any six in a row, one needs a search."""

    def give_up(done: int, total: int) -> None:
        raise TimeoutError

    for index in indices[-6:]:
        with suppress(TimeoutError):
            nqueens.oeis.compute(name, index, progress=give_up)


def _terms(
    name: str, indices: range | None, seconds: float, workers: int | None
) -> Iterator[_Term]:
    """The terms of these indices, or else the known ones, for as long as time and limits allow."""
    published = nqueens.oeis.published(name)
    known = published | {n: record.term for n, record in nqueens.oeis.records(name).items()}
    first, deadline = indices[0] if indices else min(published), time.monotonic() + seconds

    def stop_if_late(done: int, total: int) -> None:
        if index > first and done < total and time.monotonic() > deadline:
            raise TimeoutError

    for index in indices or published:
        began = time.perf_counter()
        try:
            stop_if_late(0, 1)
            computed = nqueens.oeis.compute(name, index, workers=workers, progress=stop_if_late)
        except TimeoutError:
            return
        except InputError as error:
            if index == first or index in known:
                raise
            click.echo(f"nqueens: {name} stops before {index}: {error}", err=True)
            return
        yield _Term(index, computed, known.get(index), time.perf_counter() - began)


def _indices(name: str, first: int | None, last: int | None) -> range:
    offset = min(nqueens.oeis.published(name))
    for option, index in ("--from", first), ("--to", last):
        if index is not None and index < offset:
            raise click.UsageError(f"{option} must be at least {offset}, where {name} starts")
    first = offset if first is None else first
    if last is None:
        return range(first, first + _ENDLESS)
    if last < first:
        raise click.UsageError(f"--to must be at least --from, which is {first}")
    _refuse_past_limits(name, range(first, last + 1))
    return range(first, last + 1)


@click.command()
@click.argument("name", metavar="[A-NUMBER]", required=False)
@click.option("--from", "first", type=int, metavar="N", help="The first index to compute.")
@click.option("--to", "last", type=int, metavar="N", help="The last index to compute.")
@click.option("--seconds", type=float, help="Or go as far as this allows. [default: 20]")
@click.option("--b-file", is_flag=True, help="Print the terms in the OEIS's b-file format.")
@common.workers_option
@common.json_option
def oeis(
    name: str | None,
    first: int | None,
    last: int | None,
    seconds: float | None,
    b_file: bool,
    workers: int | None,
    as_json: bool,
) -> Status:
    """Compute an OEIS sequence beside its published terms.

    With no A-NUMBER, check every sequence: a test of this installation.
    """
    common.refuse_together({"--to": last is not None, "--seconds": seconds is not None})
    common.refuse_together({"--b-file": b_file, "--json": as_json})
    given = {"--b-file": b_file, "--from": first is not None, "--to": last is not None}
    if name is None and (option := next(filter(given.get, given), None)):
        raise click.UsageError(f"{option} needs an A-number, such as A000170")
    seconds = _DEFAULT_SECONDS if seconds is None else real("seconds", seconds)
    if name is None:
        results = _check_all(seconds, workers, quiet=as_json)
    else:
        name = nqueens.oeis.full_name(name)
        seconds = seconds if last is None else math.inf
        terms = common.while_read(_terms(name, _indices(name, first, last), seconds, workers))
        results = {name: list(terms) if as_json else _print_terms(name, terms, b_file)}
    if as_json:
        click.echo(
            json.dumps({key: [term.fields() for term in some] for key, some in results.items()})
        )
    wrong = [(key, term) for key, some in results.items() for term in some if term.is_wrong]
    for key, term in wrong:
        click.echo(
            f"MISMATCH: {key}({term.place}) is {term.published}, not {term.computed}", err=True
        )
    return Status.NO if wrong else Status.YES


def _print_terms(name: str, terms: Iterator[_Term], b_file: bool) -> list[_Term]:
    printed = [next(terms)]
    if not b_file:
        click.echo(f"{'n':>4} {'computed':>22} {'published':>22} {'seconds':>9}")
    for term in itertools.chain(printed[:1], terms):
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
    return printed[1:]


def _check_all(seconds: float, workers: int | None, quiet: bool) -> dict[str, list[_Term]]:
    titles, deadline, results = nqueens.oeis.sequences(), time.monotonic() + seconds, {}
    for done, (name, title) in enumerate(common.while_read(titles.items())):
        share = (deadline - time.monotonic()) / (len(titles) - done)
        results[name] = terms = list(_terms(name, None, share, workers))
        if not quiet:
            verdict = "MISMATCH" if any(term.is_wrong for term in terms) else "ok"
            click.echo(f"{name} {verdict}: {plural(len(terms), 'term'):>9}  {title}")
    return results


COMMANDS = (oeis,)
