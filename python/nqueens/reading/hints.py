"""What a user may say of a file. The command line needs this without loading NumPy."""

from typing import NamedTuple

from nqueens.errors import InputError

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
    #: Whether the command could take a rectangle, and was not given one.
    may_be_wider: bool = False

    @property
    def symbols(self) -> str:
        """Every character that the user has given a meaning."""
        return self.queen_symbols + self.blocked_symbols

    @property
    def advice_on_width(self) -> str:
        """The end of a message about a board that is not square."""
        return "; if it is a rectangle, give its --columns" if self.may_be_wider else ""

    def refuse_symbols(self, what: str) -> None:
        """Only a grid has symbols. ``what`` says what the file is."""
        if self.symbols:
            option = "--queen-symbols" if self.queen_symbols else "--blocked-symbols"
            raise InputError(f"this is {what}, and {option} is only for grids; leave it out")

    def refuse_field(self, what: str) -> None:
        """For a file that has no names to choose among. ``what`` says what it is."""
        if self.field:
            raise InputError(f"this is {what}, where --field has nothing to choose; leave it out")
