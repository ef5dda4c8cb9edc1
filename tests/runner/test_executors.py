import os
import signal
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from multiprocessing import get_context

import pytest

from nqueens import Puzzle, count
from nqueens.counting import merge
from nqueens.counting.methods.join import JoinScheme
from nqueens.runner import executors
from support import FLAT_METHODS, Q, Stop, command, wait_until


class Flaky(Executor):
    """Runs each task at once, twice over, and loses every so many."""

    def __init__(self, every, error=ConnectionError):
        self.every, self.error, self.calls = every, error, 0

    def submit(self, function, *arguments):
        self.calls += 1
        future = Future()
        function(*arguments)
        if self.calls % self.every:
            future.set_result(function(*arguments))
        else:
            future.set_exception(self.error())
        return future


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        yield pool


@pytest.fixture
def cluster():
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.mark.parametrize(
    ("board", "options"),
    [
        *((15, {"method": method}) for method in FLAT_METHODS),
        (3, {}),
        (14, {"unique": True}),
        (17, {"torus": True}),
        (8, {"queens": 5}),
        (Puzzle(19, placed=[(row, 2 * row + 1) for row in range(7)]), {}),
    ],
)
def test_a_process_pool_runs_every_method(pool, board, options, tmp_path):
    expected = count(board, **options)
    assert count(board, **options, executor=pool, checkpoint=tmp_path / "c") == expected
    assert merge.merge(merge.load([tmp_path / "c"])) == expected


def test_lost_and_repeated_tasks_count_once():
    flaky = Flaky(every=3)
    assert count(14, method="join", executor=flaky) == Q[14]
    assert flaky.calls > flaky.every


def test_a_task_that_always_fails_ends_the_count():
    with pytest.raises(ConnectionError):
        count(14, method="join", executor=Flaky(every=1))


def test_a_broken_pool_keeps_the_checkpoint(tmp_path):
    with pytest.raises(BrokenExecutor):
        count(14, method="join", executor=Flaky(9, BrokenExecutor), checkpoint=tmp_path / "c")
    assert merge.load([tmp_path / "c"]).pieces
    assert count(14, checkpoint=tmp_path / "c") == Q[14]


def test_an_executor_that_closes_in_silence_ends_the_count(monkeypatch):
    monkeypatch.setattr(executors, "SILENT_SECONDS", 0)

    class Closing(Executor):
        def submit(self, function, *arguments):
            if function is not executors.count_task:
                raise ConnectionError
            return Future()

    with pytest.raises(ConnectionError):
        count(14, method="join", executor=Closing())


def test_a_stopped_count_keeps_what_its_running_tasks_hand_back(monkeypatch, tmp_path):
    monkeypatch.setattr(executors, "GRACE_SECONDS", 60)
    reports, count_task = [], executors.count_task

    def slow_task(*arguments):
        reports.append(report := count_task(*arguments))
        wait_until(lambda: arguments[3] not in executors._endings)
        return report

    def stop_once_begun(done, total):
        if reports:
            raise Stop

    monkeypatch.setattr(executors, "count_task", slow_task)
    with ThreadPoolExecutor(1) as thread, pytest.raises(Stop):
        count(
            14, method="join", executor=thread, checkpoint=tmp_path / "c", progress=stop_once_begun
        )
    assert min(merge.load([tmp_path / "c"]).pieces).start == 0


def test_slow_tasks_hand_back_their_rest(monkeypatch):
    monkeypatch.setattr(executors, "LONGEST_SECONDS", 0)
    reports, count_task = [], executors.count_task

    def watched_task(*arguments):
        reports.append(report := count_task(*arguments))
        return report

    monkeypatch.setattr(executors, "count_task", watched_task)
    with ThreadPoolExecutor(2) as threads:
        assert count(13, method="join", executor=threads) == Q[13]
    assert any(report.unfinished for report in reports)


def test_a_worker_reuses_its_kernel(monkeypatch):
    made, make = [], JoinScheme.kernel
    monkeypatch.setattr(JoinScheme, "kernel", lambda *both: made.append(1) or make(*both))
    with ThreadPoolExecutor(1) as thread:
        assert count(15, method="join", executor=thread) == Q[15]
    assert len(made) == 1


@pytest.mark.parametrize(("workers", "window"), [(None, 4), (2, 2)])
def test_the_window_is_bounded_and_is_cancelled_on_an_error(workers, window):
    futures = []

    class Stalled(Executor):
        def submit(self, *call):
            futures.append(Future())
            return futures[-1]

    def stop_once_full(done, total):
        if futures:
            raise Stop

    with pytest.raises(Stop):
        count(28, method="join", executor=Stalled(), workers=workers, progress=stop_once_full)
    assert [future.cancelled() for future in futures] == [True] * window


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_dask_survives_the_death_of_a_worker(cluster, tmp_path):
    victims = list(cluster.run(os.getpid).values())[:1]

    def kill_mid_count(done, total):
        if victims and total > done > total // 10:
            os.kill(victims.pop(), signal.SIGKILL)

    executor = cluster.get_executor(pure=False)
    options = {"executor": executor, "progress": kill_mid_count, "checkpoint": tmp_path / "c"}
    assert count(19, method="join", **options) == Q[19]
    assert not victims
    pieces = merge.load([tmp_path / "c"]).pieces
    assert sum(piece.stop - piece.start for piece in pieces) == JoinScheme(19).units

    process = command("count", 15, "--scheduler", cluster.scheduler.address)
    assert process.communicate(timeout=60)[0] == f"{Q[15]}\n"
    with pytest.raises(TypeError, match="get_executor"):
        count(15, executor=cluster)
