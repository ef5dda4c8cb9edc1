"""Take in a user's file: its bytes, its text, and a word on the lines that were skipped."""

import json
import os
from collections.abc import Sequence
from typing import IO, Any

from nqueens.errors import InputError, InputTypeError

#: The largest file: about 58 million queens as a list.
MOST_BYTES = 512 * 2**20

Source = str | os.PathLike[str] | IO[str] | IO[bytes]


def content_of(source: Source) -> bytes:
    too_large = InputError(f"the file is larger than the limit of {MOST_BYTES // 2**20} MiB")
    if isinstance(source, str | os.PathLike):
        if os.path.getsize(source) > MOST_BYTES:
            raise too_large
        with open(source, "rb") as file:
            return content_of(file)
    if not hasattr(source, "read"):
        raise InputTypeError(f"source must be a path or an open file, not {type(source).__name__}")
    pieces: list[Any] = []
    while piece := source.read(1 << 24):
        pieces.append(piece)
        if sum(map(len, pieces)) > MOST_BYTES:
            raise too_large
    if pieces and isinstance(pieces[0], str):
        return "".join(pieces).encode(errors="replace")
    return b"".join(pieces)


def decode(data: bytes) -> str:
    """The text, with plain line ends. A byte of Windows-1252 that is not ASCII becomes U+FFFD."""
    text = data.decode(json.detect_encoding(data), "replace")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def skipped_in_words(lines: Sequence[int]) -> str:
    shown = ", ".join(map(str, lines[:5])) + (", ..." if len(lines) > 5 else "")
    return f"skipped line {shown}" if len(lines) == 1 else f"skipped {len(lines):,} lines: {shown}"
