from collections.abc import Sequence

from nqcore.flat.checkerboard.states import States

def find_prefixes(
    states: States, parity: int, patterns: Sequence[int], most_columns: int
) -> list[tuple[list[int], list[int]]]: ...
