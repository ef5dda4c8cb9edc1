from random import Random
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from nqcore.base import Kernel, Signal

@final
class ExactKernel(Kernel):
    def __new__(
        cls, squares: NDArray[np.int32], rows: int, lines: int, torus: bool, depth: int = 0
    ) -> Self: ...
    def estimate(
        self, unit: int | None, patience: int, rng: Random, signal: Signal, enough: float = ...
    ) -> tuple[float, float, float]: ...
    def find(
        self, most: int, patience: int, seed: int, signal: Signal
    ) -> tuple[list[list[int]], bool]: ...

def fill_by_repairs(
    n: int,
    rows: NDArray[np.int32],
    columns: NDArray[np.int32],
    taken: NDArray[np.uint8],
    blocked: NDArray[np.int64],
    repairs: int,
    seed: int,
    signal: Signal,
) -> bool: ...
