"""The commands status, merge and audit.

The fractions that checkpoints need are slow to load, and so wait until a command runs.
"""

from __future__ import annotations

import glob
import math
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from nqueens.base.arguments import integer, real
from nqueens.cli import common
from nqueens.cli.common import Status, duration, plural, show
from nqueens.counting.schemes.formula import by_queens
from nqueens.errors import CheckpointError, InputError
from nqueens.runner.run import Options

if TYPE_CHECKING:
    from nqueens.boards.problem import Problem
    from nqueens.counting.merge import Checkpoints

_AUDIT_SECONDS = 60
#: How many kinds of machine are named.
_NAMED_MAKERS = 8


def _expand(_: object, __: object, words: tuple[str, ...]) -> tuple[str, ...]:
    """Windows' shells pass a pattern such as *.jsonl on. A name that exists is never one."""
    matches = ([] if os.path.exists(word) else sorted(glob.glob(word)) for word in words)
    return tuple(
        name for word, names in zip(words, matches, strict=True) for name in names or [word]
    )


_files_argument = click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=common.PATH, callback=_expand
)


def show_total(
    problem: Problem, add_up: Callable[[], int], as_json: bool, from_records: bool = True
) -> Status:
    """Print a total, and then any reason to doubt one that was added up from records."""
    total, faults, warnings = None, list[str](), list[str]()
    try:
        total = add_up()
    except ArithmeticError as error:
        if not from_records:
            raise
        faults = [str(error)]
    if from_records and total is not None:
        from nqueens.judging.plausibility import judge

        faults, warnings = judge(problem, total)
    doubts = {key: value for key, value in (("faults", faults), ("warnings", warnings)) if value}
    if total is None:
        if as_json:
            show(True, "", {**problem.describe(), _key_of_total(problem): None, **doubts})
    elif problem.queens == "all":
        counts = list(map(str, by_queens(problem, total)))
        text = "\n".join(f"{queens} {count}" for queens, count in enumerate(counts))
        show(as_json, text, {**problem.describe(), "counts": counts, **doubts})
    else:
        show(as_json, str(total), {**problem.describe(), "count": str(total), **doubts})
    for fault in faults:
        click.echo(f"nqueens: WRONG: {fault}; `nqueens audit` can find the record", err=True)
    for warning in warnings:
        click.echo(f"nqueens: warning: {warning}", err=True)
    return Status.NO if faults else Status.YES


def _key_of_total(problem: Problem) -> str:
    return "counts" if problem.queens == "all" else "count"


def _status_fields(found: Checkpoints) -> dict[str, Any]:
    from nqueens.counting.merge import as_ranges
    from nqueens.counting.status import status

    state = status(found)
    return {
        **found.problem.describe(),
        "scheme": found.scheme.name,
        "complete": state.done_units == found.scheme.units,
        "share": state.done_units / found.scheme.units,
        "units": found.scheme.units,
        "done_units": state.done_units,
        "cpu_seconds": state.seconds_spent,
        "cpu_seconds_left": state.seconds_left,
        "shards": found.parts,
        "missing_shards": ",".join(as_ranges(state.missing_shards)),
        "made_by": [
            {**(maker.fields() if maker else {}), "units": units}
            for maker, units in state.makers.most_common()
        ],
    }


@click.command()
@_files_argument
@click.option("--missing", is_flag=True, help="Print only the missing shards, for sbatch --array.")
@common.json_option
def status(files: tuple[str, ...], missing: bool, as_json: bool) -> None:
    """Show how far a count has come. Safe on checkpoints that are being written."""
    from nqueens.counting import merge
    from nqueens.runner.checkpoint.file_format import describe_problem

    common.refuse_together({"--missing": missing, "--json": as_json})
    found = merge.load(files)
    fields = _status_fields(found)
    spent, left = (
        "not recorded" if fields[key] is None else duration(fields[key])
        for key in ("cpu_seconds", "cpu_seconds_left")
    )
    lines = [
        f"count: {describe_problem(found.problem.describe())}",
        f"done: {math.floor(1000 * fields['share']) / 10}% "
        f"({fields['done_units']:,} of {plural(fields['units'], 'unit')})",
        f"CPU time spent: {spent}",
        f"CPU time left: {'about ' if fields['cpu_seconds_left'] else ''}{left}",
    ]
    if found.parts > 1:
        lines.append(f"missing shards, of {found.parts}: {fields['missing_shards'] or 'none'}")
    for maker in fields["made_by"][:_NAMED_MAKERS]:
        name = (
            "nqueens {version}, {kernel}, {cpu}".format(**maker) if "cpu" in maker else "format 1"
        )
        lines.append(f"{plural(maker['units'], 'unit')} by {name}")
    show(as_json, fields["missing_shards"] if missing else "\n".join(lines), fields)


