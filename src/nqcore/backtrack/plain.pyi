import numpy as np
from numpy.typing import NDArray

from nqcore.kernel import Signal

class Choices:
    def __init__(self, pieces: NDArray[np.int32], lines: int, wanted: int) -> None: ...
    def count(self, signal: Signal, found: list[list[int]] | None = None) -> int: ...
