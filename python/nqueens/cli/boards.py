"""The commands list, sample and solve.

All that they import as they run needs NumPy, which other commands must not wait for.
"""

from __future__ import annotations

import itertools
import shutil
import tempfile
from collections.abc import Iterable
from typing import Any

import click

import nqueens
from nqueens.base import files
from nqueens.base.arguments import integer
from nqueens.boards.problem import make_problem
from nqueens.cli import flags, inputs, outputs
from nqueens.cli.exit_status import ExitStatus
from nqueens.cli.outputs import show
from nqueens.errors import NoSolutionError
from nqueens.reading.hints import Hints

_ENDINGS = {".txt": "text", ".csv": "csv", ".npy": "npy", ".json": "array", ".jsonl": "json"}
_output_options = flags.together(
    flags.file_option(
        "--output", "-o", writes=_ENDINGS, default="-", help="[default: standard output]"
    ),
    click.option(
        "--format",
        "form",
        type=click.Choice(["text", "csv", "json", "npy"]),
        help="[default: by the output's ending, or text]",
    ),
    click.option("--json", "as_json", is_flag=True, help="Print a JSON array on each line."),
)


@click.command("list")
@flags.board_argument
@flags.torus_option
@flags.unique_option
@flags.symmetry_option
@flags.queens_option
@flags.columns_option
@click.option("--start", type=int, default=0, help="Begin at this solution, counted from 0.")
@click.option("--limit", type=int, help="Stop after so many.")
@flags.workers_option
@flags.progress_option
@_output_options
def list_solutions(
    board: str, hints: Hints, output: str, form: str | None, as_json: bool, **options: Any
) -> ExitStatus:
    """List solutions in dictionary order, one a line, as each row's column."""
    form = outputs.output_form(output, form, as_json, _ENDINGS)
    outputs.check_outputs(board, output)
    loaded, options["torus"] = inputs.load_board(board, hints, options["torus"])
    options["progress"] = outputs.bar(options["progress"])
    stream = nqueens.iter_solutions(loaded, **options)
    # Any refusal has come by the first batch, and so before the output is overwritten.
    batches = itertools.chain(list(itertools.islice(stream, 1)), stream)
    problem = make_problem(loaded, queens=options["queens"], columns=options["columns"])
    count = _write(batches, problem.shape, output, form, hints.base or 0)
    return ExitStatus.YES if count or options["limit"] == 0 else ExitStatus.NO


@click.command()
@flags.board_argument
@click.argument("number", type=int, default=1)
@flags.torus_option
@click.option("--seed", type=int, help="Draw the same boards each time.")
@flags.workers_option
@flags.progress_option
@_output_options
def sample(
    board: str,
    number: int,
    hints: Hints,
    output: str,
    form: str | None,
    as_json: bool,
    **options: Any,
) -> ExitStatus:
    """Print one random solution, or NUMBER of them, drawn uniformly and with replacement.

    A blank board's side may be up to 32, or 29 on the torus. From 24, a flat board's evenness is
    measured but not proved.
    """
    form = outputs.output_form(output, form, as_json, _ENDINGS)
    outputs.check_outputs(board, output)
    loaded, options["torus"] = inputs.load_board(board, hints, options["torus"])
    options["progress"] = outputs.bar(options["progress"])
    try:
        boards = nqueens.sample(loaded, integer("NUMBER", number), **options)
    except NoSolutionError:
        click.echo("no solution", err=True)
        return ExitStatus.NO
    _write([boards], make_problem(loaded).shape, output, form, hints.base or 0)
    return ExitStatus.YES


def _write(
    batches: Iterable[Any], shape: tuple[int, int], output: str, form: str, base: int
) -> int:
    """Write boards in one of the forms, and return how many."""
    from nqueens.boards import writing

    with outputs.output_file(output) as file:
        batches = outputs.while_read(batches, file)
        if form != "npy" or file.seekable():
            return writing.write_boards(file, batches, shape, form, base)
        # The header, which comes first, has the count.
        with tempfile.TemporaryFile(buffering=0) as spool:
            name = f"a temporary file in {tempfile.gettempdir()}"
            writer = files.whole_writer(spool, name, seekable=True)
            count = writing.write_boards(writer, batches, shape, form, base)
            spool.seek(0)
            shutil.copyfileobj(spool, file)
        return count


@click.command()
@flags.board_argument
@flags.torus_option
@flags.queens_option
@click.option("--seed", type=int, help="Find a random solution.")
@click.option("--multiplier", type=int, help="On the torus: column = multiplier * row + shift.")
@click.option("--shift", type=int, help="See --multiplier.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Give up, with exit status 3.")
@flags.drawing_options
@flags.file_option(
    "--dimacs",
    writes=[".cnf", ".dimacs"],
    help="Write it as CNF for a SAT solver, and do not solve.",
)
@flags.json_option
def solve(
    board: str,
    hints: Hints,
    torus: bool,
    draw: bool,
    svg: str | None,
    dots: bool,
    dimacs: str | None,
    as_json: bool,
    **options: Any,
) -> ExitStatus:
    """Print one solution of the N x N board, or of the puzzle in FILE."""
    from nqueens.boards import writing
    from nqueens.boards.draw import require_drawable
    from nqueens.boards.puzzle import constraints_of

    flags.refuse_mixed_output(draw, svg, dots, as_json)
    outputs.check_outputs(board, svg, dimacs)
    loaded, torus = inputs.load_board(board, hints, torus)
    base = hints.base
    n = loaded if isinstance(loaded, int) else loaded.n
    if isinstance(loaded, int):
        flags.refuse_together({"--base": base is not None, "--draw": draw, "--dimacs": dimacs})
    if dimacs:
        given = {f"--{name}": value is not None for name, value in options.items()}
        flags.refuse_together(
            {"--dimacs": True, **given, "--draw": draw, "--svg": svg, "--json": as_json}
        )
        outputs.write_text(dimacs, nqueens.to_dimacs(loaded, torus=torus))
        return ExitStatus.YES
    if draw or svg:
        require_drawable(n)
    columns = nqueens.solve(loaded, torus=torus, **options)
    if as_json:
        listed = None if columns is None else writing.counted_from(columns, base or 0).tolist()
        show(True, "", {"n": n, "torus": torus, "base": base or 0, "board": listed})
    if columns is None:
        click.echo("no solution", err=True)
        return ExitStatus.NO
    if draw or svg:
        constraints = {} if isinstance(loaded, int) else constraints_of(loaded)
        constraints["placed"] = [square for square in enumerate(columns.tolist()) if square[1] >= 0]
        outputs.draw_board(nqueens.Puzzle(n, **constraints), torus, draw, svg, dots)
    if not (as_json or draw or svg == "-"):
        with outputs.output_file("-") as file:
            writing.write_boards(file, [columns[None]], (n, n), "text", base or 0)
    return ExitStatus.YES


COMMANDS = (list_solutions, sample, solve)
