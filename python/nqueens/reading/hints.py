"""What a user may say of a file. The command line needs this without loading NumPy."""

from typing import NamedTuple

FORMS = ("list", "pairs", "grid", "algebraic", "fen", "json", "csplib", "sat")


class Hints(NamedTuple):
    """The options of `read`, which describes them. Each is None or "" unless it was given."""

    n: int | None = None
    base: int | None = None
    form: str | None = None
    queen_symbols: str = ""
    blocked_symbols: str = ""
    field: str | None = None
    #: Set only for a rectangle, which has n rows.
    columns: int | None = None
