import numpy as np
from numpy.typing import NDArray

from nqcore.base.kernel import Signal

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
