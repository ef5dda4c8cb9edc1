"""The command square-counts."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

import nqueens
from nqueens.boards.problem import make_problem
from nqueens.cli import common, running
from nqueens.cli.common import ExitStatus
from nqueens.reading.hints import Hints

if TYPE_CHECKING:
    from nqueens.boards.puzzle import Puzzle

_PICTURES = (".png", ".svg", ".pdf")


def _rows(text: str, n: int, base: int) -> list[range]:
    rows = []
    for part in text.split(","):
        span = common.first_to_last(part)
        if span is None:
            raise click.UsageError(f"--rows must be like 0,3 or 0-4, not {text[:40]!r}")
        if not base <= span.start < span.stop <= n + base:
            raise click.UsageError(f"--rows must rise from {base} to {n - 1 + base}, not {part}")
        rows.append(range(span.start - base, span.stop - base))
    return rows


def board_and_rows(word: str, hints: Hints, rows: str | None) -> tuple[int | Puzzle, Iterable[int]]:
    board, torus = common.load_board(word, hints, torus=False)
    if torus:
        raise click.UsageError(f"{word} is of a torus, but square-counts takes flat boards")
    n = board if isinstance(board, int) else board.n
    return board, range(n) if rows is None else itertools.chain(*_rows(rows, n, hints.base or 0))


@click.command("square-counts")
@common.board_argument
@click.option("--rows", metavar="LIST", help="Such as 0,3 or 0-4. [default: all]")
@running.run_options("FOLDER")
@common.table_options
@common.file_option("--heat-map", help="Also draw them into this .png, .svg or .pdf file.")
@common.json_option
def square_counts(
    board: str,
    hints: Hints,
    rows: str | None,
    how: running.How,
    output: str,
    form: str | None,
    heat_map: str | None,
    as_json: bool,
) -> ExitStatus:
    """Count, for each square, the solutions that have a queen there."""
    form = common.output_form(output, form, as_json, common.TABLE_ENDINGS)
    common.check_outputs(board, output, heat_map)
    if heat_map and not heat_map.lower().endswith(_PICTURES):
        raise click.UsageError(f"--heat-map must end in one of {', '.join(_PICTURES)}")
    if heat_map:
        from nqueens import plot  # Without Matplotlib this fails, and it must before the count.
    (loaded, wanted), base = board_and_rows(board, hints, rows), hints.base or 0
    with how.connected() as options:
        settings = options._asdict()
        if (shard := settings.pop("shard")).parts > 1:
            common.refuse_together({"--shard": True, "--output": output != "-"})
            common.refuse_together({"--shard": True, "--heat-map": heat_map})
            if how.checkpoint is None:
                raise click.UsageError("--shard needs --checkpoint FOLDER, to be merged")
            state = nqueens.run_shard(loaded, shard, rows=wanted, **settings)
            how.show_saved(state.problem, form == "json")
            return ExitStatus.YES
        wanted, again = (wanted, wanted) if rows is None else itertools.tee(wanted)
        counts = nqueens.square_counts(loaded, rows=wanted, **settings)

    n, numbers = counts.shape[1], [row + base for row in again]
    cells = [list(map(str, row)) for row in counts.tolist()]
    if form == "json":
        lines = [json.dumps({"n": n, "base": base, "rows": numbers, "counts": cells})]
    elif form == "csv":
        lines = [",".join(row) for row in cells]
    else:
        width = len(str(counts.max(initial=0)))
        lines = [" ".join(cell.rjust(width) for cell in row) for row in cells]
    common.write_text(output, "".join(f"{line}\n" for line in lines))
    if heat_map:
        figure = plot.heat_map(counts, rows=numbers, base=base)
        with common.output_file(heat_map) as file:
            figure.savefig(file, format=heat_map[-3:].lower())
    if how.checkpoint is None or not counts.size:
        return ExitStatus.YES
    from nqueens.jobs.plausibility import judge

    faults, warnings, _ = judge(make_problem(loaded), sum(counts[0].tolist()))
    return running.show_doubts(faults, warnings)


COMMANDS = (square_counts,)
