import numpy as np
from numpy.typing import NDArray

from nqcore.kernel import Kernel, Signal

class Exact(Kernel):
    def __init__(
        self, squares: NDArray[np.int32], rows: int, lines: int, torus: bool, depth: int = 0
    ) -> None: ...
    def find(
        self, most: int, patience: int, seed: int, signal: Signal
    ) -> tuple[list[list[int]], bool]: ...
