from collections.abc import Sequence
from typing import Self, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from nqcore.base import Kernel, Signal

@disjoint_base
class TreeKernel(Kernel):
    units: int

@final
class CoverKernel(TreeKernel):
    def __new__(cls, allowed: Sequence[int], isa: str, memory: int) -> Self: ...

@final
class Triples:
    def __new__(cls, n: int, largest_first: bool) -> Self: ...
    @property
    def n(self) -> int: ...
    @property
    def count(self) -> int: ...

@final
class PatternsKernel(TreeKernel):
    def __new__(cls, triples: Triples, turns: int, isa: str, memory: int) -> Self: ...

@final
class OrbitsKernel(TreeKernel):
    def __new__(cls, triples: Triples, turns: int, isa: str, memory: int, depth: int) -> Self: ...

def find_tables(prime: int, line_sum: int) -> list[tuple[bytes, int]]: ...

@final
class CellsKernel(TreeKernel):
    def __new__(cls, n: int, tables: list[tuple[bytes, int]], isa: str, memory: int) -> Self: ...

@final
class PlainCover:
    def __new__(
        cls,
        n: int,
        lines: NDArray[np.int32],
        lacks: NDArray[np.int32],
        starts: NDArray[np.int32] | None = None,
        bans: NDArray[np.int32] | None = None,
    ) -> Self: ...
    def count(
        self, squares: Sequence[int], signal: Signal, found: list[list[int]] | None = None
    ) -> int: ...
