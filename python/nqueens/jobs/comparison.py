"""Compare a count's records with those of a second count of the same units."""

from typing import NamedTuple

from nqueens.jobs.outcome import Mismatch
from nqueens.jobs.records import Records
from nqueens.runner.scheme import Piece


class Check(NamedTuple):
    """A record, or a few in a row, and the second count's pieces for the same units."""

    file: str
    records: list[Piece]
    again: list[Piece]

    @property
    def mismatch(self) -> Mismatch | None:
        recorded = sum(piece.subtotal for piece in self.records)
        recomputed = sum(piece.subtotal for piece in self.again)
        if recorded == recomputed:
            return None
        start = self.records[0].start
        return Mismatch(self.file, start, self.records[-1].stop, recorded, recomputed)


class Comparison:
    """It takes the second count's pieces in any order, and checks each record as soon as it can.

    The two counts may be cut into pieces differently, but both are cut wherever a block ends.
    """

    def __init__(self, records: Records) -> None:
        self.checks: list[Check] = []
        self._records = records
        self._checked: set[Piece] = set()
        #: The second count's pieces, by their first units.
        self._again: dict[int, Piece] = {}

    def add(self, pieces: list[Piece]) -> list[Check]:
        """Take some of the second count's pieces, and return the checks that they complete."""
        self._again.update((piece.start, piece) for piece in pieces)
        size = self._records.scheme.block
        completed = []
        for block in dict.fromkeys(piece.start // size for piece in pieces):
            for record in self._records.by_block.get(block, []):
                check = None if record in self._checked else self._check(record)
                if check:
                    self._checked.add(record)
                    completed.append(check)
        self.checks += completed
        return completed

    def _check(self, record: Piece) -> Check | None:
        """Follow both counts from a record's start, until they stop at the same unit."""
        if record.start not in self._again:
            return None
        first = [record]
        again = [self._again[record.start]]
        while first[-1].stop != again[-1].stop:
            if first[-1].stop < again[-1].stop and first[-1].stop in self._records.by_start:
                first.append(self._records.by_start[first[-1].stop])
            elif again[-1].stop < first[-1].stop and again[-1].stop in self._again:
                again.append(self._again[again[-1].stop])
            else:
                return None
        return Check(self._records.pieces[record], first, again)
