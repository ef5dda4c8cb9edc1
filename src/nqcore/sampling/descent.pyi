import numpy as np
from numpy.typing import NDArray

from nqcore.kernel import Signal

MOST_SIDE: int

class Descent:
    def __init__(self, weights: NDArray[np.float64], torus: bool, exact_rows: int) -> None: ...
    def sample(self, out: NDArray[np.float64], seed: int, signal: Signal) -> None: ...
