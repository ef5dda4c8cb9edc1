"""The command prefix-counts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

import nqueens
from nqueens.base.arguments import integer
from nqueens.base.words import plural
from nqueens.cli import common
from nqueens.cli.common import ExitStatus
from nqueens.reading.hints import Hints
from nqueens.runner.progress import reporter

if TYPE_CHECKING:
    from nqueens.reading.subtotals import Subtotals

#: How many faults of each kind the text names. JSON names them all.
_NAMED = 50


@click.command("prefix-counts")
@click.argument("n", type=int)
@click.option("--rows", type=int, metavar="K", help="The rows in a prefix.")
@common.torus_option
@click.option("--base", type=click.IntRange(0, 1), help="What columns count from, in and out.")
@common.file_option("--check", help="Check these lines of a prefix and your solver's subtotal.")
@click.option("--only-given", is_flag=True, help="Check just those lines; none is then missing.")
@click.option("--field", metavar="NAME", help="The subtotals' column: its name, or place from 1.")
@click.option("--shard", metavar="I/K", help="Write only part I of K of the lines.")
@common.workers_option
@common.progress_option
@common.table_options
@common.json_option
def prefix_counts(
    n: int,
    rows: int | None,
    base: int | None,
    check: str | None,
    only_given: bool,
    field: str | None,
    shard: str | None,
    progress: bool | None,
    output: str,
    form: str | None,
    as_json: bool,
    **options: Any,
) -> ExitStatus:
    """Count the solutions that start with each placement of the first K rows."""
    from nqueens.boards.writing import write_table
    from nqueens.counting.prefix_counts import shard_of_table

    if check is None and rows is None:
        raise click.UsageError("give --rows K, or a file to --check")
    if check is None and (only_given or field):
        raise click.UsageError(f"{'--field' if field else '--only-given'} needs a file to --check")
    form = common.output_form(output, form, as_json, common.TABLE_ENDINGS)
    common.refuse_together({"--check": check, "--format csv": form == "csv"})
    common.refuse_together({"--check": check, "--shard": shard})
    options["progress"] = common.bar(progress)
    common.check_outputs(check, output)
    if check is not None:
        table = _read(check, integer("n", n), Hints(base=base, field=field), rows, options)
        report, fields = _check(n, table, only_given, None if form == "json" else _NAMED, options)
        common.write_text(output, common.shown(form == "json", report, fields) + "\n")
        return ExitStatus.YES if fields["valid"] else ExitStatus.NO
    settings = {"n": n, "torus": options["torus"], "rows": rows, "base": base or 0}
    with reporter(options.pop("progress")) as tell:
        prefixes, counts = shard_of_table(
            n, rows, **options, report=tell, shard=common.shard(shard)
        )
        with common.output_file(output) as file:
            write_table(file, prefixes, common.while_read(counts, file), form, settings)
    return ExitStatus.YES


def _read(path: str, n: int, hints: Hints, rows: int | None, options: dict[str, Any]) -> Subtotals:
    from nqueens.reading.subtotals import read_subtotals

    def count(prefixes: Any) -> Any:
        return nqueens.prefix_counts(n, prefixes, **options)[1]

    def read(source: Any) -> Subtotals:
        return read_subtotals(source, n, hints, rows, options["torus"], count)

    return common.read_input(path, read, lambda table: table.note)


def _check(
    n: int, table: Subtotals, only_given: bool, most: int | None, options: dict[str, Any]
) -> tuple[str, dict[str, Any]]:
    from nqueens.grading.subtotals import exact_sum, grade_subtotals

    wrong, repeated, missing, sizes, total = grade_subtotals(n, table, only_given, most, options)
    rows, claimed = table.prefixes.shape[1], exact_sum(table.counts)

    def words(prefix: list[int]) -> str:
        return " ".join(map(str, prefix))

    faults = {
        "wrong": [
            f"line {each['line']}: {words(each['prefix'])} should have {each['count']}, "
            f"not {each['given']}"
            for each in wrong
        ],
        "repeated": [
            f"line {each['line']}: {words(each['prefix'])} repeats line {each['first']}"
            for each in repeated
        ],
        "missing": [f"{words(each['prefix'])}, which has {each['count']}" for each in missing],
    }
    lines = [
        f"{plural(len(table.lines), 'subtotal')} of {plural(rows, 'row')}, counted from "
        f"{table.base}, add up to {claimed}; {'their' if only_given else 'the'} count is {total}"
    ]
    for (kind, named), size in zip(faults.items(), sizes, strict=False):
        lines += [f"{size:,} {kind}", *(f"  {fault}" for fault in named)]
        if size > len(named):
            lines.append(f"  and {size - len(named):,} more, which --json names")
    fields = {"valid": not any(sizes), "n": n, "torus": options["torus"], "rows": rows}
    fields |= {"base": table.base, "lines": len(table.lines), "sum": str(claimed)}
    fields |= {"count": str(total), "wrong": wrong, "repeated": repeated, "missing": missing}
    return "\n".join(lines), fields


COMMANDS = (prefix_counts,)
