"""Measure the speed and memory targets that need no other program.

    python bench/targets.py [NAME ...]

Times are compared in alternating runs. Run it on an idle machine with two or more cores.
"""

import io
import operator
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np

import nqueens
from nqcore.base import Signal
from nqcore.checkerboard import memory_range
from nqueens import count
from nqueens.boards.problem import make_problem
from nqueens.counting.methods import TABLE
from nqueens.counting.schemes import checkerboard
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.counting.selection import select
from nqueens.jobs.forecast import forecast as plan
from nqueens.runner.run import Options, run
from nqueens.runner.scheme import Kernel, Scheme, Shard

#: What was measured, its value, and the side of a bound on which it should lie.
Row = tuple[str, float, str, float]
Work = Callable[[], object]


def scheme_for(n: int) -> Scheme:
    return select(make_problem(n), Options())[1]


def seconds(work: Work) -> float:
    return timeit.timeit(work, number=1)


def ratio(work: Work, reference: Work, rounds: int = 5) -> float:
    return statistics.median(seconds(work) / seconds(reference) for _ in range(rounds))


def peak_megabytes(code: str) -> float:
    report = "print(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1])"
    return int(subprocess.check_output([sys.executable, "-c", f"{code}\n{report}"])) * 1024 / 1e6


def overhead() -> Iterator[Row]:
    yield "count(8), microseconds", timeit.timeit(partial(count, 8), number=10**4) * 100, "<", 50
    yield (
        "peak MB, n = 18",
        peak_megabytes("import nqueens; nqueens.count(18, workers=2)"),
        "<",
        100,
    )
    yield (
        "unique / plain, n = 18",
        ratio(partial(count, 18, unique=True), partial(count, 18)),
        "<",
        1.3,
    )


def scaling() -> Iterator[Row]:
    for n, torus, rounds, bound in (
        (16, 0, 21, 1),
        (19, 0, 9, 1.8),
        (20, 0, 3, 1.8),
        (25, 1, 3, 1.8),
    ):
        one, two = (partial(count, n, torus=torus, workers=workers) for workers in (1, 2))
        yield f"two workers' speed, n = {n}", ratio(one, two, rounds), ">", bound
    scheme = scheme_for(26)
    kernels = [scheme.kernel(scheme.most_memory) for _ in range(2)]
    units = [u for u in range(0, scheme.units, 97) if 0.08 < scheme.cost(range(u, u + 1)) < 0.12][
        :2
    ]

    def sample(kernel: Kernel) -> None:
        for unit in units:
            kernel.run(unit, unit + 1, Signal())

    with ThreadPoolExecutor(2) as pool:
        both = 2 * ratio(partial(sample, kernels[0]), lambda: list(pool.map(sample, kernels)), 3)
    yield "two workers' speed, sampled units of n = 26", both, ">", 1.8
    # What the machine itself allows: two separate counts at once, which share nothing.
    one = partial(count, 18, workers=1)
    with ThreadPoolExecutor(2) as pool:
        both = 2 * ratio(
            one, lambda: [future.result() for future in [pool.submit(one), pool.submit(one)]], 7
        )
    yield "two separate counts' speed, n = 18", both, ">", 1.8
    # All that runs under the GIL: the same count, with kernels that do nothing.
    scheme = scheme_for(19)
    scheme.kernel = lambda memory: FormulaScheme(0)
    serial = partial(run, scheme, Options(workers=1))
    yield "serial share, n = 19, %", 100 * ratio(serial, partial(count, 19, workers=1), 1), "<", 0.5


def memory() -> Iterator[Row]:
    for n, megabytes in (17, 2), (18, 4), (19, 16):
        code = f"import nqueens; nqueens.count({{}}, workers=1, memory='{megabytes}MB')"
        extra = peak_megabytes(code.format(n)) - peak_megabytes(code.format(13))
        yield f"MB beyond the interpreter, n = {n} in {megabytes} MB", extra, "<", megabytes
        roomy = partial(count, n, workers=1)
        slowdown = ratio(partial(roomy, memory=f"{megabytes}MB"), roomy, 3)
        yield f"{megabytes} MB / no budget, n = {n}", slowdown, "<", 2
    for n in 24, 25, 26:
        scheme = scheme_for(n)
        unit = max(range(scheme.units), key=lambda unit: scheme.cost(range(unit, unit + 1)))
        usual = scheme.most_memory
        whole = memory_range(n)[1]
        slowdown = ratio(partial(one_unit, n, unit, usual), partial(one_unit, n, unit, whole), 3)
        yield f"the default memory / a whole table, a unit of n = {n}", slowdown, "<", 1.05


def one_unit(n: int, unit: int, memory: int) -> None:
    scheme_for(n).kernel(memory).run(unit, unit + 1, Signal())


