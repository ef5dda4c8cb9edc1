"""The command check. All that it imports as it runs needs NumPy."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, Any

import click

import nqueens
from nqueens.cli import common
from nqueens.cli.common import Status, plural, show
from nqueens.errors import InputError
from nqueens.formats.hints import Hints

if TYPE_CHECKING:
    from nqueens.boards.puzzle import Puzzle
    from nqueens.boards.squares import Integers
    from nqueens.formats.reading.found import Found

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
@common.drawing_options
@common.json_option
def check(
    file: str,
    hints: Hints,
    torus: bool,
    complete: bool,
    unique: bool | str,
    draw: bool,
    svg: str | None,
    as_json: bool,
) -> Status:
    """Check one board, or another solver's whole output. FILE may be - for standard input."""
    from nqueens.boards.problem import check_unique
    from nqueens.formats.reading.found import advice_on, only_board

    common.refuse_mixed_output(draw, svg, as_json)
    common.check_outputs(file, svg)
    found = common.read_boards(file, hints, may_be_blank=complete and hints.n is not None)
    torus = torus or found.torus
    check_unique(unique, torus, None)
    if draw or svg:
        common.draw_board(only_board(found), torus, draw, svg)
    if len(found) == 1 and not complete:
        lines, fields = _check_one(found.puzzle(0), torus, found.base)
    else:
        lines, fields = _check_sizes(found, hints.n, torus, unique, complete)
    # "Invalid" is a verdict on someone's solver, so a doubt about the reading comes first.
    if not fields["valid"] and len(found.fields) > 1 and not hints.form:
        raise InputError(
            f"{file}: not all of its lists are distinct solutions{advice_on(found.fields)}, "
            "or take them all with --form list"
        )
    if fields.get("queens", 0) >= 2 * fields["n"] > 0:
        click.echo(
            f"nqueens: {file}: this was read as one board; if it is several, set them apart with "
            "blank space, or say which symbol is a queen with --queen-symbols",
            err=True,
        )
    if svg != "-":
        show(as_json, "\n".join(lines), fields)
    return Status.YES if fields["valid"] else Status.NO


def _check_one(puzzle: Puzzle, torus: bool, base: int) -> Report:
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
    if conflicts > len(pairs):
        lines.append(f"  and {conflicts - len(pairs):,} more")
    lines += [f"  {tuple(square)} is a forbidden square" for square in trespassers[:_NAMED]]
    fields = {"valid": valid, "n": n, "base": base, "queens": len(queens), "conflicts": conflicts}
    return lines, {
        **fields,
        "pairs": [pair[:2] for pair in pairs],
        "forbidden": trespassers[:_NAMED],
    }


def _check_sizes(
    found: Found, n: int | None, torus: bool, unique: bool | str, complete: bool
) -> Report:
    """With several sizes, the figures are those of them all, and ``sizes`` has each one's."""
    from nqueens.judging.grading import by_size

    reports = [_check_many(found, *size, torus, unique, complete) for size in by_size(found, n)]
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


def _check_many(
    found: Found, n: int, places: Integers, torus: bool, unique: bool | str, complete: bool
) -> Report:
    from nqueens.judging.grading import EXAMPLES, find_missing, grade

    invalid, duplicates, distinct = grade(found, n, places, torus, unique)
    faults = [[int(found.lines[i]), _fault(found, i, n, torus)] for i in invalid[:EXAMPLES]]
    repeats = [[int(found.lines[i]) for i in pair] for pair in duplicates[:EXAMPLES]]
    noun, verb = ("class", "is in the class of") if unique else ("solution", "repeats")
    lines = [
        f"{plural(len(places), 'board')} of side {n}: {plural(len(distinct), f'distinct {noun}')}"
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
        total, missing, examples = find_missing(distinct, torus, unique)
        examples = [[column + found.base for column in board] for board in examples]
        lines += [f"{missing:,} missing, of {plural(total, noun)}"]
        lines += [f"  {' '.join(map(str, board))}" for board in examples]
        fields |= {"count": str(total), "missing": str(missing), "missing_examples": examples}
        fields["valid"] = fields["valid"] and not missing
    return lines, fields


def _fault(found: Found, index: int, n: int, torus: bool) -> str:
    if (side := found.sizes()[index]) != n:
        return f"its side is {side}, not {n}"
    try:
        verdict, *details = _check_one(found.puzzle(index), torus, found.base)[0]
    except InputError as error:
        return str(error).partition(": ")[2]
    return details[0].strip() if details else verdict


COMMANDS = (check,)
