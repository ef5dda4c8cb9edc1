"""Give each sign and number one spelling, so that no later step needs to know the others."""

import re

from nqueens.errors import InputError

#: What decoding leaves in place of a byte that is not UTF-8.
UNDECODED = "\ufffd"

#: No text has these, and layouts use them as signs of their own.
_CONTROLS = "\0\1\2\3"
#: What word processors put in place of minus signs, spaces and quotes, and the full-width forms.
_LOOKALIKES = {
    **dict.fromkeys(map(ord, "\u2212\u2013"), "-"),
    **dict.fromkeys(map(ord, "\xa0\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u2018\u2019\u201c\u201d"), '"'),
    ord("\u200b"): "",
    **{code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)},
}
#: Numbers as programs spell them in lists.
_SPELLED = re.compile(
    r"""(?ix) np\.u?int\d++\((-?\d++)\)                    # np.int64(3)
    | \b(?:none|null)(?=\s*+[,\])])                        # None, for an empty row
    | \b(?:true|false)(?>[\s,;]++(?:true|false)\b)++       # a row of a matrix
    """
)
#: The pattern is slow, so it is tried only on a text that has one of these.
_SIGNS_OF_SPELLING = "np.", "None", "null", "NULL", "alse", "ALSE"


def plain(text: str) -> str:
    """The same lines, with one spelling for each sign and number.

    >>> plain("[np.int64(3), None, 0]")
    '[3, -1, 0]'
    """
    if any(control in text for control in _CONTROLS):
        raise InputError("line 1: this is not text; save it as plain text or CSV")
    if not text.isascii():
        text = text.translate(_LOOKALIKES)
    if contains_any(text, *_SIGNS_OF_SPELLING):
        text = _SPELLED.sub(_as_digits, text)
    return text.replace("\v", " ").replace("\f", " ")


def contains_any(text: str, *words: str) -> bool:
    """One letter is far quicker to look for than a word, and a long list has none."""
    return any(word[0] in text and word in text for word in words)


def _as_digits(spelled: re.Match[str]) -> str:
    if spelled[1]:
        return spelled[1]
    words = spelled[0].lower()
    if words in ("none", "null"):
        return "-1"
    return words.replace("true", "1").replace("false", "0")
