"""One writer to a checkpoint, and no harm to the process that holds the lock."""

import builtins
import errno
import json
import os
import sys
import threading
import time
from contextlib import closing

import pytest

from nqueens import CheckpointError, audit, count, oeis
from nqueens.runner.checkpoint import file_format, locks
from nqueens.runner.checkpoint.recorder import Recorder
from nqueens.runner.scheme import Piece, Shard
from support import Stop, contents_of, python, scheme_for, wait_until

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
LEAVE_A_LOCK = """if True:
    import os, sys
    from nqueens.runner.checkpoint import locks
    locks.take(sys.argv[1], id)
    os._exit(0)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "count.jsonl"


@pytest.fixture
def abandoned(path):
    """The lock of a process that ended without giving it back."""
    python(LEAVE_A_LOCK, path).communicate()
    [lock] = path.parent.iterdir()
    return lock


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(locks, "STALE_SECONDS", 0.3)
    monkeypatch.setattr(locks, "TOUCH_SECONDS", 0.02)


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(locks, "STALE_SECONDS", 1e6)


def open_recorder(path):
    return Recorder(path, file_format.make_header({}, scheme_for(13), Shard()))


def alter(lock, **fields):
    lock.write_text(json.dumps(json.loads(lock.read_text()) | fields))


def test_a_second_writer_is_refused(path):
    refusals = []

    def count_again(done, total):
        if not done:
            with pytest.raises(CheckpointError, match="in use") as refusal:
                count(8, checkpoint=path)
            refusals.append(refusal)

    assert count(8, checkpoint=path, progress=count_again) == 92
    assert refusals


def test_a_dead_owner_on_this_machine_is_replaced_at_once(path, abandoned, patient, caplog):
    assert count(8, checkpoint=path) == 92
    assert list(path.parent.iterdir()) == [path]
    assert not caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_so_is_one_whose_number_is_in_use_again(path, abandoned, patient):
    alter(abandoned, pid=os.getpid())
    assert count(8, checkpoint=path) == 92


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_so_is_one_that_its_parent_has_not_waited_for(path, patient):
    with python(LEAVE_A_LOCK, path) as process:
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        assert count(8, checkpoint=path) == 92


@pytest.mark.parametrize(
    "change",
    [
        lambda lock: alter(lock, machine="another-node"),
        lambda lock: alter(lock, pid="none"),
        lambda lock: lock.write_text(""),
        lambda lock: lock.write_text("what an earlier release wrote"),
    ],
)
def test_any_other_lock_that_stands_still_is_awaited_aloud(
    path, abandoned, impatient, change, caplog
):
    change(abandoned)
    assert count(8, checkpoint=path) == 92
    assert list(path.parent.iterdir()) == [path]
    assert caplog.text.count("waiting up to") == 1


def test_a_wait_can_be_stopped(path, abandoned, patient):
    def stop():
        raise Stop

    alter(abandoned, machine="another-node")
    with pytest.raises(Stop):
        locks.take(str(path), stop)
    assert abandoned.exists()


def test_a_writer_whose_main_thread_is_busy_keeps_its_file(path, monkeypatch):
    monkeypatch.setattr(locks, "STALE_SECONDS", 1.0)
    monkeypatch.setattr(locks, "TOUCH_SECONDS", 0.02)
    with closing(open_recorder(path)):
        time.sleep(1.2)
        with pytest.raises(CheckpointError, match="in use"):
            open_recorder(path)


@posix
def test_a_writer_that_has_lost_its_lock_gives_way(path, impatient):
    stalled = open_recorder(path)
    os.remove(f"{path}.lock")
    second = open_recorder(path)
    stalled.add(Piece(0, 1, 5))
    second.add(Piece(1, 2, 7))
    second.close()
    stalled.close()
    assert sorted(piece.claim for piece in contents_of(path).pieces) == [(0, 1, 5), (1, 2, 7)]


@posix
def test_it_never_removes_the_lock_of_its_successor(path):
    first = locks.take(str(path), id)
    os.remove(f"{path}.lock")
    second = locks.take(str(path), id)
    first.release()
    assert second.is_held()
    second.release()


def test_a_running_counts_file_can_be_read(cli):
    statuses = []
    count(8, checkpoint="q", progress=lambda *_: statuses.append(cli("status q").status))
    assert set(statuses) == {0}


def refuse_new_files(monkeypatch, number):
    real = builtins.open

    def refusing(name, mode="r", *others, **options):
        if mode[0] in "xwa":
            raise OSError(number, os.strerror(number), name)
        return real(name, mode, *others, **options)

    monkeypatch.setattr(locks, "open", refusing, raising=False)


@pytest.mark.parametrize("number", [errno.EACCES, errno.EROFS, errno.ENOSPC, errno.EDQUOT])
def test_a_folder_that_takes_no_new_file_means_no_lock_and_no_wait(
    path, patient, monkeypatch, number
):
    refuse_new_files(monkeypatch, number)
    assert count(8, checkpoint=path) == 92


def test_nor_does_a_dead_owners_lock_that_cannot_be_removed(path, abandoned, patient, monkeypatch):
    def refuse(name):
        raise PermissionError(errno.EACCES, "in use", name)

    monkeypatch.setattr(os, "remove", refuse)
    assert count(8, checkpoint=path) == 92


@posix
def test_on_a_full_disk_finished_checkpoints_give_their_answers(path, tmp_path):
    count(8, checkpoint=path)
    oeis.compute("A002562", 8, checkpoint=tmp_path / "job")
    audit(path, checkpoint=tmp_path / "audit")
    before = sorted(tmp_path.rglob("*"))
    code = """if True:
        import nqueens, resource, sys
        sys.dont_write_bytecode = True
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        print(nqueens.count(8, checkpoint="count.jsonl"))
        print(nqueens.oeis.compute("A002562", 8, checkpoint="job"))
        print(nqueens.audit("count.jsonl", checkpoint="audit").mismatches)
    """
    assert python(code, cwd=tmp_path).communicate() == ("92\n12\n[]\n", "")
    assert sorted(tmp_path.rglob("*")) == before


def test_a_count_leaves_no_thread_behind(path):
    before = set(threading.enumerate())
    count(8, checkpoint=path)
    wait_until(lambda: set(threading.enumerate()) <= before)


@posix
def test_a_count_adds_no_hook_to_the_process_and_its_threads_can_still_fork(path):
    code = """if True:
        import os, sys, warnings
        from concurrent.futures import ThreadPoolExecutor
        hooks = []
        sys.addaudithook(lambda event, _: event == "sys.addaudithook" and hooks.append(event))
        import nqueens
        nqueens.count(8, checkpoint=sys.argv[1])

        def fork(_):
            return os.waitpid(os.fork() or os._exit(0), 0)[1]

        warnings.simplefilter("ignore")
        with ThreadPoolExecutor(8) as threads:
            print(hooks, set(threads.map(fork, range(40))))
    """
    assert python(code, path).communicate() == ("[] {0}\n", "")


@posix
def test_a_checkpoint_needs_no_locks_on_open_files(path):
    code = (
        "import fcntl, sys; vars(fcntl).pop('F_OFD_SETLK', None)\n"
        "import nqueens; print(nqueens.count(8, checkpoint=sys.argv[1]))"
    )
    assert python(code, path).communicate() == ("92\n", "")