@click.command()
@_files_argument
@common.json_option
def merge(files: tuple[str, ...], as_json: bool) -> Status:
    """Total the checkpoints of one count. Refuses gaps, disagreements and mixed problems."""
    from nqueens.counting import merge

    found = merge.load(files)
    try:
        return show_total(found.problem, lambda: merge.merge(found), as_json)
    except CheckpointError:
        if as_json:
            show(True, "", {**_status_fields(found), _key_of_total(found.problem): None})
        raise


def _units(text: str | None, units: int) -> range:
    if text is None:
        return range(units)
    span = common.first_to_last(text)
    if not span or span.stop > units:
        raise click.UsageError(f"--units must be U or FIRST-LAST, from 0 to {units - 1}")
    return span


@click.command()
@_files_argument
@click.option("--shard", metavar="I/K", help="Take only part I of K of the records.")
@click.option("--units", metavar="FIRST-LAST", help="Take only the records that hold these units.")
@click.option("--recount", is_flag=True, help="Use the fast kernel, on another instruction set.")
@click.option(
    "--seconds",
    type=float,
    help=f"Time to spend. [default: {_AUDIT_SECONDS}, or no limit with --units or --recount]",
)
@common.seed_option
@common.workers_option
@common.memory_option
@common.progress_option
@common.json_option
def audit(
    files: tuple[str, ...],
    shard: str | None,
    units: str | None,
    recount: bool,
    seconds: float | None,
    seed: int,
    workers: int | None,
    memory: str | None,
    progress: bool | None,
    as_json: bool,
) -> Status:
    """Recompute recorded work another way: by default a sample, by a different algorithm."""
    from nqueens.counting import audit, merge

    if seconds is None:
        seconds = math.inf if units or recount else _AUDIT_SECONDS
    options = Options(workers, memory, common.bar(progress), shard=common.shard(shard))
    found = merge.load(files)
    found = found.part(options.shard, _units(units, found.scheme.units))
    if not found.pieces:
        chosen = " in that shard or those units" if shard or units else ""
        raise InputError(f"the checkpoints hold no finished work to audit{chosen}")
    instruction_set = audit.other_instruction_set(found) if recount else None
    checked, mismatches = audit.audit(
        found, options, real("seconds", seconds), integer("seed", seed), instruction_set
    )
    if not checked:
        raise TimeoutError(f"no record was recomputed within {seconds:g} s; allow more --seconds")
    done, recorded = (sum(len(piece.span) for piece in some) for some in (checked, found.pieces))
    lines = [
        f"MISMATCH in {file}, units {piece.start} to {piece.stop - 1}: "
        f"recorded {piece.subtotal}, recomputed {recomputed}"
        for file, piece, recomputed in mismatches
    ]
    lines.append(
        f"recomputed {f'on {instruction_set} ' if recount else ''}"
        f"{len(checked):,} of {plural(len(found.pieces), 'record')} "
        f"({done:,} of {plural(recorded, 'recorded unit')}, {done / recorded:.1%}): "
        f"{f'{len(mismatches):,} wrong' if mismatches else 'all agree'}"
    )
    fields = {
        "route": f"kernel on {instruction_set}" if recount else "second algorithm",
        "records": len(found.pieces),
        "checked_records": len(checked),
        "units": recorded,
        "checked_units": done,
        "mismatches": [
            {
                "file": file,
                "start": piece.start,
                "stop": piece.stop,
                "subtotal": str(piece.subtotal),
                "recomputed": str(new),
            }
            for file, piece, new in mismatches
        ],
    }
    show(as_json, "\n".join(lines), fields)
    return Status.NO if mismatches else Status.YES


COMMANDS = (status, merge, audit)
