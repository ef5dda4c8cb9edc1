from nqcore.kernel import Kernel

class Symmetric(Kernel):
    def __init__(self, n: int, quarter: bool, depth: int) -> None: ...
