from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from nqcore.base.kernel import Kernel

@final
class FewerKernel(Kernel):
    def __new__(cls, lines: NDArray[np.int32], starts: NDArray[np.int32], queens: int) -> Self: ...
