"""How notes and errors refer to the lines of a user's file."""

from collections.abc import Sequence

#: A message quotes so many characters of a line, and lists so many lines.
_MOST_QUOTED = 60
_MOST_LISTED = 5


def quoted(line: str) -> str:
    return repr(line[:_MOST_QUOTED])


def skipped_in_words(lines: Sequence[int]) -> str:
    """For example "skipped 2 lines: 1, 7". The lines may come in any order."""
    if len(lines) == 1:
        return f"skipped line {lines[0]}"
    shown = ", ".join(map(str, sorted(lines)[:_MOST_LISTED]))
    if len(lines) > _MOST_LISTED:
        shown += ", ..."
    return f"skipped {len(lines):,} lines: {shown}"
