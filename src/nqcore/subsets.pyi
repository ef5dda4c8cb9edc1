from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from nqcore.base import Signal

def bytes_for(low_rows: int, low_columns: int) -> int: ...

@final
class Boxes:
    def __new__(
        cls, squares: NDArray[np.uint64], low: tuple[int, int], least: int, most: int, isa: str
    ) -> Self: ...
    def count(self, rows: int, columns: int, signal: Signal) -> list[int]: ...
