"""The command prefix-counts."""

from functools import partial
from typing import Any

import click

from nqueens.cli import flags, inputs, outputs
from nqueens.cli.exit_status import ExitStatus
from nqueens.reading.hints import Hints
from nqueens.runner.progress import reporter


@click.command("prefix-counts")
@click.argument("n", type=int)
@click.option("--rows", type=int, metavar="K", help="The rows in a prefix.")
@flags.torus_option
@click.option("--base", type=click.IntRange(0, 1), help="What columns count from, in and out.")
@flags.file_option("--check", help="Check these lines of a prefix and your solver's subtotal.")
@click.option("--only-given", is_flag=True, help="Check just those lines; none is then missing.")
@click.option("--field", metavar="NAME", help="The subtotals' column: its name, or place from 1.")
@click.option("--shard", metavar="I/K", help="Write only part I of K of the lines.")
@flags.workers_option
@flags.progress_option
@flags.table_options
@flags.json_option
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
    form = outputs.output_form(output, form, as_json, flags.TABLE_ENDINGS)
    flags.refuse_together({"--check": check, "--format csv": form == "csv"})
    flags.refuse_together({"--check": check, "--shard": shard})
    options["progress"] = outputs.bar(progress)
    outputs.check_outputs(check, output)
    if check is not None:
        from nqueens.grading.subtotals import SubtotalsGrader

        grader = SubtotalsGrader(n, **options)
        read = partial(grader.read, hints=Hints(base=base, field=field), rows=rows)
        table = inputs.read_input(check, read, lambda table: table.note)
        grade = grader.grade(table, only_given=only_given, name_all=form == "json")
        outputs.write_text(output, outputs.shown(form == "json", str(grade), grade.fields()) + "\n")
        return ExitStatus.YES if grade.valid else ExitStatus.NO
    settings = {"n": n, "torus": options["torus"], "rows": rows, "base": base or 0}
    with reporter(options.pop("progress")) as tell:
        prefixes, counts = shard_of_table(n, rows, **options, report=tell, shard=flags.shard(shard))
        with outputs.output_file(output) as file:
            write_table(file, prefixes, outputs.while_read(counts, file), form, settings)
    return ExitStatus.YES


COMMANDS = (prefix_counts,)
