"""Make sure that Ctrl-C is never lost, and that finished work is saved before it takes effect."""

import _thread
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_pressed: list[int] = []


def _notice(number: int, _: object) -> None:
    _pressed.append(number)
    raise KeyboardInterrupt


#: The handlers that no program chose for itself, and that may therefore be replaced for a while.
_DEFAULTS: dict[int, tuple[Any, ...]] = {
    signal.SIGINT: (signal.default_int_handler, _notice),
    signal.SIGTERM: (signal.SIG_DFL, _notice),
}


def _replaceable() -> dict[int, Any]:
    """Only the main thread has signals at all."""
    if threading.current_thread() is not threading.main_thread():
        return {}
    handlers = {number: signal.getsignal(number) for number in _DEFAULTS}
    return {number: each for number, each in handlers.items() if each in _DEFAULTS[number]}


@contextmanager
def noticed() -> Iterator[None]:
    """End with KeyboardInterrupt after Ctrl-C, whatever became of the first one.

    An import may turn it into another error, and a finaliser would print it and go on. SIGTERM
    unwinds the stack in the same way, and only then ends the process.
    """
    taken, report = _replaceable(), sys.unraisablehook

    def press_again(unraisable: Any) -> None:
        if unraisable.exc_type is KeyboardInterrupt:
            timer = threading.Timer(0.01, _thread.interrupt_main, _pressed[-1:])
            timer.daemon = True
            timer.start()
        else:
            report(unraisable)

    _pressed.clear()
    try:
        if taken:
            sys.unraisablehook = press_again
        for number in taken:
            signal.signal(number, _notice)
        yield
    finally:
        for number, handler in taken.items():
            signal.signal(number, handler)
        if taken:
            sys.unraisablehook = report
        if signal.SIGTERM in _pressed:
            _terminate()
        if _pressed:
            raise KeyboardInterrupt


def forget() -> None:
    """Let a command that has handled an interrupt end with a status of its own."""
    _pressed.clear()


def _terminate() -> None:
    signal.raise_signal(signal.SIGTERM)
    raise SystemExit(128 + signal.SIGTERM)  # A container's first process ignores the signal.


def ignore() -> None:
    """For a process that has nothing left to do but exit."""
    if signal.SIGINT in _replaceable():
        signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def deferred() -> Iterator[Callable[[], None]]:
    """Yield a check that raises once a signal has come; deliver the signal on the way out.

    A program's own handlers stay in place.
    """
    received: list[int] = []

    def check() -> None:
        if received:
            raise KeyboardInterrupt

    taken, owner = _replaceable(), os.getpid()

    def handle(number: int, _: object) -> None:
        if os.getpid() == owner:
            received.append(number)
        else:  # A worker forked meanwhile has nothing to save.
            signal.signal(number, taken[number])
            signal.raise_signal(number)

    for number in taken:
        signal.signal(number, handle)
    try:
        yield check
    except KeyboardInterrupt:
        if signal.SIGTERM not in received:
            raise
    finally:
        for number, handler in taken.items():
            signal.signal(number, handler)
    if signal.SIGTERM in received:
        _terminate()
    check()
