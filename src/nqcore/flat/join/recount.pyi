from nqcore.kernel import Kernel

class Recount(Kernel):
    def __init__(self, n: int, capacity: int) -> None: ...
