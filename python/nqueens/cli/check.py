"""The command check. All that it imports as it runs needs NumPy."""

import click

from nqueens.cli import flags, inputs, outputs
from nqueens.cli.exit_status import ExitStatus
from nqueens.cli.outputs import show
from nqueens.reading.hints import Hints


@click.command()
@click.argument("file", type=flags.PATH)
@flags.file_options
@flags.torus_option
@click.option("--all", "complete", is_flag=True, help="Also look for missing solutions.")
@flags.unique_option
@click.option("--queens", type=int, help="A solution has this many queens.")
@click.option("--columns", type=int, help="The boards are rectangles of this many columns.")
@flags.drawing_options
@flags.json_option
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
    dots: bool,
    as_json: bool,
) -> ExitStatus:
    """Check one board, or another solver's whole output. FILE may be - for standard input."""
    from nqueens.boards.arrays import as_width
    from nqueens.grading.boards import Rules, grade_file, usual_problem

    flags.refuse_mixed_output(draw, svg, dots, as_json)
    outputs.check_outputs(file, svg)
    hints = hints._replace(columns=as_width(columns), may_be_wider=columns is None and not torus)
    found = inputs.read_boards(file, hints, may_be_blank=complete and hints.n is not None)
    rules = Rules(torus or found.torus, unique, queens, columns)
    if draw or svg:
        shape = usual_problem(found, hints, rules).shape
        board = found.only_board(advice="only a single board can be drawn")
        outputs.draw_board(board, rules.torus, draw, svg, dots, shape)

    grade = grade_file(file, found, hints, rules, complete)
    for advice in grade.advice:
        outputs.say(advice)
    if svg != "-":
        show(as_json, str(grade), grade.fields())
    return ExitStatus.YES if grade.valid else ExitStatus.NO


COMMANDS = (check,)
