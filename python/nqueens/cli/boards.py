"""The commands list, solve and check.

All that they import as they run needs NumPy, which other commands must not wait for.
"""

from __future__ import annotations

import itertools
import shutil
import tempfile
from typing import TYPE_CHECKING, Any

import click

import nqueens
from nqueens.base import files
from nqueens.boards.problem import make_problem
from nqueens.cli import common
from nqueens.cli.common import Status, plural, show
from nqueens.formats.hints import Hints

if TYPE_CHECKING:
    from nqueens.boards.puzzle import Puzzle
    from nqueens.formats.reading.found import Found

#: How many attacking pairs, or queens on forbidden squares, are named.
_NAMED = 20

_drawing_options = common.options(
    click.option("--draw", is_flag=True, help="Draw the board as text."),
    common.file_option("--svg", help="Draw the board into this file."),
)


@click.command("list")
@common.board_argument
@common.torus_option
@common.unique_option
@common.symmetry_option
@common.queens_option
@common.columns_option
@click.option("--limit", type=int, help="Stop after so many.")
@common.workers_option
@common.file_option("--output", "-o", default="-", help="[default: standard output]")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "json", "npy"]),
    help="[default: by the output's ending, or text]",
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array on each line.")
def list_solutions(
    board: str,
    hints: Hints,
    output: str,
    form: str | None,
    as_json: bool,
    **options: Any,
) -> Status:
    """List solutions in dictionary order, one a line, as each row's column."""
    from nqueens.formats import writing

    endings = {".csv": "csv", ".npy": "npy", ".json": "json", ".jsonl": "json"}
    form = common.output_form(output, form, as_json, endings)
    common.refuse_overwrite(board, output)
    (loaded, options["torus"]), base = common.load_board(board, hints, options["torus"]), hints.base
    stream = nqueens.iter_solutions(loaded, **options)
    # Any refusal has come by the first batch, and so before the output is overwritten.
    batches = itertools.chain(list(itertools.islice(stream, 1)), stream)
    problem = make_problem(loaded, queens=options["queens"], columns=options["columns"])
    shape, gaps = problem.shape, problem.has_gaps
    with common.output_file(output) as file:
        if form != "npy":
            count = writing.write_lines(file, batches, shape, form, base or 0)
        elif output != "-" and file.seekable():
            count = writing.write_npy(file, batches, shape, base or 0, gaps)
        else:
            # The header, which comes first, has the count.
            with tempfile.TemporaryFile(buffering=0) as spool:
                name = f"a temporary file in {tempfile.gettempdir()}"
                count = writing.write_npy(
                    files.whole_writer(spool, name), batches, shape, base or 0, gaps
                )
                spool.seek(0)
                shutil.copyfileobj(spool, file)
    return Status.YES if count or options["limit"] == 0 else Status.NO


@click.command()
@common.board_argument
@common.torus_option
@common.queens_option
@click.option("--seed", type=int, help="Find a random solution.")
@click.option("--multiplier", type=int, help="On the torus: column = multiplier * row + shift.")
@click.option("--shift", type=int, help="See --multiplier.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Give up, with exit status 3.")
@_drawing_options
@common.file_option("--dimacs", help="Write it as CNF for a SAT solver, and do not solve.")
@common.json_option
def solve(
    board: str,
    hints: Hints,
    torus: bool,
    draw: bool,
    svg: str | None,
    dimacs: str | None,
    as_json: bool,
    **options: Any,
) -> Status:
    """Print one solution of the N x N board, or of the puzzle in FILE."""
    from nqueens.boards import drawing
    from nqueens.boards.puzzle import constraints_of
    from nqueens.formats import writing

    _refuse_mixed_output(draw, svg, as_json)
    common.refuse_overwrite(board, svg, dimacs)
    (loaded, torus), base = common.load_board(board, hints, torus), hints.base
    n = loaded if isinstance(loaded, int) else loaded.n
    if isinstance(loaded, int):
        common.refuse_together({"--base": base is not None, "--draw": draw, "--dimacs": dimacs})
    if dimacs:
        given = {f"--{name}": value is not None for name, value in options.items()}
        common.refuse_together(
            {"--dimacs": True, **given, "--draw": draw, "--svg": svg, "--json": as_json}
        )
        common.write_text(dimacs, nqueens.to_dimacs(loaded, torus=torus))
        return Status.YES
    if draw or svg:
        drawing.require_drawable(n)
    columns = nqueens.solve(loaded, torus=torus, **options)
    if as_json:
        listed = None if columns is None else writing.counted_from(columns, base or 0).tolist()
        show(True, "", {"n": n, "torus": torus, "base": base or 0, "board": listed})
    if columns is None:
        click.echo("no solution", err=True)
        return Status.NO
    if draw or svg:
        constraints = {} if isinstance(loaded, int) else constraints_of(loaded)
        constraints["placed"] = [square for square in enumerate(columns.tolist()) if square[1] >= 0]
        _draw(nqueens.Puzzle(n, **constraints), torus, draw, svg)
    if not (as_json or draw or svg == "-"):
        with common.output_file("-") as file:
            writing.write_lines(file, [columns[None]], (n, n), "text", base or 0)
    return Status.YES


