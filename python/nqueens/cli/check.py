"""The command check. All that it imports as it runs needs NumPy."""

from __future__ import annotations

import itertools
from functools import partial
from typing import TYPE_CHECKING, Any

import click

import nqueens
from nqueens.base.words import plural
from nqueens.boards.problem import Problem, make_problem
from nqueens.cli import common
from nqueens.cli.common import ExitStatus, show
from nqueens.errors import InputError
from nqueens.reading.hints import Hints

if TYPE_CHECKING:
    from nqueens.boards.puzzle import Puzzle
    from nqueens.boards.squares import Integers
    from nqueens.reading.found import Found

#: How many attacking pairs, or queens on forbidden squares, are named.
_NAMED = 20

#: A verdict's lines, and the same as JSON values.
Report = tuple[list[str], dict[str, Any]]


@click.command()
@click.argument("file", type=common.PATH)
@common.file_options
@common.torus_option
@click.option("--all", "complete", is_flag=True, help="Also look for missing solutions.")
@common.unique_option
@click.option("--queens", type=int, help="A solution has this many queens.")
@click.option("--columns", type=int, help="The boards are rectangles of this many columns.")
@common.drawing_options
@common.json_option
def check(
    file: str,
    hints: Hints,
    torus: bool,
    complete: bool,
    unique: bool | str,
    queens: int | None,
    columns: int | None,
    draw: bool,
    svg: str | None,
    as_json: bool,
) -> ExitStatus:
    """Check one board, or another solver's whole output. FILE may be - for standard input."""
    from nqueens.boards.arrays import as_width
    from nqueens.grading.boards import by_size, other_problem
    from nqueens.reading.found import usual_size

    common.refuse_mixed_output(draw, svg, as_json)
    common.check_outputs(file, svg)
    hints = hints._replace(columns=as_width(columns))
    found = common.read_boards(file, hints, may_be_blank=complete and hints.n is not None)
    torus = torus or found.torus
    problem_of = partial(make_problem, torus=torus, unique=unique, queens=queens, columns=columns)
    problem = problem_of(usual_size(found.sizes) if hints.n is None else hints.n)
    if draw or svg:
        common.draw_board(found.only_board(), torus, draw, svg, problem.shape)
    if len(found) == 1 and not complete:
        lines, fields = _check_one(found.puzzle(0), problem, found.base)
    else:
        sizes = by_size(found, hints.n)
        lines, fields = _merged(
            [_check_many(found, problem_of(n), at, complete) for n, at in sizes]
        )
    # "Invalid" is a verdict on someone's solver, so a doubt about the reading comes first.
    if not fields["valid"] and found.rivals and not hints.form:
        raise InputError(
            f"{file}: not all of its lists are distinct solutions{found.rivals}, "
            "or take them all with --form list"
        )
    if fields.get("queens", 0) >= 2 * problem.side > 0 and not fields["valid"]:
        click.echo(
            f"nqueens: {file}: this was read as one board; if it is several, set them apart with "
            "blank space, or say which symbol is a queen with --queen-symbols",
            err=True,
        )
    if not fields["valid"] and (options := other_problem(found, problem)):
        advice = f"{file}: no queen attacks another, so all would be solutions with {options}"
        if "--columns" in options and len(found) == fields.get("invalid", 1):
            raise InputError(f"{advice}; to judge them as square, give --columns {problem.n}")
        click.echo(f"nqueens: {advice}", err=True)
    if svg != "-":
        show(as_json, "\n".join(lines), fields)
    return ExitStatus.YES if fields["valid"] else ExitStatus.NO


