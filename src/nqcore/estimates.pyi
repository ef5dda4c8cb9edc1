from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from nqcore.base import Signal

MOST_DESCENT_SIDE: int

@final
class Descent:
    def __new__(cls, weights: NDArray[np.float64], torus: bool, exact_rows: int) -> Self: ...
    def sample(self, out: NDArray[np.float64], seed: int, signal: Signal) -> None: ...

def anneal(
    n: int, coldness: NDArray[np.float64], swaps: int, last_stages: int, seed: int, signal: Signal
) -> float: ...
def place_greedily(
    queens: NDArray[np.int64], torus: bool, weights: NDArray[np.float64], seed: int, signal: Signal
) -> int: ...

LANES: int

def sweep(
    a: NDArray[np.float64],
    diagonals: NDArray[np.float64],
    weights: NDArray[np.float64],
    first: int,
    row_sums: NDArray[np.float64],
    diagonal_sums: NDArray[np.float64],
    signal: Signal,
) -> None: ...
