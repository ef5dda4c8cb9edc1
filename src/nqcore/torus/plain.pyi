from collections.abc import Sequence
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from nqcore.base.kernel import Signal

@final
class PlainCover:
    def __new__(
        cls,
        n: int,
        lines: NDArray[np.int32],
        lacks: NDArray[np.int32],
        starts: NDArray[np.int32] | None = None,
        bans: NDArray[np.int32] | None = None,
    ) -> Self: ...
    def count(
        self, squares: Sequence[int], signal: Signal, found: list[list[int]] | None = None
    ) -> int: ...
