"""Add up recorded pieces so that each unit counts once, and find what is missing."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from nqueens.errors import CheckpointError
from nqueens.runner.scheme import Piece, Subtotal


def settle(pieces: Mapping[Piece, str]) -> list[Piece]:
    """Pieces that do not overlap, in order, from pieces that may, each with its file.

    A piece fixes the difference between the running totals at its two ends. Pieces that share
    ends therefore join into one, however they overlap, and any disagreement among them shows.
    """
    links: defaultdict[int, list[tuple[int, Subtotal]]] = defaultdict(list)
    for piece in pieces:
        links[piece.start].append((piece.stop, piece.subtotal))
        links[piece.stop].append((piece.start, -piece.subtotal))
    running: dict[int, Subtotal] = {}
    settled: list[Piece] = []
    for first in sorted(links):
        if first in running:
            continue
        running[first] = 0
        reached = [first]
        for end in reached:
            for other, difference in links[end]:
                if other not in running:
                    running[other] = running[end] + difference
                    reached.append(other)
                elif running[other] != running[end] + difference:
                    raise _disagreement(pieces, min(end, other), max(end, other))
        ends = [end for end in reached if not settled or settled[-1].stop <= end]
        if len(ends) > 1:
            start = min(ends)
            stop = max(ends)
            settled.append(Piece(start, stop, running[stop] - running[start]))
    return settled


def _disagreement(pieces: Mapping[Piece, str], start: int, stop: int) -> CheckpointError:
    names = sorted({name for p, name in pieces.items() if p.start < stop and start < p.stop})
    return CheckpointError(
        f"the subtotals for units {start} to {stop - 1} disagree, in {' and '.join(names)}; "
        f"`nqueens audit FILE --units {start}-{stop - 1}` finds the wrong one"
    )


def missing(spans: Iterable[range], settled: list[Piece]) -> Iterator[range]:
    """The parts of the spans that no settled piece covers."""
    stops = [piece.stop for piece in settled]
    for span in spans:
        start = span.start
        index = bisect_right(stops, span.start)
        while index < len(settled) and settled[index].start < span.stop:
            if start < settled[index].start:
                yield range(start, settled[index].start)
            start = settled[index].stop
            index += 1
        if start < span.stop:
            yield range(start, span.stop)


def covered_units(pieces: Iterable[Piece]) -> int:
    """How many units lie in any of the pieces."""
    covered = 0
    reached = 0
    for piece in sorted(pieces, key=lambda piece: piece.start):
        covered += max(piece.stop - max(piece.start, reached), 0)
        reached = max(reached, piece.stop)
    return covered
