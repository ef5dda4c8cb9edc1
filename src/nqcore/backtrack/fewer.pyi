import numpy as np
from numpy.typing import NDArray

from nqcore.kernel import Kernel

class Fewer(Kernel):
    def __init__(
        self, lines: NDArray[np.int32], starts: NDArray[np.int32], queens: int
    ) -> None: ...
