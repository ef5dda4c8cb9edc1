"""How notes and errors refer to the lines of a user's file."""

import re
from collections.abc import Sequence

import numpy as np

from nqueens.errors import InputError
from nqueens.reading.text.layouts import Lines

#: A message quotes so many characters of a line.
_MOST_QUOTED = 60
_WIDE_GAP = re.compile(" {2,}")
#: Of many skipped lines, a note quotes the first few, which are titles, and the last, the totals.
_FIRST_QUOTED = 2
_LAST_QUOTED = 4


def quoted(line: str) -> str:
    line = _WIDE_GAP.sub(" ", line)
    return repr(line if len(line) <= _MOST_QUOTED else line[:_MOST_QUOTED] + "...")


def fits_no_form(number: int, line: str, form: str | None = None) -> InputError:
    """The one error for a text that is no board. ``form`` is the form that the user gave."""
    fault = f"is not the form {form!r}; the forms are" if form else "fits none of the forms"
    return InputError(
        f"no board: line {number} reads {quoted(line)}, which {fault} listed in docs/reading.md"
    )


def quotes_of(skipped: Sequence[int], text: list[Lines]) -> dict[int, str]:
    """The text of a few skipped lines, by their numbers. Of many, one stands for each layout."""
    if not skipped:
        return {}
    most = _FIRST_QUOTED + _LAST_QUOTED
    most_of_a_layout = most if len(skipped) <= most else 1
    last_line = max([max(skipped), *(lines.last_line for lines in text)])
    is_skipped = np.zeros(last_line + 1, bool)
    is_skipped[skipped] = True
    owners = {}
    for lines in text:
        own = lines.line_numbers[is_skipped[lines.line_numbers]]
        owners.update(dict.fromkeys(own[:most_of_a_layout].tolist(), lines))
    numbers = sorted(owners)
    del numbers[_FIRST_QUOTED:-_LAST_QUOTED]
    quotes = {}
    for number in numbers:
        lines = owners[number]
        quotes[number] = lines.some(lines.line_numbers == number).sample
    return quotes


def skipped_in_words(count: int, quotes: dict[int, str]) -> str:
    """For example "skipped 2 lines: 1, 7 ('Results', 'Total: 4')"."""
    numbers = sorted(quotes)
    texts = ", ".join(quoted(quotes[number]) for number in numbers)
    if count == 1 and numbers:
        return f"skipped line {numbers[0]}: {texts}"
    among = ", among them" if count > len(numbers) else ":"
    return f"skipped {count:,} lines{among} {', '.join(map(str, numbers))} ({texts})"
