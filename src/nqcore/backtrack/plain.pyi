from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from nqcore.base.kernel import Signal

@final
class Choices:
    def __new__(cls, pieces: NDArray[np.int32], lines: int, wanted: int) -> Self: ...
    def count(self, signal: Signal) -> int: ...