def progress() -> Iterator[Row]:
    corner = nqueens.Puzzle(17, placed=[(0, 0)])
    for name, work in {
        "checkerboard": partial(count, 20),
        "classes": partial(count, 20, unique=True),
        "join": partial(count, 19, method="join"),
        "backtrack": partial(count, 16, method="backtrack"),
        "torus": partial(count, 25, torus=True),
        "half turn": partial(count, 24, symmetry="half-turn"),
        "fewer": partial(count, 16, queens=7, method="backtrack"),
        "every number": partial(nqueens.counts_by_queens, 16),
        "puzzle": partial(count, corner, method="backtrack"),
    }.items():
        yield f"points between the bar and the time, {name}", worst_gap(work), "<", 10


def worst_gap(work: Callable[..., object]) -> float:
    reports: list[tuple[float, float]] = []
    work(workers=1, progress=lambda done, total: reports.append((time.monotonic(), done / total)))
    times, shares = np.transpose(reports)
    return 100 * float(np.abs((times - times[0]) / np.ptp(times) - shares).max())


def puzzles() -> Iterator[Row]:
    corner = partial(count, nqueens.Puzzle(20, placed=[(0, 0)]))
    yield "corner / whole count, n = 20", ratio(corner, partial(count, 20), 3), "<", 1.5
    for n, queens, blocked in (
        *((14, 0, 0.3), (16, 0, 0.4), (16, 4, 0), (17, 1, 0.3), (18, 0, 0.6), (18, 6, 0)),
        *((19, 0, 0.45), (19, 0, 0.55), (20, 3, 0.2), (20, 6, 0), (22, 5, 0.4), (22, 6, 0)),
        *((24, 7, 0.1), (24, 9, 0), (28, 11, 0), (28, 11, 0.2), (32, 14, 0), (32, 16, 0)),
    ):
        rng, board = random.Random(n), list(enumerate(nqueens.solve(n, seed=n).tolist()))
        squares = [square for square in np.ndindex(n, n) if square not in board]
        blocks = rng.sample(squares, int(blocked * n * n))
        work = partial(count, nqueens.Puzzle(n, placed=rng.sample(board, queens), blocked=blocks))
        label = f"auto / the better, n = {n}, {queens} placed, {blocked:.0%} blocked"
        yield label, auto_loss(work), "<", 2
    # The regular solution's first queens share a parity of column, which the checkerboard dislikes.
    for n, queens in (24, 7), (28, 10), (30, 11), (32, 12):
        first_rows = list(enumerate(nqueens.solve(n).tolist()))[:queens]
        work = partial(count, nqueens.Puzzle(n, placed=first_rows))
        yield f"auto / the better, the first {queens} queens of solve({n})", auto_loss(work), "<", 2


def prefixes() -> Iterator[Row]:
    whole = partial(count, 15, method="backtrack", workers=1)
    split = partial(nqueens.prefix_counts, 15, rows=5, workers=1)
    yield "five-row prefixes of n = 15 / backtracking", ratio(split, whole), "<", 3
    puzzle = nqueens.Puzzle(12, placed=list(enumerate([3, 7, 0, 10])))
    small = ratio(partial(count, puzzle), partial(count, 8), rounds=201)
    yield "a four-row prefix of n = 12 / count(8)", small, "<", 10
    for n, rows, bound in (23, 1, 1.5), (25, 1, 1.5), (23, 2, 40):
        table = partial(nqueens.prefix_counts, n, rows=rows, torus=True)
        slowdown = ratio(table, partial(count, n, torus=True), 3)
        yield f"{rows}-row prefixes of the torus / its count, n = {n}", slowdown, "<", bound


def forecasts() -> Iterator[Row]:
    """For each scheme, how many of 20 forecasts miss the true time by three errors, unwarned."""
    search, torus = {"method": "backtrack"}, {"torus": True}
    wide = nqueens.Puzzle(40, placed=list(enumerate(nqueens.solve(40, seed=1)))[:22])
    problems: list[tuple[Any, dict[str, Any]]] = [
        (16, search),
        (nqueens.Puzzle(18, placed={0: 3, 5: 2}), search),
        (wide, {}),
        (19, {}),
        (20, {}),
        (18, {"method": "join"}),
        (24, {"symmetry": "half-turn"}),
        (45, {"symmetry": "quarter-turn"}),
        (19, search | {"queens": 6}),
        (26, search | {"queens": 5}),
        (56, {"queens": 4}),
        (128, {"queens": 3}),
        (100, torus | {"queens": 4}),
        (11, search | {"columns": 16}),
        (18, {"unique": True}),
        (15, {"all_queens": True}),
        *((25, torus | {"method": name}) for name in ("patterns", "cells", "orbits")),
        (nqueens.Puzzle(25, placed={0: 0, 1: 2, 2: 7}), torus),
    ]
    schemes = [select(make_problem(board, **options), Options())[1] for board, options in problems]
    # A search that runs until it meets a solution has no forecast.
    if untried := {row.scheme for row in TABLE} - {"tried/1", *(each.name for each in schemes)}:
        raise SystemExit(f"no forecast is tried for {', '.join(sorted(untried))}")
    for scheme, (_, options) in zip(schemes, problems, strict=True):
        yield _misses(scheme, f"{scheme.name} {options}")
    # Larger boards have their units timed in parts, but would take hours to count.
    with mock.patch.object(checkerboard, "MOST_TIMED_SIDE", 0):
        yield _misses(scheme_for(20), "the checkerboard, timed in parts")


