"""What a search shows of itself as it runs."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple


class Event(NamedTuple):
    """What an algorithm yields. It may go on changing the board, but nothing else here."""

    action: str
    #: The queens' columns afterwards: -1, or nothing, for rows that have none.
    board: Sequence[int]
    square: tuple[int, int] | None = None
    #: Figures that the algorithm keeps, such as ``h``.
    stats: Mapping[str, Any] = MappingProxyType({})
    #: For the player: the columns still possible in each empty row, if the algorithm keeps them.
    domains: Mapping[int, Sequence[int]] | None = None
    #: For the player: the boards that have left the frontier since the last event.
    expanded: Sequence[Sequence[int]] = ()
    #: As in `Step`.
    scores: Mapping[int, Iterable[int]] = MappingProxyType({})


class Step(NamedTuple):
    """One thing that an algorithm did, after ``number`` steps, and the board that it left."""

    number: int
    action: str
    square: tuple[int, int] | None
    board: tuple[int, ...]
    stats: Mapping[str, Any]
    #: For some rows, the number on each square that a local search chooses by. Min-conflicts has
    #: the attackers in the row that it moved, and hill climbing the h that each move would leave.
    scores: Mapping[int, tuple[int, ...]] = MappingProxyType({})

    def __str__(self) -> str:
        where = self.square or [column for column in self.board if column >= 0]
        stats = "".join(f" {name}={value}" for name, value in self.stats.items())
        lines = [f"{self.number} {self.action} {where}{stats}"]
        width = max((len(str(max(scores))) for scores in self.scores.values()), default=0)
        row_width = len(str(len(self.board) - 1))
        for row, scores in self.scores.items():
            cells = [f" {score:{width}} " for score in scores]
            queen = self.board[row]
            cells[queen] = f"[{scores[queen]:{width}}]"
            lines.append(f"  row {row:{row_width}}:{''.join(cells).rstrip()}")
        return "\n".join(lines)


class Frame(NamedTuple):
    """What the player shows at one moment: a step, and the event that it was made from."""

    step: Step
    event: Event
