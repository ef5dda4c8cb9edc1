import numpy as np
from numpy.typing import NDArray

from nqcore.base.kernel import Signal

def integer_lists(
    text: bytes, signal: Signal
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64], int]: ...
