"""Keep finished work in a checkpoint, so that a count survives any interruption.

It remembers every record, and writes them again if the file is removed, emptied or replaced.
"""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable, Container
from contextlib import closing, suppress
from typing import NamedTuple

from nqueens.base import files
from nqueens.errors import CheckpointError
from nqueens.runner.checkpoint.file_format import Header
from nqueens.runner.checkpoint.locked_file import LockedFile
from nqueens.runner.scheme import Piece

SYNC_SECONDS = 1.0
#: Part of a block waits for the rest, to keep the file short. It waits for at most this share of
#: the run so far, and for no more than this many seconds.
HOLD_SHARE = 0.01
LONGEST_HOLD = 600.0


def _go_on() -> None:
    pass


class _Held(NamedTuple):
    """The first part of a block, and since when it has waited for the rest."""

    piece: Piece
    since: float


class Recorder:
    """``pieces`` is what the file held at first. ``tick`` may raise, to end a wait for it.

    No record runs past the end of a block, or past one of the ``ends``.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        header: Header,
        tick: Callable[[], None] = _go_on,
        ends: Container[int] = (),
    ) -> None:
        self._header = header
        self._ends = ends
        self._file: LockedFile | None = LockedFile(os.fspath(path), header, tick)
        self._name = os.path.abspath(path)
        self.pieces = self._file.pieces
        self._written = list(self.pieces)
        self._ready: list[Piece] = []
        #: By the unit at which each stops.
        self._held: dict[int, _Held] = {}
        self._opened = time.monotonic()
        self._synced = self._opened

    def add(self, piece: Piece) -> None:
        """Take finished work, joining the parts of a block that one machine made."""
        since = time.monotonic()
        earlier = self._held.pop(piece.start, None)
        if earlier and earlier.piece.maker == piece.maker:
            piece = earlier.piece.joined(piece)
            since = earlier.since
        elif earlier:
            self._ready.append(earlier.piece)
        ends_block = piece.stop % self._header["block"] == 0 or piece.stop >= self._header["units"]
        if ends_block or piece.stop in self._ends:
            self._ready.append(piece)
        else:
            self._held[piece.stop] = _Held(piece, since)

    def sync_if_due(self) -> None:
        now = time.monotonic()
        if now - self._synced >= SYNC_SECONDS:
            hold = min(max(HOLD_SHARE * (now - self._opened), SYNC_SECONDS / 2), LONGEST_HOLD)
            self._sync(held_before=now - hold, reread=False)

    def close(self) -> None:
        try:
            self._sync(held_before=float("inf"), reread=True)
        finally:
            if self._file:
                self._file.close()

    def _sync(self, held_before: float, reread: bool) -> None:
        for stop, held in list(self._held.items()):
            if held.since <= held_before:
                self._ready.append(held.piece)
                del self._held[stop]
        if self._file and not self._file.is_intact(reread):
            self._file.close()
            self._file = None  # It stays so if the next line fails.
            self._file = self._open_again()
        if self._file:
            self._file.append(self._ready)
            self._written += self._ready
            self._ready.clear()
        self._synced = time.monotonic()

    def _open_again(self) -> LockedFile:
        """Open what is there now, and make the records that it lacks ready to be written."""
        try:
            file = LockedFile(self._name, self._header, _go_on)
        except (CheckpointError, OSError) as error:
            raise CheckpointError(
                f"the checkpoint changed during the count, and cannot be written again ({error}); "
                f"{self._rescue()}"
            ) from None
        there = {piece.claim for piece in file.pieces}
        lost = [piece for piece in self._written if piece.claim not in there]
        self._written = list(file.pieces)
        self._ready = lost + self._ready
        logging.getLogger("nqueens").warning(
            "nqueens: %s changed during the count; records that had to be written again: %d",
            self._name,
            len(lost),
        )
        return file

    def _rescue(self) -> str:
        """Save all the work in a new file, beside the old one if possible, and say where."""
        import tempfile

        held = [each.piece for each in self._held.values()]
        for folder in os.path.dirname(self._name), tempfile.gettempdir():
            with suppress(OSError):
                name = files.new_file(folder, "nqueens-rescued-", ".jsonl")
                with closing(LockedFile(name, self._header, _go_on)) as file:
                    file.append([*self._written, *self._ready, *held])
                return f"its work is saved in {name}"
        return "its work could not be saved anywhere else either"
