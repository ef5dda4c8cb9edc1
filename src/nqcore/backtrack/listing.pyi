from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nqcore.kernel import Signal

TRACED_ROWS: int
MOST_PREFIXES: int

class Prefixes:
    def __init__(self, allowed: Sequence[int], torus: bool) -> None: ...
    def take(self, most: int, signal: Signal) -> NDArray[np.uint8]: ...

class Lister:
    def __init__(self, allowed: Sequence[int], torus: bool) -> None: ...
    def complete(self, prefixes: NDArray[np.uint8], signal: Signal) -> NDArray[np.uint8]: ...