def _misses(scheme: Scheme, name: str) -> Row:
    true = timeit.timeit(partial(run, scheme, Options(1)), number=1, timer=time.process_time)
    made = [plan([scheme], Options(1), 0.15, seed) for seed in range(20)]
    missed = sum(abs(each.core_seconds - true) > 3 * each.error for each in made if not each.thin)
    mean = statistics.mean(each.core_seconds for each in made) / true
    return f"misses for {name}, whose mean is {mean:.2f} of the time", missed, "<", 3


def fewer() -> Iterator[Row]:
    for n, options in (
        *((n, {"queens": k}) for n, k in [(12, 7), (14, 5), (14, 6), (16, 5), (16, 6), (18, 6)]),
        *((n, {"queens": k, "torus": True}) for n, k in [(12, 8), (14, 7), (14, 8), (16, 8)]),
        *((n, {"columns": c}) for n, c in [(9, 18), (10, 16), (12, 15), (13, 15), (14, 15)]),
    ):
        yield (
            f"auto / the better, n = {n}, {options}",
            auto_loss(partial(count, n, **options)),
            "<",
            2,
        )
    for name, work in {
        "blank": partial(count, 128),
        "one square blocked": partial(count, nqueens.Puzzle(128, blocked=[(0, 1)])),
        "100 rows": partial(count, 100, columns=128),
        "torus": partial(count, 128, torus=True),
    }.items():
        for queens in 2, 3:
            taken = seconds(partial(work, queens=queens))
            yield f"seconds for {queens} queens, n = 128, {name}", taken, "<", 1
    code = "import nqueens; nqueens.counts_by_queens({}, method='checkerboard', memory='{}MB')"
    for megabytes in 4, 40:
        extra = peak_megabytes(code.format(16, megabytes)) - peak_megabytes(code.format(8, 1))
        yield f"MB beyond the interpreter, every k in {megabytes} MB", extra, "<", megabytes


def auto_loss(work: Callable[..., object]) -> float:
    times = [
        min(seconds(partial(work, method=method)) for _ in range(3))
        for method in ("auto", "checkerboard", "backtrack")
    ]
    return times[0] / min(times[1:])


def interrupts() -> Iterator[Row]:
    for call in (
        "count(27)",
        "count(28)",
        "count(32)",
        "counts_by_queens(22)",
        "count(128, queens=9)",
    ):
        code = f"import nqueens; print(flush=True); nqueens.{call}"
        waits = []
        for delay in 0.1, 0.7, 2, 5:
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
            with subprocess.Popen(
                [sys.executable, "-c", code], preexec_fn=heed, **pipes
            ) as process:
                process.stdout.readline()
                time.sleep(delay)
                process.send_signal(signal.SIGINT)
                waits.append(seconds(process.wait))
        yield f"seconds to obey Ctrl-C, {call}", max(waits), "<", 1


def checkpoints() -> Iterator[Row]:
    scheme = scheme_for(19)
    with tempfile.TemporaryDirectory() as folder:
        whole = seconds(partial(count, 19, checkpoint=Path(folder, "real")))
        scheme.kernel = lambda memory: FormulaScheme(10**9)
        idle = partial(run, scheme)
        extra = seconds(partial(idle, Options(checkpoint=Path(folder, "idle"))))
        extra -= seconds(partial(idle, Options()))
    yield "checkpoint's share of the time, n = 19, %", 100 * extra / whole, "<", 2

    # Blocks are timed in one pass, so that every shard meets the same noise.
    kernel, loads = scheme_for(19).kernel(scheme.most_memory), np.zeros(8)
    for number, block in enumerate(scheme.blocks(Shard())):
        loads[number % 8] += seconds(partial(kernel.run, block.start, block.stop, Signal()))
    yield (
        "worst of 8 shards, off the mean, %",
        100 * np.abs(loads / loads.mean() - 1).max(),
        "<",
        10,
    )


def cluster() -> Iterator[Row]:
    from distributed import Client

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with Client(n_workers=2, **options) as client:
        on_dask = partial(count, 20, executor=client.get_executor(pure=False))
        yield "Dask's speed, n = 20", ratio(partial(count, 20, workers=2), on_dask, 1), ">", 0.85


