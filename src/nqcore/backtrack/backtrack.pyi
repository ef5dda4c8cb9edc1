from collections.abc import Sequence

from nqcore.kernel import Kernel

class Backtrack(Kernel):
    def __init__(
        self, allowed: Sequence[int], torus: bool, rows: int, depth: int, mirror: bool
    ) -> None: ...
