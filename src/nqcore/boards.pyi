from typing import Any

import numpy as np
from numpy.typing import NDArray

from nqcore.base import Signal

def progression(out: NDArray[np.int64], first: int, step: int, modulus: int) -> None: ...
def attacking_pairs(
    boards: NDArray[np.int64], torus: bool, out: NDArray[np.int64], signal: Signal
) -> None: ...
def least_images(
    boards: NDArray[np.integer[Any]], turns: int, torus: bool, signal: Signal
) -> None: ...
def integer_lists(
    text: bytes, signal: Signal
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64], int]: ...
def as_text(
    columns: NDArray[np.int64],
    row: int,
    n: int,
    base: int,
    opening: bytes,
    gap: int,
    closing: bytes,
) -> bytes: ...
