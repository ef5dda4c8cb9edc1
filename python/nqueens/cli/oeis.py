"""The command oeis."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

import nqueens
from nqueens.base.arguments import real
from nqueens.base.json_streams import JsonPart, json_items, write_json
from nqueens.base.words import plural
from nqueens.cli import flags, outputs, running
from nqueens.cli.exit_status import ExitStatus

if TYPE_CHECKING:
    from nqueens.grading.terms import Term

_DEFAULT_SECONDS = 20.0
#: More terms than any time allows.
_ENDLESS = 10**9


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
@flags.json_option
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
    from nqueens.grading import terms as grading

    flags.refuse_together({"--to": last is not None, "--seconds": seconds is not None})
    flags.refuse_together({"--b-file": b_file, "--json": as_json})
    if name is None:
        given = {"--b-file": b_file, "--from": first is not None, "--to": last is not None}
        flags.refuse_any(given, "needs an A-number, such as A000170")
    if last is None:
        of_a_job = {
            "--checkpoint": how.checkpoint,
            "--shard": how.shard,
            "--progress": how.progress,
        }
        flags.refuse_any(of_a_job, "needs an A-number and --to, which say what the job is")
    seconds = _DEFAULT_SECONDS if seconds is None else real("seconds", seconds)
    if name is None:
        with how.connected() as options:
            sequences = grading.every_sequence(seconds, options)
            return _verdict(_print_sequences(outputs.while_read(sequences), as_json))

    name = nqueens.oeis.full_name(name)
    wanted = indices(name, first, last)
    if how.is_shard:
        return running.run_shard(nqueens.oeis.job_of(name, wanted), how, as_json)
    printed: list[Term] = []
    with how.connected() as options:
        if last is None:
            terms = grading.terms_in_time(name, wanted, seconds, options, outputs.say)
        else:
            terms = grading.graded_terms(name, wanted, options)

        def noted(terms: Iterable[Term]) -> Iterator[Term]:
            for term in outputs.while_read(terms):
                outputs.make_room(options.progress)
                printed.append(term)
                yield term

        # Any refusal comes with the first term, and so before anything is printed.
        terms = noted(itertools.chain([next(terms)], terms))
        if as_json:
            _print_json(name, terms)
        elif b_file:
            _print_b_file(terms)
        else:
            _print_table(terms)
            if any(term.published is None for term in printed):
                outputs.say(grading.caution_past_table(name))
    return _verdict(printed)


def _verdict(terms: list[Term]) -> ExitStatus:
    for term in terms:
        for doubt in term.doubts():
            click.echo(doubt, err=True)
    return ExitStatus.NO if any(term.is_wrong for term in terms) else ExitStatus.YES


def _print_json(name: str, terms: Iterable[Term]) -> None:
    ending = b"]}\n"
    opening = JsonPart(f'{{"{name}": ['.encode(), ending)
    items = json_items(([term.fields()] for term in terms), ending)
    with outputs.output_file("-") as file:
        write_json(file, itertools.chain([opening], items))


def _print_b_file(terms: Iterable[Term]) -> None:
    for term in terms:
        if term.computed is not None:
            click.echo(f"{term.place} {term.computed}")


def _print_table(terms: Iterable[Term]) -> None:
    click.echo(f"{'n':>4} {'computed':>22} {'published':>22} {'seconds':>9}")
    for term in terms:
        computed = "none" if term.computed is None else term.computed
        known = "not in our table" if term.published is None else term.published
        row = f"{term.place:>4} {computed:>22} {known:>22} {term.seconds:>9.3f}"
        click.echo(f"{row}  MISMATCH" if term.is_wrong else row)


def _print_sequences(sequences: Iterable[tuple[str, list[Term]]], as_json: bool) -> list[Term]:
    """Print a line for each, or JSON for all, and return all their terms."""
    titles = nqueens.oeis.sequences()
    results = {}
    for name, terms in sequences:
        results[name] = terms
        if not as_json:
            verdict = "MISMATCH" if any(term.is_wrong for term in terms) else "ok"
            click.echo(f"{name} {verdict}: {plural(len(terms), 'term'):>9}  {titles[name]}")
    if as_json:
        fields = {name: [term.fields() for term in terms] for name, terms in results.items()}
        click.echo(json.dumps(fields))
    return [term for terms in results.values() for term in terms]


COMMANDS = (oeis,)
