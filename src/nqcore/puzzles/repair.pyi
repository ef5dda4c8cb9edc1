import numpy as np
from numpy.typing import NDArray

from nqcore.base.kernel import Signal

def fill(
    n: int,
    rows: NDArray[np.int32],
    columns: NDArray[np.int32],
    taken: NDArray[np.uint8],
    blocked: NDArray[np.int64],
    repairs: int,
    seed: int,
    signal: Signal,
) -> bool: ...
