"""Turn the bytes of a text file into text."""

import json


def decode(data: bytes) -> str:
    """The text, with plain line ends. A byte of Windows-1252 that is not ASCII becomes U+FFFD."""
    text = data.decode(json.detect_encoding(data), "replace")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
