"""How far the checkpoints of a count have come."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from nqueens.counting.merge import Checkpoints
from nqueens.runner.scheme import Maker, Scheme

#: The cost of many spans is scaled up from about so many.
_SAMPLED_SPANS = 4000


class Status(NamedTuple):
    done_units: int
    #: Of the records that give their time. Format 1 did not.
    seconds_spent: float | None
    seconds_left: float | None
    missing_shards: list[int]
    #: The recorded units that each made.
    makers: Counter[Maker | None]


def status(found: Checkpoints) -> Status:
    gaps, scheme = found.gaps(), found.scheme
    timed = [piece for piece in found.pieces if piece.maker]
    spent = sum(piece.seconds for piece in timed) if timed else None
    left = None if gaps else 0.0
    if gaps and spent:
        left = spent * _cost(scheme, gaps) / _cost(scheme, [piece.span for piece in timed])
    makers = Counter[Maker | None]()
    for piece in found.pieces:
        makers[piece.maker] += len(piece.span)
    return Status(scheme.units - sum(map(len, gaps)), spent, left, found.shards_of(gaps), makers)


def _cost(scheme: Scheme, spans: Sequence[range]) -> float:
    # Costs repeat with powers of two, so the step is odd.
    sample = spans[:: (len(spans) // _SAMPLED_SPANS) | 1]
    return sum(map(scheme.cost, sample)) * sum(map(len, spans)) / sum(map(len, sample))
