"""The command square-counts."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click

from nqueens.boards.problem import make_problem
from nqueens.cli import flags, inputs, outputs, running
from nqueens.cli.exit_status import ExitStatus
from nqueens.reading.hints import Hints

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from nqueens.boards.puzzle import Puzzle

_PICTURES = (".png", ".svg", ".pdf")


class _Rows:
    """The rows that --rows selects, converted to count from 0.

    They are kept as ranges, since n has not been checked yet and may be huge.
    """

    def __init__(self, text: str, n: int, base: int) -> None:
        self._spans = []
        for part in text.split(","):
            span = flags.first_to_last(part)
            if span is None:
                raise click.UsageError(f"--rows must be like 0,3 or 0-4, not {text[:40]!r}")
            if not base <= span.start < span.stop <= n + base:
                last = n - 1 + base
                raise click.UsageError(
                    f"--rows must rise, and lie between {base} and {last}, not {part}"
                )
            self._spans.append(range(span.start - base, span.stop - base))

    def __iter__(self) -> Iterator[int]:
        return itertools.chain(*self._spans)


def board_and_rows(word: str, hints: Hints, rows: str | None) -> tuple[int | Puzzle, Iterable[int]]:
    board, torus = inputs.load_board(word, hints, torus=False)
    if torus:
        raise click.UsageError(f"{word} is of a torus, but square-counts takes flat boards")
    n = board if isinstance(board, int) else board.n
    return board, range(n) if rows is None else _Rows(rows, n, hints.base or 0)


@click.command("square-counts")
@flags.board_argument
@click.option(
    "--rows",
    metavar="LIST",
    help="Such as 0,3 or 0-4, counted from 0 or from --base. [default: all]",
)
@running.run_options("FOLDER")
@flags.table_options
@flags.file_option(
    "--heat-map", writes=_PICTURES, help="Also draw them into this .png, .svg or .pdf file."
)
@flags.json_option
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
    from nqueens.counting.square_counts import count_squares, job_of

    form = outputs.output_form(output, form, as_json, flags.TABLE_ENDINGS)
    outputs.check_outputs(board, output, heat_map)
    if heat_map and outputs.ending_of(heat_map) not in _PICTURES:
        raise click.UsageError(f"--heat-map must end in one of {', '.join(_PICTURES)}")
    if heat_map:
        from nqueens import plot  # Without Matplotlib this fails, and it must before the count.
    loaded, wanted = board_and_rows(board, hints, rows)
    problem = make_problem(loaded)
    if how.is_shard:
        given = {"--output": output != "-", "--heat-map": heat_map}
        flags.refuse_any(given, "cannot be combined with --shard")
        return running.run_shard(job_of(problem, wanted), how, form == "json")
    with how.connected() as options:
        outcome = count_squares(problem, wanted, options)
    counts = outcome.total
    if counts is not None:  # It is None if a checkpoint's records do not add up.
        base = hints.base or 0
        numbers = [row + base for row in wanted]
        outputs.write_text(output, _table(counts, numbers, base, form))
        if heat_map:
            figure = plot.heat_map(counts, rows=numbers, base=base)
            with outputs.output_file(heat_map) as file:
                figure.savefig(file, format=outputs.ending_of(heat_map).removeprefix("."))
    return running.show_doubts(outcome)


def _table(counts: NDArray[Any], rows: list[int], base: int, form: str) -> str:
    cells = [list(map(str, row)) for row in counts.tolist()]
    if form == "json":
        lines = [json.dumps({"n": counts.shape[1], "base": base, "rows": rows, "counts": cells})]
    elif form == "csv":
        lines = [",".join(row) for row in cells]
    else:
        width = len(str(counts.max(initial=0)))
        lines = [" ".join(cell.rjust(width) for cell in row) for row in cells]
    return "".join(f"{line}\n" for line in lines)


COMMANDS = (square_counts,)