@click.command()
@click.argument("file")
@common.file_options
@common.torus_option
@click.option("--all", "complete", is_flag=True, help="Also look for missing solutions.")
@_drawing_options
@common.json_option
def check(
    file: str,
    hints: Hints,
    torus: bool,
    complete: bool,
    draw: bool,
    svg: str | None,
    as_json: bool,
) -> Status:
    """Check one board, or another solver's whole output. FILE may be - for standard input."""
    _refuse_mixed_output(draw, svg, as_json)
    common.refuse_overwrite(file, svg)
    found = common.read_boards(file, hints, may_be_blank=complete and hints.n is not None)
    torus = torus or found.torus
    if draw or svg:
        from nqueens.formats.reading.found import only_board

        _draw(only_board(found), torus, draw, svg)
    if len(found) == 1 and not complete:
        lines, fields = _check_one(found.puzzle(0), torus, found.base)
    else:
        lines, fields = _check_many(found, hints.n, torus, complete)
    if svg != "-":
        show(as_json, "\n".join(lines), fields)
    return Status.YES if fields["valid"] else Status.NO


def _refuse_mixed_output(draw: bool, svg: str | None, as_json: bool) -> None:
    common.refuse_together({"--draw": draw, "--svg -": svg == "-", "--json": as_json})


def _draw(puzzle: Puzzle, torus: bool, as_text: bool, svg: str | None) -> None:
    picture = nqueens.draw(puzzle, torus=torus)
    if svg:
        common.write_text(svg, picture.svg)
    if as_text:
        click.echo(str(picture))


def _check_one(puzzle: Puzzle, torus: bool, base: int) -> tuple[list[str], dict[str, Any]]:
    """A verdict and its details, with squares counted as the file counts."""
    from nqueens.boards.checking import attacking_pairs
    from nqueens.boards.puzzle import forbids, queens_of

    n, queens = puzzle.n, queens_of(puzzle)
    conflicts = nqueens.conflicts(puzzle, torus=torus)
    named = itertools.islice(attacking_pairs(puzzle, torus), _NAMED if conflicts else 0)
    pairs = [([x + base for x in a], [x + base for x in b], family) for a, b, family in named]
    trespassers = (queens[forbids(puzzle, queens)] + base).tolist()
    valid = len(queens) == n and not conflicts and not trespassers
    if valid:
        lines = [f"valid: {plural(n, 'queen')}, and none attacks another"]
    elif conflicts or trespassers:
        lines = [f"invalid: {plural(conflicts, 'attacking pair')}; (row, column) count from {base}"]
    else:
        lines = [f"incomplete: {len(queens):,} of {plural(n, 'queen')}, and none attacks another"]
    families = ("row", "column", "diagonal", "diagonal")
    lines += [f"  {tuple(a)} and {tuple(b)} share a {families[family]}" for a, b, family in pairs]
    lines += [f"  and {conflicts - len(pairs):,} more"] * (conflicts > len(pairs))
    lines += [f"  {tuple(square)} is a forbidden square" for square in trespassers[:_NAMED]]
    fields = {"valid": valid, "n": n, "base": base, "queens": len(queens), "conflicts": conflicts}
    return lines, {
        **fields,
        "pairs": [pair[:2] for pair in pairs],
        "forbidden": trespassers[:_NAMED],
    }


def _check_many(
    found: Found, n: int | None, torus: bool, complete: bool
) -> tuple[list[str], dict[str, Any]]:
    from nqueens.formats.reading.found import usual_size
    from nqueens.judging.grading import EXAMPLES, find_missing, grade

    n = usual_size(found.sizes()) if n is None else n
    invalid, duplicates, distinct = grade(found, n, torus)
    faults = [[int(found.lines[i]), _fault(found, i, n, torus)] for i in invalid[:EXAMPLES]]
    repeats = [[int(found.lines[i]) for i in pair] for pair in duplicates[:EXAMPLES]]
    lines = [
        f"{plural(len(found), 'board')} of side {n}: {plural(len(distinct), 'distinct solution')}"
    ]
    lines += [f"{len(invalid):,} invalid", *(f"  line {line}: {fault}" for line, fault in faults)]
    lines += [plural(len(duplicates), "duplicate")]
    lines += [f"  line {line} repeats line {first}" for line, first in repeats]
    fields = {
        "valid": len(distinct) == len(found),
        "n": n,
        "base": found.base,
        "boards": len(found),
        "distinct": len(distinct),
        "invalid": len(invalid),
        "invalid_examples": faults,
        "duplicates": len(duplicates),
        "duplicate_examples": repeats,
    }
    if complete:
        total, missing, examples = find_missing(distinct, torus)
        examples = [[column + found.base for column in board] for board in examples]
        lines += [f"{missing:,} missing, of {plural(total, 'solution')}"]
        lines += [f"  {' '.join(map(str, board))}" for board in examples]
        fields |= {"count": str(total), "missing": str(missing), "missing_examples": examples}
        fields["valid"] = fields["valid"] and not missing
    return lines, fields


def _fault(found: Found, index: int, n: int, torus: bool) -> str:
    if (side := found.sizes()[index]) != n:
        return f"its side is {side}, not {n}"
    try:
        verdict, *details = _check_one(found.puzzle(index), torus, found.base)[0]
    except ValueError as error:
        return str(error).partition(": ")[2]
    return details[0].strip() if details else verdict


COMMANDS = (list_solutions, solve, check)
