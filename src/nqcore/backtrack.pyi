from collections.abc import Sequence
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from nqcore.base import Kernel, Signal

@final
class BacktrackKernel(Kernel):
    def __new__(
        cls,
        allowed: Sequence[int],
        torus: bool,
        rows: int,
        choices: Sequence[int],
        mirror: bool,
        isa: str,
    ) -> Self: ...

@final
class Prefixes:
    def __new__(cls, allowed: Sequence[int], torus: bool, depth: int) -> Self: ...
    def take(self, most: int, signal: Signal) -> NDArray[np.uint8]: ...

def completions(
    n: int, torus: bool, prefixes: NDArray[np.uint8], isa: str, signal: Signal
) -> NDArray[np.uint64]: ...

@final
class Lister:
    def __new__(cls, allowed: Sequence[int], torus: bool, isa: str) -> Self: ...
    def complete(self, prefixes: NDArray[np.uint8], signal: Signal) -> NDArray[np.uint8]: ...

def squares_tried(n: int, queens: list[int], signal: Signal) -> tuple[int, bool]: ...

@final
class SymmetricKernel(Kernel):
    def __new__(cls, n: int, quarter: bool, depth: int) -> Self: ...

@final
class FewerKernel(Kernel):
    def __new__(
        cls,
        lines: NDArray[np.int32],
        starts: NDArray[np.int32],
        queens: int,
        whole_orbits: bool = ...,
    ) -> Self: ...

@final
class Walk:
    def __new__(
        cls,
        board: Sequence[int],
        allowed: NDArray[np.uint8],
        wanted: int,
        torus: bool,
        images: int,
        seed: int | None = ...,
    ) -> Self: ...
    @property
    def finished(self) -> bool: ...
    def take(self, most: int, steps: int, signal: Signal) -> NDArray[np.int8]: ...

@final
class Choices:
    def __new__(cls, pieces: NDArray[np.int32], lines: int, wanted: int) -> Self: ...
    def count(self, signal: Signal) -> int: ...
