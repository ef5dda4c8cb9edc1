from typing import Any

import numpy as np
from numpy.typing import NDArray

from nqcore.base import Signal

def progression(out: NDArray[np.int64], first: int, step: int, modulus: int) -> None: ...
def attacking_pairs(
    boards: NDArray[np.int64], width: int, torus: bool, out: NDArray[np.int64], signal: Signal
) -> None: ...
def least_images(
    boards: NDArray[np.integer[Any]], turns: int, torus: bool, signal: Signal
) -> None: ...
def numbers_and_layouts(
    text: bytes, signal: Signal
) -> tuple[NDArray[np.int64], bytes, NDArray[np.int64]]: ...
def as_text(
    columns: NDArray[np.int64],
    row: int,
    n: int,
    base: int,
    opening: bytes,
    gap: int,
    closing: bytes,
) -> bytes: ...
