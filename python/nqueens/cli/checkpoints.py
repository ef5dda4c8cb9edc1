"""The commands status, merge and audit.

The fractions that checkpoints need are slow to load, and so wait until a command runs.
"""

from __future__ import annotations

import glob
import os

import click

import nqueens
from nqueens.base import interrupts
from nqueens.base.words import as_ranges
from nqueens.cli import failures, flags, outputs, running
from nqueens.cli.exit_status import ExitStatus
from nqueens.cli.outputs import show
from nqueens.errors import CheckpointError
from nqueens.jobs.outcome import total_as_lines


def _expand(_: object, __: object, words: tuple[str, ...]) -> tuple[str, ...]:
    """Windows' shells pass a pattern such as *.jsonl on. A name that exists is never one."""
    names: list[str] = []
    for word in words:
        matches = [] if os.path.exists(word) else sorted(glob.glob(word))
        names += matches or [word]
    return tuple(names)


_files_argument = click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=flags.PATH, callback=_expand
)


@click.command()
@_files_argument
@click.option("--missing", is_flag=True, help="Print only the missing shards, for sbatch --array.")
@flags.json_option
def status(files: tuple[str, ...], missing: bool, as_json: bool) -> ExitStatus:
    """Show how far a count, a job's folder and their audits have come. Safe while they run."""
    flags.refuse_together({"--missing": missing, "--json": as_json})
    state = nqueens.status(files)
    if missing:
        click.echo(",".join(as_ranges(state.next_shards())))
        return ExitStatus.YES
    show(as_json, str(state), state.fields())
    return ExitStatus.NO if state.outcome.is_wrong else ExitStatus.YES


@click.command()
@_files_argument
@click.option("--report", "whole", is_flag=True, help="Print the whole report, with files' hashes.")
@flags.json_option
def merge(files: tuple[str, ...], whole: bool, as_json: bool) -> ExitStatus:
    """Total the checkpoints of a count or a job, and say what confirms the total.

    Refuses gaps, disagreements and mixed problems.
    """
    from nqueens.jobs import saved
    from nqueens.jobs.status import status_of

    flags.refuse_together({"--report": whole, "--json": as_json})
    found = saved.load(files)
    state = status_of(found)
    if as_json:
        show(True, "", state.fields())
    try:
        found.refuse_gaps()
    except CheckpointError as error:
        raise CheckpointError("; ".join([str(error), *state.outcome.doubts()])) from None
    if whole:
        hashes = (f"{sha256}  {name}" for name, sha256 in state.files.items())
        click.echo("\n".join([str(state), "files, by SHA-256:", *hashes]))
        return ExitStatus.NO if state.outcome.is_wrong else ExitStatus.YES
    if not as_json:
        if state.total is not None:
            click.echo(total_as_lines(state.total))
        for line in state.evidence():
            outputs.say(line)
    return running.show_doubts(state.outcome)


@click.command()
@_files_argument
@click.option("--units", metavar="FIRST-LAST", help="Take only the records that hold these units.")
@click.option("--recount", is_flag=True, help="Use the fast kernel, on another instruction set.")
@click.option(
    "--seconds",
    type=float,
    help="Time to spend. [default: 60, or no limit with --units, --recount or --checkpoint]",
)
@flags.seed_option
@running.run_options("FILE|FOLDER")
@flags.json_option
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
    from nqueens.jobs.auditor import Auditor

    span = None if units is None else flags.first_to_last(units)
    if units is not None and span is None:
        raise click.UsageError(f"--units must be U or FIRST-LAST, not {units!r}")
    auditor = Auditor(files, recount, span, flags.shard(how.shard))
    try:
        with how.connected() as options:

            def tell(mismatch: object) -> None:
                outputs.make_room(options.progress)
                click.echo(mismatch, err=as_json)

            auditor.run(options, seconds, seed, tell)
    except (Exception, KeyboardInterrupt) as error:
        if not auditor.result().mismatches:
            raise
        interrupts.forget()  # The wrong record matters more than how the audit ended.
        _, message = failures.explain(error, files)
        outputs.say(message)
    finally:
        result = auditor.result()
        if result.checked_records:
            show(as_json, result.summary(), result.fields())
    return ExitStatus.NO if result.mismatches else ExitStatus.YES


COMMANDS = (status, merge, audit)
