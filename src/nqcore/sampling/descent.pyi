from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from nqcore.base.kernel import Signal

MOST_DESCENT_SIDE: int

@final
class Descent:
    def __new__(cls, weights: NDArray[np.float64], torus: bool, exact_rows: int) -> Self: ...
    def sample(self, out: NDArray[np.float64], seed: int, signal: Signal) -> None: ...
