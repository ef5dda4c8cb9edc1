"""Keep finished work in a checkpoint, so that a count survives any interruption.

It remembers every record, and writes them again if the file is removed, emptied or replaced.
"""

from __future__ import annotations

import logging
import os
import tempfile
import time
from collections.abc import Callable, Container
from contextlib import closing, suppress

from nqueens.base import files
from nqueens.errors import CheckpointError
from nqueens.runner.checkpoint.file_format import Header
from nqueens.runner.checkpoint.locked_file import LockedFile
from nqueens.runner.scheme import Piece

SYNC_SECONDS = 1.0
#: Part of a block waits for the rest, to keep the file short: for at least SYNC_SECONDS and at
#: most this share of the run so far, or this many seconds.
HOLD_SHARE, LONGEST_HOLD = 0.01, 600.0


def _go_on() -> None:
    pass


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
        self._header, self._ends = header, ends
        self._log: LockedFile | None = LockedFile(os.fspath(path), header, tick)
        self._name = os.path.abspath(path)
        self.pieces = self._log.pieces
        self._written, self._ready = list(self.pieces), list[Piece]()
        self._held: dict[int, tuple[Piece, float]] = {}
        self._opened = self._synced = time.monotonic()

    def add(self, piece: Piece) -> None:
        """Take finished work, joining the parts of a block that one machine made."""
        since = time.monotonic()
        if piece.start in self._held:
            earlier, held_since = self._held.pop(piece.start)
            if earlier.maker == piece.maker:
                subtotal, seconds = (
                    earlier.subtotal + piece.subtotal,
                    earlier.seconds + piece.seconds,
                )
                piece = Piece(earlier.start, piece.stop, subtotal, seconds, piece.maker)
                since = held_since
            else:
                self._ready.append(earlier)
        is_inside = piece.stop % self._header["block"] and piece.stop < self._header["units"]
        if is_inside and piece.stop not in self._ends:
            self._held[piece.stop] = piece, since
        else:
            self._ready.append(piece)

    def sync_if_due(self) -> None:
        now = time.monotonic()
        if now - self._synced >= SYNC_SECONDS:
            hold = min(max(HOLD_SHARE * (now - self._opened), SYNC_SECONDS / 2), LONGEST_HOLD)
            self._sync(held_before=now - hold, reread=False)

    def close(self) -> None:
        try:
            self._sync(held_before=float("inf"), reread=True)
        finally:
            if self._log:
                self._log.close()

    def _sync(self, held_before: float, reread: bool) -> None:
        for stop, (piece, since) in list(self._held.items()):
            if since <= held_before:
                self._ready.append(piece)
                del self._held[stop]
        if self._log and not self._log.is_intact(reread):
            self._log.close()
            self._log = None
            self._log = self._write_again()
        if self._log:
            self._log.append(self._ready)
            self._written += self._ready
            self._ready.clear()
        self._synced = time.monotonic()

    def _write_again(self) -> LockedFile:
        try:
            log = LockedFile(self._name, self._header, _go_on)
        except (CheckpointError, OSError) as error:
            raise CheckpointError(
                f"the checkpoint changed during the count, and cannot be written again ({error}); "
                f"{self._rescue()}"
            ) from None
        there = {piece[:3] for piece in log.pieces}
        lost = [piece for piece in self._written if piece[:3] not in there]
        self._written, self._ready = list(log.pieces), lost + self._ready
        logging.getLogger("nqueens").warning(
            "nqueens: %s changed during the count; records that had to be written again: %d",
            self._name,
            len(lost),
        )
        return log

    def _rescue(self) -> str:
        """Save all the work in a new file, beside the old one if possible, and say where."""
        held = [piece for piece, _ in self._held.values()]
        for folder in os.path.dirname(self._name), tempfile.gettempdir():
            with suppress(OSError):
                name = files.new_file(folder, "nqueens-rescued-", ".jsonl")
                with closing(LockedFile(name, self._header, _go_on)) as log:
                    log.append([*self._written, *self._ready, *held])
                return f"its work is saved in {name}"
        return "its work could not be saved anywhere else either"
