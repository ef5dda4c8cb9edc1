from collections.abc import Sequence
from random import Random
from typing import Self, final

from nqcore.base import Kernel, Signal

@final
class Board:
    def __new__(cls, n: int, allowed: Sequence[int] | None = ..., folded: bool = ...) -> Self: ...

@final
class States:
    def __new__(cls, n: int, allowed: Sequence[int] | None = ..., folded: bool = ...) -> Self: ...
    @property
    def n(self) -> int: ...
    @property
    def units(self) -> int: ...
    def shape(self, unit: int) -> tuple[int, int, int, int]: ...
    def patterns(self, unit: int) -> tuple[int, list[int], list[int], list[int]]: ...
    def weight(self, odd_rows: int, even_rows: int, odd_columns: int, even_columns: int) -> int: ...

@final
class PlainColourKernel(Kernel):
    def __new__(cls, n: int, allowed: Sequence[int] | None = ..., folded: bool = ...) -> Self: ...

def memory_range(n: int, folded: bool = ...) -> tuple[int, int]: ...

@final
class CheckerboardKernel(Kernel):
    checked_board: Board
    def __new__(
        cls,
        n: int,
        isa: str,
        memory: int,
        allowed: Sequence[int] | None = ...,
        folded: bool = ...,
        digit_bits: int = ...,
        count_bits: int = ...,
        least_in_slabs: float = ...,
        icelake: bool = ...,
    ) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def overflows(self) -> dict[str, int]: ...
    @property
    def stems_counted(self) -> int: ...
    @property
    def groups_in_slabs(self) -> int: ...
    def sample_seconds(self, unit: int, rng: Random, signal: Signal) -> float: ...
