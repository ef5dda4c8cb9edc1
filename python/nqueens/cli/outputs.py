"""Print a command's results, messages and progress, and write its files."""

from __future__ import annotations

import json
import os
import re
import stat
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

import click

from nqueens.base import files, replacing
from nqueens.runner.progress import Bar

if TYPE_CHECKING:
    from nqueens.boards.puzzle import Puzzle

Item = TypeVar("Item")
#: On a terminal, a count that lasts this many seconds gets a bar without asking.
_BAR_DELAY = 1.0
#: These say nothing of a file's format, so any output may have one.
_PLAIN_ENDINGS = ".dat", ".log", ".out", ".tmp", ".txt"


def ending_of(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def may_end_so(path: str, endings: Collection[str]) -> bool:
    """An ending such as .3 or .2026-01 names no format."""
    ending = ending_of(path)
    names_a_format = re.fullmatch(r"\.\d*[a-z][a-z0-9]*", ending) is not None
    return not names_a_format or ending in (*endings, *_PLAIN_ENDINGS)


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


def draw_board(
    puzzle: Puzzle,
    torus: bool,
    as_text: bool,
    svg: str | None,
    dots: bool,
    shape: tuple[int, int] | None = None,
) -> None:
    from nqueens.boards.draw import require_drawable
    from nqueens.boards.puzzle import drawing_of

    require_drawable(puzzle.n)
    picture = drawing_of(puzzle, torus, shape=shape, dots=dots)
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
