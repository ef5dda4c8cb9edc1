"""Checks on what callers pass, shared by every public function."""

import math
import operator
import re
from typing import Any

from nqueens.errors import InputError, InputTypeError

_SIZE = r"((?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d*)?|\.\d+)\s*(?:([kmgt])(i?b?)|b?|bytes?)"
#: A larger budget is the same as this one, which kernels can hold.
_ENDLESS_BYTES = 2**62
_LONGEST_SHOWN = 40


def brief(value: Any) -> str:
    """A caller's value, short enough for a message."""
    if isinstance(value, int) and abs(value) >= 10**_LONGEST_SHOWN:
        return f"about {'-' if value < 0 else ''}10^{round(math.log10(abs(value)))}"
    return shortened(repr(value))


def shortened(text: str) -> str:
    half = _LONGEST_SHOWN // 2
    return text if len(text) <= _LONGEST_SHOWN + 3 else f"{text[:half]}...{text[-half:]}"


def _is_truth(value: Any) -> bool:
    """NumPy 2.0 would take its own True for the integer 1."""
    return isinstance(value, bool) or getattr(getattr(value, "dtype", None), "kind", "") == "b"


def integer(name: str, value: Any, least: int | None = 0, most: int | None = None) -> int:
    """A Python or NumPy integer within bounds, as an ``int``."""
    try:
        if _is_truth(value):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise InputTypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if least is not None and number < least:
        raise InputError(f"{name} must be at least {least:,}, not {brief(number)}")
    if most is not None and number > most:
        raise InputError(f"{name} must be at most {most:,}, not {brief(number)}")
    return number


def flag(name: str, value: Any) -> bool:
    """A switch. Text is refused, because ``"no"`` would count as true."""
    if getattr(value, "ndim", 0) or value not in (True, False):
        raise InputTypeError(f"{name} must be True or False, not {brief(value)}")
    return bool(value)


def choice(name: str, value: Any, choices: tuple[Any, ...]) -> None:
    if value not in choices:
        raise InputError(
            f"{name} must be one of {', '.join(map(repr, choices))}, not {brief(value)}"
        )


def real(name: str, value: Any, least: float = 0, most: float = math.inf) -> float:
    """A number within bounds, as a ``float``."""
    if _is_truth(value) or not hasattr(value, "__float__"):
        raise InputTypeError(f"{name} must be a number, not {type(value).__name__}")
    if not least <= value <= most:
        bounds = f"at least {least}" if most == math.inf else f"from {least} to {most}"
        raise InputError(
            f"{name} must be {bounds}, not {brief(value) if isinstance(value, int) else value}"
        )
    try:
        return float(value)
    except OverflowError:
        return math.inf


def size_in_bytes(name: str, value: Any) -> int:
    """A number of bytes, or text such as ``4GB`` (10^9), or ``4GiB`` and ``4G`` (2^30)."""
    if not isinstance(value, str):
        return min(integer(name, value, least=1), _ENDLESS_BYTES)
    match = re.fullmatch(_SIZE, value.strip(), re.IGNORECASE)
    if not match:
        raise InputError(f"{name} must be a size such as 500MB or 4GB, not {brief(value)}")
    number, prefix, suffix = match.groups("")
    base = 1000 if suffix.lower() == "b" else 1024
    size = float(number.replace(",", "")) * base ** " kmgt".index(prefix.lower() or " ")
    return integer(name, int(min(size, _ENDLESS_BYTES)), least=1)


def clash(first: str, second: str, reason: str = "") -> InputError:
    """The error for two options that cannot be used together."""
    message = f"{first} cannot be combined with {second}"
    return InputError(f"{message}: {reason}" if reason else message)


def seed_of(seed: Any) -> int | None:
    """A seed for the random generators, or None for a fresh one."""
    return None if seed is None else integer("seed", seed)
