"""What a search shows of itself as it runs."""

from collections.abc import Mapping
from typing import NamedTuple


class Step(NamedTuple):
    """One thing that an algorithm did, after ``number`` steps, and the board that it left."""

    number: int
    action: str
    square: tuple[int, int] | None
    board: tuple[int, ...]
    stats: Mapping[str, int]

    def __str__(self) -> str:
        where = self.square or [column for column in self.board if column >= 0]
        stats = "".join(f" {name}={value}" for name, value in self.stats.items())
        return f"{self.number} {self.action} {where}{stats}"
