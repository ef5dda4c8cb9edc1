"""Make sure that Ctrl-C is never lost, and that finished work is saved before it takes effect.

SIGTERM and SIGHUP unwind the stack as Ctrl-C does, and only then end the process.
"""

import _thread
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

#: The signals that end a process by default. Windows has no SIGHUP.
_FATAL = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
#: How soon an interrupt that a finaliser has swallowed comes again, in seconds.
_REPEAT_SECONDS = 0.01

#: The signals that have come while they were `noticed`, and the latest of those or of any held.
_pressed: list[int] = []
_latest = 0


def _notice(number: int, _: object) -> None:
    global _latest
    _latest = number
    _pressed.append(number)
    raise KeyboardInterrupt


def _replaceable() -> dict[int, Any]:
    """The handlers that no program chose for itself. Only the main thread has signals at all."""
    if threading.current_thread() is not threading.main_thread():
        return {}
    handlers: dict[int, Any] = {}
    for number in signal.SIGINT, *_FATAL:
        default = signal.SIG_DFL if number in _FATAL else signal.default_int_handler
        handler = signal.getsignal(number)
        if handler in (default, _notice):
            handlers[number] = handler
    return handlers


def _deliver(received: list[int]) -> None:
    """Let the signals that have come take their usual effect."""
    for number in received:
        if number in _FATAL:
            signal.raise_signal(number)
            raise SystemExit(128 + number)  # A container's first process ignores the signal.
    if received:
        raise KeyboardInterrupt


@contextmanager
def noticed() -> Iterator[None]:
    """End with KeyboardInterrupt after Ctrl-C, whatever became of the first one.

    An import may turn it into another error, and a finaliser would print it and go on.
    """
    taken = _replaceable()
    report = sys.unraisablehook

    def press_again(unraisable: Any) -> None:
        if unraisable.exc_type is KeyboardInterrupt:
            timer = threading.Timer(_REPEAT_SECONDS, _thread.interrupt_main, _pressed[-1:])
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
        _deliver(_pressed)


def forget() -> None:
    """Let a command that has handled an interrupt end with a status of its own."""
    _pressed.clear()


def ignore() -> None:
    """For a process that has nothing left to do but exit."""
    if signal.SIGINT in _replaceable():
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def repeat() -> None:
    """Send the latest signal again, so that a system call which blocks the main thread returns."""
    if _latest and hasattr(signal, "pthread_kill"):
        signal.pthread_kill(threading.main_thread().ident or 0, _latest)


@contextmanager
def deferred(on_signal: Callable[[], None] | None = None) -> Iterator[Callable[[], None]]:
    """Hold signals, and deliver them on the way out. Yields a check that raises once one has come.

    ``on_signal`` is called as each comes. A program's own handlers stay in place.
    """
    received: list[int] = []
    taken = _replaceable()
    owner = os.getpid()

    def check() -> None:
        if received:
            raise KeyboardInterrupt

    def hold(number: int, _: object) -> None:
        global _latest
        if os.getpid() == owner:
            _latest = number
            received.append(number)
            if on_signal:
                on_signal()
        else:  # A worker forked meanwhile has nothing to save.
            signal.signal(number, taken[number])
            signal.raise_signal(number)

    for number in taken:
        signal.signal(number, hold)
    try:
        yield check
    except KeyboardInterrupt:
        if not any(number in _FATAL for number in received):
            raise
    finally:
        for number, handler in taken.items():
            signal.signal(number, handler)
    _deliver(received)
