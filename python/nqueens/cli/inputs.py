"""Read the board or the file that a command names."""

from __future__ import annotations

import dataclasses
import os
import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, BinaryIO, TypeVar

import click

from nqueens.cli import flags, outputs
from nqueens.errors import InputError
from nqueens.reading.hints import Hints

if TYPE_CHECKING:
    from nqueens.boards.puzzle import Puzzle
    from nqueens.reading.found_boards import Found

Item = TypeVar("Item")


def _name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def read_input(
    path: str, read: Callable[[str | BinaryIO], Item], note_on: Callable[[Item], str | None]
) -> Item:
    """Read a file, or standard input for -, and name it in any error or note."""
    name = _name_of(path)
    try:
        content = read(sys.stdin.buffer if path == "-" else path)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None
    note = note_on(content)
    if note:
        outputs.say(f"{name}: {note}")
    return content


def read_boards(path: str, hints: Hints, may_be_blank: bool = False) -> Found:
    """The base also says how to name the squares of boards that are not lists."""
    from nqueens.reading.found_boards import Found, NoBoard
    from nqueens.reading.read import read_all

    def read(source: str | BinaryIO) -> Found:
        try:
            return read_all(source, hints)
        except NoBoard as error:
            if not may_be_blank:
                raise
            return error.blank

    found = read_input(path, read, Found.note)
    return found if hints.base is None else dataclasses.replace(found, base=hints.base)


def load_board(
    word: str, hints: Hints, torus: bool, prints_columns: bool = True
) -> tuple[int | Puzzle, bool]:
    """The N or the FILE of a command, and whether it or the option asks for the torus.

    A command that prints no columns has a use for a base only if the file has.
    """
    if re.fullmatch(r"[-+]?[0-9]+", word):
        given = {
            "--size": hints.n is not None,
            "--form": hints.form,
            "--queen-symbols": hints.queen_symbols,
            "--blocked-symbols": hints.blocked_symbols,
            "--field": hints.field,
            "--base": hints.base is not None and not prints_columns,
        }
        flags.refuse_any(given, "cannot be combined with N: it is for files")
        return int(word), torus
    if word != "-" and not os.path.exists(word):
        raise click.UsageError(f"{word!r} is neither a whole number nor a file")
    from nqueens.grading.as_read import why_no_solution

    found = read_boards(word, hints)
    if not prints_columns:
        found.require_use_for_base(hints.base)
    puzzle = found.only_board()
    torus = torus or found.torus
    for words in why_no_solution(found, puzzle, torus):
        outputs.say(f"{_name_of(word)}: {words}")
    return puzzle, torus