def _check_one(puzzle: Puzzle, problem: Problem, base: int) -> Report:
    """A verdict and its details, with squares counted as the file counts."""
    from nqueens.boards.checking import attacking_pairs
    from nqueens.boards.puzzle import forbids, queens_of

    n, torus, wanted, queens = problem.n, problem.torus, problem.wanted[0], queens_of(puzzle)
    conflicts = nqueens.conflicts(puzzle, torus=torus)
    named = itertools.islice(attacking_pairs(puzzle, torus), _NAMED if conflicts else 0)
    pairs = [([x + base for x in a], [x + base for x in b], family) for a, b, family in named]
    trespassers = (queens[forbids(puzzle, queens)] + base).tolist()
    valid = len(queens) == wanted and not conflicts and not trespassers
    if valid:
        lines = [f"valid: {plural(wanted, 'queen')}, and none attacks another"]
    elif conflicts or trespassers:
        lines = [f"invalid: {plural(conflicts, 'attacking pair')}; (row, column) count from {base}"]
    elif len(queens) > wanted:
        lines = [f"invalid: {plural(len(queens), 'queen')}, and not {wanted:,}"]
    else:
        lines = [
            f"incomplete: {len(queens):,} of {plural(wanted, 'queen')}, and none attacks another"
        ]
    families = ("row", "column", "diagonal", "diagonal")
    lines += [f"  {tuple(a)} and {tuple(b)} share a {families[family]}" for a, b, family in pairs]
    if conflicts > len(pairs):
        lines.append(f"  and {conflicts - len(pairs):,} more")
    lines += [f"  {tuple(square)} is a forbidden square" for square in trespassers[:_NAMED]]
    fields = {"valid": valid, "n": n, "base": base, "queens": len(queens), "conflicts": conflicts}
    return lines, {
        **fields,
        "pairs": [pair[:2] for pair in pairs],
        "forbidden": trespassers[:_NAMED],
    }


def _merged(reports: list[Report]) -> Report:
    """With several sizes, the figures are those of them all, and ``sizes`` has each one's."""
    if len(reports) == 1:
        return reports[0]
    sizes = [fields for _, fields in reports]
    whole = max(sizes[::-1], key=lambda fields: fields["boards"]) | {"sizes": sizes}
    for key in whole.keys() - {"n", "base", "valid", "sizes"}:
        values = [fields[key] for fields in sizes]
        if isinstance(values[0], list):
            whole[key] = list(itertools.chain(*values))
        else:
            whole[key] = type(values[0])(sum(map(int, values)))
    whole["valid"] = all(fields["valid"] for fields in sizes)
    return [line for lines, _ in reports for line in lines], whole


def _check_many(found: Found, problem: Problem, places: Integers, complete: bool) -> Report:
    from nqueens.grading.boards import EXAMPLES, find_missing, grade

    invalid, duplicates, distinct = grade(found, places, problem)
    n, unique = problem.n, problem.unique
    size = f"side {n}" if problem.columns is None else f"{n} x {problem.columns}"
    faults = [[int(found.lines[i]), _fault(found, i, problem)] for i in invalid[:EXAMPLES]]
    repeats = [[int(found.lines[i]) for i in pair] for pair in duplicates[:EXAMPLES]]
    noun, verb = ("class", "is in the class of") if unique else ("solution", "repeats")
    lines = [
        f"{plural(len(places), 'board')} of {size}: {plural(len(distinct), f'distinct {noun}')}"
    ]
    lines += [f"{len(invalid):,} invalid", *(f"  line {line}: {fault}" for line, fault in faults)]
    lines += [plural(len(duplicates), "duplicate")]
    lines += [f"  line {line} {verb} line {first}" for line, first in repeats]
    fields = {
        "valid": len(distinct) == len(places),
        "n": n,
        "base": found.base,
        "boards": len(places),
        "distinct": len(distinct),
        "invalid": len(invalid),
        "invalid_examples": faults,
        "duplicates": len(duplicates),
        "duplicate_examples": repeats,
    }
    if complete:
        total, missing, examples = find_missing(distinct, problem)
        examples = [[column + found.base * (column >= 0) for column in board] for board in examples]
        lines += [f"{missing:,} missing, of {plural(total, noun)}"]
        lines += [f"  {' '.join(map(str, board))}" for board in examples]
        fields |= {"count": str(total), "missing": str(missing), "missing_examples": examples}
        fields["valid"] = fields["valid"] and not missing
    return lines, fields


def _fault(found: Found, index: int, problem: Problem) -> str:
    if (side := found.sizes[index]) != problem.n:
        return f"its side is {side}, not {problem.n}"
    try:
        verdict, *details = _check_one(found.puzzle(index), problem, found.base)[0]
    except InputError as error:
        return str(error).partition(": ")[2]
    return details[0].strip() if details else verdict


COMMANDS = (check,)
