"""Time counters side by side, in alternating runs, and check every count.

    python bench/compare.py 16 17 --call ours:workers=1 --command 'peer:/path/to/peer {n}'

A --call times nqueens.count in this process; its options may include isa=NAME. A --command times
a whole process, which must print the published count. Ratios are to the first contestant, as
medians over the rounds. Nothing is built here.

A contestant that is wrong, or fails, gets no time for that n, and the exit status is then 1.
One that passes --timeout is not tried on a larger n.
"""

import argparse
import json
import math
import os
import re
import shlex
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import nqueens


class Contestant(NamedTuple):
    name: str
    #: From n, whether it is the torus, and the seconds allowed: the numbers that it gave.
    run: Callable[[int, bool, float | None], list[int]]


@dataclass
class Result:
    """One contestant's runs for one n. They end at the first that has a fault or is too slow."""

    contestant: Contestant
    is_too_slow: bool
    fault: str = ""
    times: list[float] = field(default_factory=list)

    @property
    def is_good(self) -> bool:
        return not (self.fault or self.is_too_slow)


def call(text: str) -> Contestant:
    name, _, pairs = text.partition(":")
    options: dict[str, Any] = dict(pair.split("=") for pair in pairs.split(",") if pair)
    for key, value in options.items():
        with suppress(ValueError):
            options[key] = json.loads(value)
    isa = options.pop("isa", "")

    def run(n: int, torus: bool, timeout: float | None) -> list[int]:
        deadline = time.monotonic() + (timeout or math.inf)

        def stop_if_late(done: int, total: int) -> None:
            if time.monotonic() > deadline:
                raise TimeoutError

        os.environ["NQUEENS_ISA"] = isa
        try:
            return [nqueens.count(n, torus=torus, progress=stop_if_late, **options)]
        finally:
            del os.environ["NQUEENS_ISA"]

    return Contestant(name, run)


def command(text: str) -> Contestant:
    name, _, line = text.partition(":")

    def run(n: int, torus: bool, timeout: float | None) -> list[int]:
        words = shlex.split(line.replace("{n}", str(n)))
        with subprocess.Popen(words, stdout=subprocess.PIPE, start_new_session=True) as process:
            try:
                output, _ = process.communicate(timeout=timeout)
            finally:
                stop(process)
        if process.returncode:
            raise ChildProcessError(f"exit status {process.returncode}")
        return [int(number) for number in re.findall(rb"\d{1,99}", output)]

    return Contestant(name, run)


def stop(process: subprocess.Popen[bytes]) -> None:
    """End its children too, which would slow the next contestant."""
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def run_once(result: Result, n: int, torus: bool, timeout: float | None, expected: int) -> None:
    began = time.perf_counter()
    try:
        numbers = result.contestant.run(n, torus, timeout)
    except (TimeoutError, subprocess.TimeoutExpired):
        result.is_too_slow = True
    except (OSError, ValueError, MemoryError) as error:
        result.fault = f"FAILED: {error}"
    else:
        result.times.append(time.perf_counter() - began)
        if expected not in numbers:
            result.fault = f"WRONG: it did not give {expected}"


def summary(result: Result, first: Result, timeout: float | None) -> str:
    if not result.is_good:
        return result.fault or f"over {timeout:g} s"
    seconds = f"{statistics.median(result.times):>10.4f}"
    if not first.is_good:
        return seconds
    ratio = statistics.median(a / b for a, b in zip(result.times, first.times, strict=True))
    return f"{seconds} {ratio:>8.2f}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sizes", metavar="N", type=int, nargs="+")
    for flag, kind, shape in ("--call", call, "OPTIONS"), ("--command", command, "COMMAND"):
        parser.add_argument(
            flag, dest="entries", action="append", type=kind, metavar=f"NAME:{shape}"
        )
    parser.add_argument("--torus", action="store_true")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="for each run")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.timeout is not None and not 0 < arguments.timeout < math.inf:
        parser.error("--timeout must be a positive number of seconds")
    arguments.published = nqueens.oeis.published("A051906" if arguments.torus else "A000170")
    for n in arguments.sizes:
        if n not in arguments.published:
            parser.error(f"no count is published for n = {n}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    contestants = arguments.entries or [call("nqueens")]
    too_slow: set[Contestant] = set()
    has_fault = False
    print(f"{'n':>3} {'contestant':<14} {'seconds':>10} {'ratio':>8}")
    for n in sorted(arguments.sizes):
        results = [Result(each, is_too_slow=each in too_slow) for each in contestants]
        for _ in range(arguments.rounds):
            for result in results:
                if result.is_good:
                    run_once(result, n, arguments.torus, arguments.timeout, arguments.published[n])
        for result in results:
            words = summary(result, results[0], arguments.timeout)
            print(f"{n:>3} {result.contestant.name:<14} {words}", flush=True)
            has_fault |= bool(result.fault)
            if result.is_too_slow:
                too_slow.add(result.contestant)
    sys.exit(int(has_fault))


if __name__ == "__main__":
    main()