def drain(stream: Callable[[], Iterator[object]]) -> None:
    for _ in stream():
        pass


def lists() -> Iterator[Row]:
    whole = partial(nqueens.solutions, 16, workers=1)
    backtrack = partial(count, 16, method="backtrack", workers=1)
    yield "list / backtrack, n = 16", ratio(whole, backtrack), "<", 4
    yield "list, two workers / one", ratio(whole, partial(whole, workers=2)), ">", 1.8
    for n, torus, bound in (15, False, 1.3), (19, True, 3):
        held = partial(nqueens.solutions, n, torus=torus, workers=1)
        stream = partial(drain, partial(nqueens.iter_solutions, n, torus=torus, workers=1))
        yield f"stream / list, n = {n}, torus={torus}", ratio(stream, held), "<", bound
    draws = partial(nqueens.sample, 16, 100_000, workers=1)
    yield "100,000 draws / list", ratio(draws, whole), "<", 1.5
    code = "import nqueens; nqueens.{}, workers=1)".format
    peaks = [peak_megabytes(code(call)) for call in ("sample(16, 100_000", "solutions(16")]
    yield "their memory / the list's", peaks[0] / peaks[1], "<", 0.1
    total = count(20)
    for share in 0.001, 0.26, 0.5:
        page = partial(nqueens.solutions, 20, start=int(share * total), limit=1)
        yield f"start at {share} / count, n = 20", ratio(page, partial(count, 20), 1), "<", 16
    for n, torus, start in (25, False, 10**6), (22, False, 10**7), (23, True, 10**4):
        page = partial(nqueens.solutions, n, torus=torus, start=start, limit=1)
        that_far = partial(nqueens.solutions, n, torus=torus, limit=start + 1)
        label = f"start at {start:,} / listing that far, n = {n}, torus={torus}"
        yield label, ratio(page, that_far, 1), "<", 1.1


def samples() -> Iterator[Row]:
    unit = partial(count, 20, method="checkerboard/1", workers=1)
    for n, size, bound in (18, 100, 0.3), (20, 1000, 1), (28, 100, 1.5), (32, 10, 2):
        draws = partial(nqueens.sample, n, size, workers=1)
        yield f"sample({n}, {size}) / count(20), not folded", ratio(draws, unit, 3), "<", bound
    for name, board, torus in (
        ("n = 16", 16, False),
        ("a puzzle", nqueens.Puzzle(16, blocked=[(0, 0)]), False),
        ("the torus", 19, True),
    ):
        draws = partial(nqueens.sample, board, torus=torus, workers=1)
        many = partial(draws, 10_000)
        slowest = max(ratio(partial(draws, size), many, 3) for size in (1, 10, 30, 100))
        yield f"fewer draws / 10,000, {name}", slowest, "<", 1.2


def boards() -> Iterator[Row]:
    for n, torus in (10**8, False), (10**8 + 1, True):
        solve = partial(nqueens.solve, n, torus=torus)
        yield f"solve / arange, torus={torus}", ratio(solve, partial(np.arange, n)), "<", 3
    n = 3_000_000
    shuffle = partial(np.random.default_rng().permutation, n)
    yield "random solve / permutation", ratio(partial(nqueens.solve, n, seed=1), shuffle), "<", 5
    text = str(nqueens.solve(n, seed=1).tolist()).encode()
    yield (
        "seconds to read 3,000,000 queens",
        seconds(partial(nqueens.read, io.BytesIO(text))),
        "<",
        5,
    )


def estimates() -> Iterator[Row]:
    for n, budget, bound in (27, 10, 0.5), (100, 30, 5), (1000, 60, 100 * np.log(10) / 2):
        result = nqueens.estimate(n, seconds=budget, seed=1)
        yield (
            f"Q({n}) in {budget} s: {result}; %",
            100 * np.log(10) * result.log10_error,
            "<",
            bound,
        )


GROUPS = (
    overhead,
    scaling,
    memory,
    progress,
    puzzles,
    prefixes,
    forecasts,
    fewer,
    interrupts,
    checkpoints,
    cluster,
    lists,
    samples,
    boards,
    estimates,
)


def main() -> None:
    groups = {group.__name__: group for group in GROUPS}
    if unknown := set(sys.argv[1:]) - set(groups):
        raise SystemExit(f"no such target as {min(unknown)}: choose from {', '.join(groups)}")
    missed = False
    for name in sys.argv[1:] or groups:
        for label, value, side, bound in groups[name]():
            met = {"<": operator.lt, ">": operator.gt}[side](value, bound)
            missed |= not met
            print(
                f"{'met' if met else 'MISSED':<7}{label}: {value:.3g} ({side} {bound:.3g})",
                flush=True,
            )
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
