import numpy as np
from numpy.typing import NDArray

from nqcore.base.kernel import Signal

def place(
    queens: NDArray[np.int64], torus: bool, weights: NDArray[np.float64], seed: int, signal: Signal
) -> int: ...
