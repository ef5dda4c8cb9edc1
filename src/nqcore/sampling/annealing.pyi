import numpy as np
from numpy.typing import NDArray

from nqcore.base.kernel import Signal

def sample(
    n: int, coldness: NDArray[np.float64], swaps: int, last_stages: int, seed: int, signal: Signal
) -> float: ...
