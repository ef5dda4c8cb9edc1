"""The options that several commands share, and the checks on them."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import click

from nqueens.base.arguments import clash
from nqueens.boards.problem import SYMMETRIES
from nqueens.cli import outputs
from nqueens.reading.hints import FORMS, Hints
from nqueens.runner.scheme import Shard

if TYPE_CHECKING:
    pass

Command = TypeVar("Command", bound=Callable[..., Any])

#: A name that shells complete as a file's. It is checked only when it is used.
PATH = click.Path(readable=False)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator."""

    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def file_option(
    *names: str, writes: Collection[str] = (), **settings: Any
) -> Callable[[Command], Command]:
    """An option that names a file. For an output, ``writes`` has the endings of its formats."""

    def check(_: object, __: object, path: str | None) -> str | None:
        if path == "":  # It is most likely an unset shell variable.
            raise click.UsageError(f"{names[0]} needs a file's name, but got an empty one")
        if path and writes and not outputs.may_end_so(path, writes):
            raise click.UsageError(
                f"{names[0]} cannot write {outputs.ending_of(path)} files, such as {path}; "
                f"it writes {', '.join(writes)}"
            )
        return path

    return click.option(*names, type=PATH, callback=check, **{"metavar": "FILE", **settings})


def refuse_together(options: dict[str, object]) -> None:
    """Refuse more than one of these, which say whether they were given."""
    names = [name for name, given in options.items() if given]
    if len(names) > 1:
        raise clash(names[0], names[1])


def refuse_any(options: Mapping[str, object], reason: str) -> None:
    """Refuse the first of these that was given."""
    for name, given in options.items():
        if given:
            raise click.UsageError(f"{name} {reason}")


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
torus_option = click.option("--torus", is_flag=True, help="Let the diagonals wrap around.")
workers_option = click.option("--workers", type=int, help="Threads. [default: the usable CPUs]")
memory_option = click.option("--memory", metavar="SIZE", help="A budget, such as 500MB or 4GB.")
progress_option = click.option(
    "--progress/--no-progress", default=None, help="A bar. [default: on a terminal]"
)
seed_option = click.option(
    "--seed", type=int, default=0, show_default=True, help="Chooses the sample."
)
symmetry_option = click.option(
    "--symmetry", type=click.Choice(SYMMETRIES), help="Only boards that this fixes."
)
queens_option = click.option("--queens", type=int, help="Place this many queens, and not N.")
columns_option = click.option(
    "--columns", type=int, help="Take a rectangle of N rows and this many columns."
)
unique_option = click.option(
    "--unique",
    type=click.Choice(["all", "shifts"]),
    metavar="[shifts]",
    callback=lambda _, __, value: {"all": True, "shifts": "shifts", None: False}[value],
    help="One board for each class of symmetric ones; with 'shifts', under the torus's shifts.",
)
TABLE_ENDINGS = {".txt": "text", ".csv": "csv", ".json": "json"}
#: Where a table of counts goes, and in which form.
table_options = together(
    file_option(
        "--output", "-o", writes=TABLE_ENDINGS, default="-", help="[default: standard output]"
    ),
    click.option(
        "--format",
        "form",
        type=click.Choice(["text", "csv", "json"]),
        help="[default: by the output's ending, or text]",
    ),
)
drawing_options = together(
    click.option("--draw", is_flag=True, help="Draw the board as text."),
    file_option("--svg", writes=[".svg"], help="Draw the board into this file."),
    click.option(
        "--dots/--no-dots", default=True, help="Mark an unfinished board's attacked squares."
    ),
)
_file_options = together(
    click.option("--size", type=int, help="The side of the board, where a file does not show it."),
    click.option(
        "--base", type=click.IntRange(0, 1), help="What lists of columns count from, in and out."
    ),
    click.option("--form", "file_form", type=click.Choice(FORMS), help="What the file is."),
    click.option("--queen-symbols", metavar="CHARS", default="", help="Queens, in a grid."),
    click.option("--blocked-symbols", metavar="CHARS", default="", help="Blocks, in a grid."),
    click.option("--field", metavar="NAME", help="The column, key, variable or predicate to read."),
)


def file_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options that say what a file is. The command gets them together, as ``hints``."""

    @functools.wraps(command)
    def with_hints(**given: Any) -> Any:
        names = "size", "base", "file_form", "queen_symbols", "blocked_symbols", "field"
        hints = Hints(*map(given.pop, names))
        return command(hints=hints, **given)

    return _file_options(with_hints)


board_argument = together(click.argument("board", metavar="N|FILE", type=PATH), file_options)


def shard(text: str | None) -> Shard:
    match = re.fullmatch(r"(\d+)/(\d+)", "1/1" if text is None else text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.UsageError(f"--shard must be I/K, with I from 1 to K, not {text!r}")
    return Shard(int(match[1]), int(match[2]))


def first_to_last(text: str) -> range | None:
    """The numbers that ``7`` or ``3-7`` names, or None for other text."""
    match = re.fullmatch(r"\s*([0-9]{1,20})(?:-([0-9]{1,20}))?\s*", text)
    return match and range(int(match[1]), int(match[2] or match[1]) + 1)


def refuse_mixed_output(draw: bool, svg: str | None, dots: bool, as_json: bool) -> None:
    if not (draw or svg):
        refuse_any({"--no-dots": not dots}, "needs --draw or --svg")
    refuse_together({"--draw": draw, "--svg -": svg == "-", "--json": as_json})
