from collections.abc import Sequence
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from nqcore.base.kernel import Signal

@final
class Walk:
    def __new__(
        cls,
        board: Sequence[int],
        allowed: NDArray[np.uint8],
        wanted: int,
        torus: bool,
        images: int,
        seed: int | None = ...,
    ) -> Self: ...
    @property
    def finished(self) -> bool: ...
    def take(self, most: int, steps: int, signal: Signal) -> NDArray[np.int8]: ...
