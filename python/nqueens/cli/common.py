"""What the commands share: options, input and output."""

from __future__ import annotations

import dataclasses
import enum
import functools
import json
import os
import re
import stat
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

import click

from nqueens.base import files, replacing
from nqueens.base.arguments import clash
from nqueens.boards.problem import SYMMETRIES
from nqueens.errors import InputError
from nqueens.reading.hints import FORMS, Hints
from nqueens.runner.progress import Bar
from nqueens.runner.scheme import Shard

if TYPE_CHECKING:
    from nqueens.boards.puzzle import Puzzle
    from nqueens.reading.found_boards import Found

Command = TypeVar("Command", bound=Callable[..., Any])
Item = TypeVar("Item")

#: A name that shells complete as a file's. It is checked only when it is used.
PATH = click.Path(readable=False)
#: On a terminal, a count that lasts this many seconds gets a bar without asking.
_BAR_DELAY = 1.0
#: These say nothing of a file's format, so any output may have one.
_PLAIN_ENDINGS = ".dat", ".log", ".out", ".tmp", ".txt"


class ExitStatus(enum.IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    TIMED_OUT = 3
    INTERNAL_ERROR = 70
    INTERRUPTED = 130


def options(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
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
        if path and writes and not _may_end_so(path, writes):
            raise click.UsageError(
                f"{names[0]} cannot write {ending_of(path)} files, such as {path}; "
                f"it writes {', '.join(writes)}"
            )
        return path

    return click.option(*names, type=PATH, callback=check, **{"metavar": "FILE", **settings})


def ending_of(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _may_end_so(path: str, endings: Collection[str]) -> bool:
    """An ending such as .3 or .2026-01 names no format."""
    ending = ending_of(path)
    names_a_format = re.fullmatch(r"\.\d*[a-z][a-z0-9]*", ending) is not None
    return not names_a_format or ending in (*endings, *_PLAIN_ENDINGS)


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
table_options = options(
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
drawing_options = options(
    click.option("--draw", is_flag=True, help="Draw the board as text."),
    file_option("--svg", writes=[".svg"], help="Draw the board into this file."),
)
_file_options = options(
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


board_argument = options(click.argument("board", metavar="N|FILE", type=PATH), file_options)


def shard(text: str | None) -> Shard:
    match = re.fullmatch(r"(\d+)/(\d+)", "1/1" if text is None else text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.UsageError(f"--shard must be I/K, with I from 1 to K, not {text!r}")
    return Shard(int(match[1]), int(match[2]))


def first_to_last(text: str) -> range | None:
    """The numbers that ``7`` or ``3-7`` names, or None for other text."""
    match = re.fullmatch(r"\s*([0-9]{1,20})(?:-([0-9]{1,20}))?\s*", text)
    return match and range(int(match[1]), int(match[2] or match[1]) + 1)


def bar(progress: bool | None) -> Bar | bool:
    """What --progress, or its absence, asks for."""
    return Bar(_BAR_DELAY) if progress is None and sys.stderr.isatty() else bool(progress)


def make_room(progress: object) -> None:
    """Call this before printing a line while a bar may be shown."""
    if isinstance(progress, Bar):
        progress.clear()


def output_form(output: str, form: str | None, as_json: bool, endings: dict[str, str]) -> str:
    """What --json or --format asks for, or else the output's ending."""
    if as_json and form not in (None, "json"):
        raise click.UsageError(f"--json cannot be combined with --format {form}")
    return "json" if as_json else form or endings.get(ending_of(output), "text")


def read_input(
    path: str, read: Callable[[str | BinaryIO], Item], note_on: Callable[[Item], str | None]
) -> Item:
    """Read a file, or standard input for -, and name it in any error or note."""
    name = "standard input" if path == "-" else path
    try:
        content = read(sys.stdin.buffer if path == "-" else path)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None
    note = note_on(content)
    if note:
        say(f"{name}: {note}")
    return content


def read_boards(path: str, hints: Hints, may_be_blank: bool = False) -> Found:
    """The base also says how to name the squares of boards that are not lists."""
    from nqueens.reading.found_boards import Found, NoBoard
    from nqueens.reading.read import read_all

    try:
        found = read_input(path, lambda source: read_all(source, hints), Found.note)
    except NoBoard:
        if not may_be_blank:
            raise
        found = Found.of_puzzles("list", [], [])
    return found if hints.base is None else dataclasses.replace(found, base=hints.base)


def load_board(word: str, hints: Hints, torus: bool) -> tuple[int | Puzzle, bool]:
    """The N or the FILE of a command, and whether it or the option asks for the torus."""
    if re.fullmatch(r"[-+]?[0-9]+", word):
        given = {
            "--size": hints.n is not None,
            "--form": hints.form,
            "--queen-symbols": hints.queen_symbols,
            "--blocked-symbols": hints.blocked_symbols,
            "--field": hints.field,
        }
        refuse_any(given, "cannot be combined with N: it is for files")
        return int(word), torus
    if word != "-" and not os.path.exists(word):
        raise click.UsageError(f"{word!r} is neither a whole number nor a file")
    found = read_boards(word, hints)
    return found.only_board(), torus or found.torus


def check_outputs(source: str | None, *targets: str | None) -> None:
    """Refuse an output before the work that would fill it, if it is precious or cannot be had."""
    for target in (each for each in targets if each and each != "-"):
        from nqueens.runner.checkpoint.file_format import is_checkpoint

        replacing.require_writable(target)
        if is_checkpoint(target):
            raise click.UsageError(f"{target} is a checkpoint, and would be overwritten")
        with suppress(OSError):
            found = os.stat(0 if source == "-" else source or "")
            if stat.S_ISREG(found.st_mode) and os.path.samestat(found, os.stat(target)):
                raise click.UsageError(f"{target} is the input, and would be overwritten")


def is_unread(file: BinaryIO | None = None) -> bool:
    """Whether a file, or else standard output, is a pipe whose reader has gone."""
    return files.is_unread(file or getattr(sys.stdout, "buffer", None))


def while_read(items: Iterable[Item], file: BinaryIO | None = None) -> Iterator[Item]:
    """The items, for as long as the output has a reader."""
    for item in items:
        yield item
        if is_unread(file):
            return


@contextmanager
def output_file(path: str) -> Iterator[BinaryIO]:
    if path == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
    else:
        check_outputs(None, path)  # It may have become a checkpoint during the work.
        with replacing.replacing(path) as file:
            yield file


def write_text(path: str, text: str) -> None:
    with output_file(path) as file:
        file.write(text.encode())


def refuse_mixed_output(draw: bool, svg: str | None, as_json: bool) -> None:
    refuse_together({"--draw": draw, "--svg -": svg == "-", "--json": as_json})


def draw_board(
    puzzle: Puzzle,
    torus: bool,
    as_text: bool,
    svg: str | None,
    shape: tuple[int, int] | None = None,
) -> None:
    from nqueens.boards.draw import require_drawable
    from nqueens.boards.puzzle import drawing_of

    require_drawable(puzzle.n)
    picture = drawing_of(puzzle, torus, shape=shape)
    if svg:
        write_text(svg, picture.svg)
    if as_text:
        click.echo(str(picture))


def say(message: str) -> None:
    """Tell the user something that is no part of the result."""
    click.echo(f"nqueens: {message}", err=True)


def shown(as_json: bool, text: str, fields: dict[str, Any]) -> str:
    return json.dumps(fields) if as_json else text


def show(as_json: bool, text: str, fields: dict[str, Any]) -> None:
    click.echo(shown(as_json, text, fields))
