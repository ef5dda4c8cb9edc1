import gc
import os
import signal
import time
import weakref
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from multiprocessing import get_context

import pytest

from nqueens import Puzzle, count, merge, status
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.counting.schemes.join import JoinScheme
from nqueens.runner import executors, tasks
from support import FLAT_METHODS, Q, Stop, command, recorded, scheme_for, wait_until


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
        (7, {"torus": True, "method": "cells"}),
        (8, {"queens": 5}),
        (Puzzle(19, placed=[(row, 2 * row + 1) for row in range(7)]), {}),
    ],
)
def test_a_process_pool_runs_every_method(pool, board, options, tmp_path):
    expected = count(board, **options)
    assert count(board, **options, executor=pool, checkpoint=tmp_path / "c") == expected
    assert merge(tmp_path / "c") == expected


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
    assert recorded(tmp_path / "c").pieces
    assert count(14, checkpoint=tmp_path / "c") == Q[14]


def test_an_executor_that_closes_in_silence_ends_the_count(monkeypatch):
    monkeypatch.setattr(executors, "SILENT_SECONDS", 0)

    class Closing(Executor):
        def submit(self, function, *arguments):
            if function is not tasks.count_task:
                raise ConnectionError
            return Future()

    with pytest.raises(ConnectionError):
        count(14, method="join", executor=Closing())


def test_a_stopped_count_keeps_what_its_running_tasks_hand_back(monkeypatch, tmp_path):
    monkeypatch.setattr(executors, "GRACE_SECONDS", 60)
    reports, count_task = [], tasks.count_task

    def slow_task(*arguments):
        reports.append(report := count_task(*arguments))
        wait_until(lambda: tasks.endings[arguments[3]].is_set())
        return report

    def stop_once_begun(done, total):
        if reports:
            raise Stop

    monkeypatch.setattr(tasks, "count_task", slow_task)
    with ThreadPoolExecutor(1) as thread, pytest.raises(Stop):
        count(
            14, method="join", executor=thread, checkpoint=tmp_path / "c", progress=stop_once_begun
        )
    assert min(recorded(tmp_path / "c").pieces).start == 0


def test_slow_tasks_hand_back_their_rest(monkeypatch):
    monkeypatch.setattr(tasks, "LONGEST_SECONDS", 0)
    reports, count_task = [], tasks.count_task

    def watched_task(*arguments):
        reports.append(report := count_task(*arguments))
        return report

    monkeypatch.setattr(tasks, "count_task", watched_task)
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


@pytest.mark.slow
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
    pieces = recorded(tmp_path / "c").pieces
    assert sum(piece.stop - piece.start for piece in pieces) == scheme_for(19, method="join").units

    process = command("count", 15, "--scheduler", cluster.scheduler.address)
    assert process.communicate(timeout=60)[0] == f"{Q[15]}\n"
    job, on_dask = tmp_path / "job", ("--scheduler", cluster.scheduler.address)
    for words in ["square-counts", 14, "--rows", 0], ["audit", job]:
        assert command(*words, "--checkpoint", job, *on_dask).wait(60) == 0
    assert (state := status(job)).confirmed_units == state.units
    with pytest.raises(TypeError, match="get_executor"):
        count(15, executor=cluster)


class Forgetful(Executor):
    """Runs tasks at once, but some of their futures never end, or end only when told."""

    def __init__(self, forgotten):
        self.forgotten, self.calls, self.late = forgotten, 0, []

    def submit(self, function, *arguments):
        self.calls += function is tasks.count_task
        future, result = Future(), function(*arguments)
        future.set_running_or_notify_cancel()
        if function is tasks.count_task and self.calls in self.forgotten:
            self.late.append((future, result))
            return future
        if function is tasks.count_task and self.calls % 2:
            while self.late and self.calls > max(self.forgotten) + 4:
                late, its_result = self.late.pop()
                late.set_result(its_result)
        future.set_result(result)
        return future


@pytest.mark.parametrize("workers", [None, 1, 4])
@pytest.mark.parametrize("forgotten", [{1}, {1, 2, 3, 4}, set(range(3, 500, 7))], ids=len)
def test_a_result_that_never_arrives_is_sent_again_and_counts_once(monkeypatch, forgotten, workers):
    monkeypatch.setattr(executors, "SILENT_SECONDS", 0)
    monkeypatch.setattr(executors, "TICK", 0.001)
    assert count(14, executor=Forgetful(forgotten), workers=workers) == Q[14]


def test_idle_workers_get_tasks_before_a_long_one_ends(monkeypatch):
    monkeypatch.setattr(executors, "SILENT_SECONDS", 0)
    monkeypatch.setattr(tasks, "count_task", lambda *_: None)
    executor = Forgetful(range(10**6))

    def stop_once_many(done, total):
        if executor.calls >= 32:
            raise Stop

    with pytest.raises(Stop):
        count(28, executor=executor, progress=stop_once_many)


def test_the_queue_grows_deep_enough_for_an_adaptive_cluster():
    backlog = executors._Backlog([range(10**6)], executors.MOST_TASKS)
    for _ in range(100):  # One worker, whose tasks take a second each.
        backlog.learn(tasks.Report([], [], 1.0), turnaround=backlog.window)
    assert 10 <= backlog.window <= 22


def test_a_long_silence_is_reported(monkeypatch, caplog):
    monkeypatch.setattr(executors, "SILENT_SECONDS", 0)
    monkeypatch.setattr(executors, "WARNING_SECONDS", 0)

    class Deserted(Executor):
        def submit(self, *call):
            return Future()

    def stop_once_told(done, total):
        if "the count is waiting" in caplog.text:
            raise Stop

    with pytest.raises(Stop):
        count(14, executor=Deserted(), progress=stop_once_told)


def test_kernels_are_freed_after_a_count_and_when_idle(monkeypatch):
    made = weakref.WeakSet()

    def kernel(self, memory):
        made.add(new := FormulaScheme(3))
        return new

    def all_freed():
        gc.collect()
        return not made

    monkeypatch.setattr(JoinScheme, "kernel", kernel)
    monkeypatch.setattr(tasks, "IDLE_SECONDS", 1000)
    with ThreadPoolExecutor(2) as threads:
        count(14, method="join", executor=threads)
        wait_until(all_freed)
    monkeypatch.setattr(tasks, "IDLE_SECONDS", 0.5)
    tasks.count_task(
        scheme_for(14, method="join"), [range(1)], None, "a count in another process", 0
    )
    assert made
    wait_until(all_freed)


@pytest.mark.slow
def test_dask_keeps_within_a_workers_limit_frees_it_and_says_when_workers_go(caplog):
    import psutil
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=1, memory_limit="330MB", **options) as cluster,
        Client(cluster) as client,
    ):
        [worker] = map(psutil.Process, client.run(os.getpid).values())
        before, sizes, deadline = worker.memory_info().rss, [], time.monotonic() + 8

        def watch(done, total):
            sizes.append(worker.memory_info().rss)
            if time.monotonic() > deadline and done:
                raise Stop

        with pytest.raises(Stop):
            count(24, executor=client.get_executor(pure=False), progress=watch)
        assert before + 30e6 < max(sizes) < 0.8 * 330e6
        wait_until(lambda: worker.memory_info().rss < before + 30e6)

        def stop_once_told(done, total):
            if "the cluster has no workers" in caplog.text:
                raise Stop

        cluster.scale(0)
        with pytest.raises(Stop):
            count(24, executor=client.get_executor(pure=False), progress=stop_once_told)
