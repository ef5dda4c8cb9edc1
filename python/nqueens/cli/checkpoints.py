"""The commands status, merge and audit.

The fractions that checkpoints need are slow to load, and so wait until a command runs.
"""

from __future__ import annotations

import glob
import os

import click

from nqueens.base import interrupts
from nqueens.cli import common, failures, running
from nqueens.cli.common import ExitStatus, show
from nqueens.errors import CheckpointError


def _expand(_: object, __: object, words: tuple[str, ...]) -> tuple[str, ...]:
    """Windows' shells pass a pattern such as *.jsonl on. A name that exists is never one."""
    matches = ([] if os.path.exists(word) else sorted(glob.glob(word)) for word in words)
    return tuple(
        name for word, names in zip(words, matches, strict=True) for name in names or [word]
    )


_files_argument = click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=common.PATH, callback=_expand
)


@click.command()
@_files_argument
@click.option("--missing", is_flag=True, help="Print only the missing shards, for sbatch --array.")
@common.json_option
def status(files: tuple[str, ...], missing: bool, as_json: bool) -> ExitStatus:
    """Show how far a count, a job's folder and their audits have come. Safe while they run."""
    from nqueens.jobs import status as report

    common.refuse_together({"--missing": missing, "--json": as_json})
    state = report.status(files)
    if missing:  # Those of the audit, if its files are given, and the count has nothing to add.
        audits = list(state.audits.values()) if state.complete or not state.done_units else []
        first = next((each for each in audits if each.missing_shards), [*audits, state][0])
        click.echo(first.fields()["missing_shards"])
        return ExitStatus.YES
    show(as_json, str(state), state.fields())
    return ExitStatus.NO if state.faults or state.mismatches else ExitStatus.YES


@click.command()
@_files_argument
@click.option("--report", "whole", is_flag=True, help="Print the whole report, with files' hashes.")
@common.json_option
def merge(files: tuple[str, ...], whole: bool, as_json: bool) -> ExitStatus:
    """Total the checkpoints of a count or a job, and say what confirms the total.

    Refuses gaps, disagreements and mixed problems.
    """
    from nqueens.jobs import saved, totals
    from nqueens.jobs import status as report
    from nqueens.jobs.records import refuse_gaps

    common.refuse_together({"--report": whole, "--json": as_json})
    state = report.status_of(found := saved.load(files))
    if as_json:
        show(True, "", state.fields())
    try:
        refuse_gaps(list(found.counts.values()))
    except CheckpointError as error:
        raise CheckpointError("; ".join([str(error), *state.doubts()])) from None
    if whole:
        hashes = (f"{sha256}  {name}" for name, sha256 in state.files.items())
        click.echo("\n".join([str(state), "files, by SHA-256:", *hashes]))
    else:
        if state.total is not None and not as_json:
            click.echo(totals.total_as_text(state.total))
        for line in *(() if as_json else state.evidence()), *state.doubts():
            click.echo(f"nqueens: {line}", err=True)
    return ExitStatus.NO if state.faults or state.mismatches else ExitStatus.YES


@click.command()
@_files_argument
@click.option("--units", metavar="FIRST-LAST", help="Take only the records that hold these units.")
@click.option("--recount", is_flag=True, help="Use the fast kernel, on another instruction set.")
@click.option(
    "--seconds",
    type=float,
    help="Time to spend. [default: 60, or no limit with --units, --recount or --checkpoint]",
)
@common.seed_option
@running.run_options("FILE|FOLDER")
@common.json_option
def audit(
    files: tuple[str, ...],
    units: str | None,
    recount: bool,
    seconds: float | None,
    seed: int,
    how: running.How,
    as_json: bool,
) -> ExitStatus:
    """Recompute recorded work another way: by default a sample, by a different algorithm."""
    from nqueens.jobs.audit import Auditor

    span = None if units is None else common.first_to_last(units)
    if units is not None and span is None:
        raise click.UsageError(f"--units must be U or FIRST-LAST, not {units!r}")
    auditor = Auditor(files, recount, span, common.shard(how.shard))
    try:
        with how.connected() as options:

            def tell(mismatch: object) -> None:
                common.make_room(options.progress)
                click.echo(mismatch, err=as_json)

            auditor.run(options, seconds, seed, tell)
    except (Exception, KeyboardInterrupt) as error:
        if not auditor.result().mismatches:
            raise
        interrupts.forget()  # The wrong record matters more than how the audit ended.
        click.echo(f"nqueens: {failures.explain(error, files)[1]}", err=True)
    finally:
        if (result := auditor.result()).checked_records:
            show(as_json, result.summary(), result.fields())
    return ExitStatus.NO if result.mismatches else ExitStatus.YES


COMMANDS = (status, merge, audit)
