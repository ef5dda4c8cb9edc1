import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import nqueens
from nqueens.base.threads import run_workers
from nqueens.runner.scheme import Shard
from support import FLAT_METHODS, Q, Stop, python, scheme_for, wait_until

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


@pytest.mark.parametrize("workers", [1, 2, 7, 5000])
def test_any_number_of_workers(workers):
    assert nqueens.count(15, workers=workers) == Q[15]


def test_calls_from_several_threads_at_once():
    sizes = [14, 15, 16, 13] * 3
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(nqueens.count, sizes)) == [Q[n] for n in sizes]


@posix
def test_after_fork():
    code = (
        "import multiprocessing, nqueens; nqueens.count(15)\n"
        "with multiprocessing.get_context('fork').Pool(2) as pool:\n"
        "    print(pool.map(nqueens.count, [14, 15]))"
    )
    assert python(code).communicate(timeout=60)[0] == f"{[Q[14], Q[15]]}\n"


def test_progress_rises_to_the_total():
    calls = []
    nqueens.count(18, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    units = scheme_for(18).units
    assert (calls[0], calls[-1]) == ((0, units), (units, units))


def test_the_bar_shows_time_left_on_standard_error(capfd):
    nqueens.count(14, progress=True)
    out, err = capfd.readouterr()
    assert out == ""
    assert "100.0%" in err
    assert "left" in err


def test_an_error_in_the_callback_stops_every_thread():
    def fail_once_begun(done, total):
        if done:
            raise Stop

    with pytest.raises(Stop):
        nqueens.count(22, method="join", progress=fail_once_begun)
    assert "nqueens" not in [thread.name for thread in threading.enumerate()]


AGES_LONG_CALLS = [
    *(f"count({n}, method={method!r})" for method in FLAT_METHODS for n in (27, 32)),
    "count(30)",
    *(f"count({n}, torus=True)" for n in (35, 37)),
    "count(31, torus=True, method='orbits')",
    "count(Puzzle(61, placed=[(0, 0)]), torus=True, method='cover')",
    "count(60, symmetry='half-turn')",
    "count(40, queens=20)",
    "counts_by_queens(22)",
    "square_counts(32)",
    "solutions(24, start=10**14, limit=1)",
    "sample(32, 1000)",
    "sample(25, 1, torus=True)",
    "solutions(62, symmetry='half-turn', limit=10**6)",
    "oeis.compute('A140450', 60)",
    "count(Puzzle(60, placed=[(0, 0)]))",
    "count(27, executor=ThreadPoolExecutor(1))",
    "solve(Puzzle(40, excluded_diagonals=[*range(-39, -19), *range(21, 40)]))",
    "estimate(3000, seconds=1e6)",
    "asymptotics.constant_bounds(2**17)",
    "search.compare(8, trials=10**7)",
]


def test_ctrl_c_ends_calls_that_would_run_for_ages():
    """They share a process, since starting one takes longer than stopping a call."""
    code = """if True:
        import signal, sys, threading
        from concurrent.futures import ThreadPoolExecutor
        from nqueens import *

        signal.signal(signal.SIGINT, signal.default_int_handler)
        for call in sys.argv[1:]:
            try:
                threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
                # If a string is interrupted, Python exits with SIGINT, though that was caught.
                eval(compile(call, call, "eval"))
            except KeyboardInterrupt:
                print(call, flush=True)
    """
    with python(code, *AGES_LONG_CALLS) as process:
        watchdog = threading.Timer(300, process.kill)
        watchdog.start()
        out, err = process.communicate()
        watchdog.cancel()
    assert err == ""
    assert out.splitlines() == AGES_LONG_CALLS
    assert process.returncode == 0


def test_ctrl_c_as_a_thread_starts_waits_for_its_work(monkeypatch):
    start = threading.Thread.start
    began = threading.Event()
    ended = threading.Event()

    def work(signal):
        began.set()
        wait_until(lambda: signal.stopped)
        ended.set()

    def interrupted_start(thread):
        start(thread)
        began.wait()
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, "start", interrupted_start)
    with pytest.raises(KeyboardInterrupt):
        run_workers(work, 2)
    assert ended.is_set()


def test_a_thread_that_starts_after_ctrl_c_does_no_work(monkeypatch):
    late = []
    signals = []

    def interrupted_start(thread):
        late.append(thread)
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, "start", interrupted_start)
    with pytest.raises(KeyboardInterrupt):
        run_workers(signals.append, 2)
    late[0].run()
    assert signals == []


@pytest.mark.parametrize(
    ("context", "expected"), [(KeyboardInterrupt(), KeyboardInterrupt), (None, MemoryError)]
)
def test_a_failed_start_is_blamed_on_its_cause(context, expected, monkeypatch):
    def failed_start(_):
        error = RuntimeError()
        error.__context__ = context
        raise error

    monkeypatch.setattr(threading.Thread, "start", failed_start)
    with pytest.raises(expected):
        nqueens.count(16, workers=2)


def test_every_kernel_fits_in_the_small_stack_that_musl_gives_a_thread():
    code = """if True:
        import threading; from nqueens import *
        from nqueens.boards.remainder import Remainder
        from nqueens.base.threads import call
        threading.stack_size(128 * 1024)
        search = Remainder(Puzzle(1500), torus=False).search()
        print(call(lambda signal: search.find(1, 1, 0, signal))[1])  # It dives, and then gives up.
        print(*(count(14, method=name) for name in ("backtrack", "join", "checkerboard")))
        print(count(17, torus=True), count(Puzzle(9, placed=[(0, 0)]), queens=8) > 0)
        wide = Puzzle(61, placed=[(row, 2 * row % 61) for row in range(30)])
        print(count(7, torus=True, method="cells"), count(wide, torus=True) > 0)
        print(len(solutions(128, queens=60, limit=1)), estimate(60, samples=9).samples)
    """
    assert python(code).communicate()[0].split() == [
        *("False", *[str(Q[14])] * 3, "140692", "True", "28", "True", "1", "9")
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_running_out_of_memory_is_an_exception():
    code = (
        "import nqueens, resource\n"
        "used = int(open('/proc/self/statm').read().split()[0]) * resource.getpagesize()\n"
        "resource.setrlimit(resource.RLIMIT_AS, (used + (280 << 20),) * 2)\n"
        "try: nqueens.count(26, method='join', memory='4GB')\n"
        "except MemoryError: print(nqueens.count(15, workers=1))"
    )
    assert python(code).communicate(timeout=60)[0] == f"{Q[15]}\n"


@pytest.mark.parametrize("parts", [1, 3, 8, 1000])
@pytest.mark.parametrize("method", FLAT_METHODS)
def test_shards_tile_the_units(parts, method):
    scheme = scheme_for(14, method=method)
    blocks = [block for i in range(parts) for block in scheme.blocks(Shard(i + 1, parts))]
    assert sorted(unit for block in blocks for unit in block) == list(range(scheme.units))
