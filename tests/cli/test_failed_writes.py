"""A write that fails gives status 2 and the file's name, and leaves an old file as it was."""

import os
import signal
import struct
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from nqueens.base import replacing
from support import command, python, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and ulimit")

renames = pytest.mark.skipif(not hasattr(os, "listxattr"), reason="cannot tell what a rename loses")
#: The owner may write, one user may read, and the file's group may do nothing.
ENTRIES = [(1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
ACCESS_LIST = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in ENTRIES)


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, unbuffered=""):
        line = line.replace("nqueens", f"'{sys.executable}' -B -m nqueens")
        environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
        done = subprocess.run(["bash", "-c", line], env=environment, capture_output=True, text=True)
        return done.returncode, done.stderr

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("form", "unbuffered"), [("text", ""), ("text", "1"), ("csv", "1"), ("json", "1")]
)
def test_a_list_is_never_cut_short_in_silence(shell, form, unbuffered):
    outcome = shell(f"ulimit -f 16; nqueens list 11 --format {form} > out", unbuffered)
    assert outcome == (2, "nqueens: standard output: File too large\n")


def test_nor_is_an_array(shell):
    status, err = shell("ulimit -f 16; nqueens list 11 --format npy > out", "1")
    assert status == 2
    assert "temporary file" in err


@pytest.mark.slow
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", ["nqueens count 8", "echo 1 3 0 2 | nqueens check -"])
def test_a_full_standard_output(shell, command, unbuffered):
    expected = 2, "nqueens: standard output: No space left on device\n"
    assert shell(f"{command} > /dev/full", unbuffered) == expected
    assert shell(f"{command} > /dev/full 2>&1", unbuffered) == (2, "")


@pytest.mark.parametrize(
    "command",
    [
        "list 11 -o",
        "list 11 --format npy -o",
        "solve 40 --svg",
        "solve 20 --dimacs",
        "search csp 8 --html",
    ],
)
def test_an_old_file_is_kept_until_the_new_one_is_whole(shell, command):
    Path("old").write_text("kept")
    assert shell(f"ulimit -f 2; nqueens {command} old") == (2, "nqueens: old: File too large\n")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("old", "kept")]


def test_a_new_file_that_fails_is_removed(shell):
    assert shell("ulimit -f 2; nqueens list 11 -o new")[0] == 2
    assert not Path("new").exists()


def test_links_modes_and_devices_are_kept(cli):
    Path("real").write_text("old")
    Path("real").chmod(0o640)
    Path("link").symlink_to("real")
    assert cli("list 4 -o link").status == cli("list 4 -o /dev/null").status == 0
    assert Path("link").is_symlink()
    assert Path("/dev/null").is_char_device()
    assert (Path("real").read_text(), Path("real").stat().st_mode & 0o777) == (
        "1 3 0 2\n2 0 3 1\n",
        0o640,
    )


def test_hard_links_and_the_owner_are_kept(cli):
    for name in "linked", "owned":
        Path(name).write_text("old, and longer than the new")
    os.link("linked", "other")
    owner = 1234 if os.geteuid() == 0 else os.geteuid()
    os.chown("owned", owner, -1)
    assert cli("list 4 -o linked").status == cli("list 4 -o owned").status == 0
    assert {path.read_text() for path in Path().iterdir()} == {"1 3 0 2\n2 0 3 1\n"}
    assert os.stat("owned").st_uid == owner


@pytest.fixture
def unprivileged(tmp_path):
    """Run a command in a folder that it may not write, with one file that it may."""
    (tmp_path / "old").write_text("old")
    tmp_path.chmod(0o555)
    # Root is refused too, once it gives up the capability to override permissions.
    prefix = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    if prefix and subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("root cannot give up its privileges here")
    yield lambda line: subprocess.run(
        [*prefix, sys.executable, "-m", "nqueens", *line.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
    )
    tmp_path.chmod(0o755)


@pytest.mark.slow
def test_a_folder_that_cannot_be_written(unprivileged, tmp_path):
    assert unprivileged("square-counts 1 -o old").returncode == 0
    assert (tmp_path / "old").read_text() == "1\n"
    assert unprivileged("square-counts 27 -o new").stderr == "nqueens: new: Permission denied\n"
    (tmp_path / "old").write_text("")
    assert unprivileged("count 8 --checkpoint old").stdout == "92\n"


@pytest.mark.parametrize("target", ["/dev/stdout >> log", "/dev/fd/3 3>> log"])
def test_a_descriptor_keeps_what_it_has(shell, target):
    Path("log").write_text("before\n")
    assert shell(f"nqueens list 4 -o {target}") == (0, "")
    assert Path("log").read_text() == "before\n1 3 0 2\n2 0 3 1\n"


def test_an_access_list_and_other_attributes_are_kept(cli):
    attributes = {"system.posix_acl_access": ACCESS_LIST, "user.note": b"kept"}
    Path("old").write_text("old")
    try:
        for name, value in attributes.items():
            os.setxattr("old", name, value)
    except (AttributeError, OSError):
        pytest.skip("this system has no such attributes")
    assert cli("list 4 -o old").status == 0
    assert {name: os.getxattr("old", name) for name in attributes} == attributes


def test_a_standard_stream_is_known_by_its_name_alone(monkeypatch):
    monkeypatch.setattr(os.path, "samestat", lambda *_: False)  # as on macOS
    assert [replacing._descriptor_of(f"/dev/{name}") for name in ("stdout", "stderr")] == [1, 2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "line",
    [
        "list 6 -o",
        "solve 6 --svg",
        "solve 6 --dimacs",
        "search csp 6 --html",
        "square-counts 6 -o",
        "prefix-counts 6 --rows 1 -o",
    ],
)
def test_no_output_replaces_a_checkpoint(cli, line, encoding):
    cli("count 6 --checkpoint q")
    Path("q").write_bytes(kept := Path("q").read_text().encode(encoding))
    assert cli(f"{line} q") == (2, "", "nqueens: q is a checkpoint, and would be overwritten\n")
    assert Path("q").read_bytes() == kept


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_draft_behind(tmp_path, name):
    number = getattr(signal, name)
    old = tmp_path / "old"
    old.write_text("kept")
    listen = partial(signal.signal, number, signal.SIG_DFL)  # nohup would have it ignored.
    process = command("list", 20, "-o", old, preexec_fn=listen)
    wait_until(lambda: any(each.stat().st_size > 4 for each in tmp_path.iterdir()))
    process.send_signal(number)
    assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == -number
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(old, "kept")]


@renames
def test_an_old_file_is_never_written_to(cli):
    Path("old").write_text("old")
    with open("old") as reader:
        assert cli("list 4 -o old").status == 0
        assert reader.read() == "old"
    assert Path("old").read_text() == "1 3 0 2\n2 0 3 1\n"


@renames
def test_it_does_not_gain_its_folders_access_list(cli):
    Path("old").write_text("old")
    try:
        os.setxattr(".", "system.posix_acl_default", ACCESS_LIST)
    except OSError:
        pytest.skip("this system has no access lists")
    assert cli("list 4 -o old").status == 0
    assert "system.posix_acl_access" not in os.listxattr("old")


def test_one_whose_attributes_cannot_be_read_is_copied_in_place(cli, monkeypatch):
    Path("old").write_text("old")
    before = os.stat("old")
    monkeypatch.delattr(os, "listxattr", raising=False)
    assert cli("list 4 -o old").status == 0
    assert os.path.samestat(os.stat("old"), before)


def test_one_whose_owner_cannot_be_kept_is_copied_in_place(cli, monkeypatch):
    def refuse(*_):
        raise PermissionError

    Path("old").write_text("old")
    before = os.stat("old")
    monkeypatch.setattr(os, "chown", refuse)
    assert cli("list 4 -o old").status == 0
    assert os.path.samestat(os.stat("old"), before)
    assert [path.read_text() for path in Path().iterdir()] == ["1 3 0 2\n2 0 3 1\n"]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_waits_for_a_copy_in_place(cli, name):
    code = """if True:
        import shutil, signal, sys
        from nqueens.cli import main
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

        def copy(source, target):
            target.write(source.read(3))
            signal.raise_signal(getattr(signal, sys.argv[1]))
            target.write(source.read())

        shutil.copyfileobj = copy
        main(["list", "4", "-o", "old"])
    """
    Path("old").write_text("old, and longer than the new")
    os.link("old", "other")
    with python(code, name) as process:
        assert process.wait(60) in (130, -getattr(signal, name))
    assert [path.read_text() for path in Path().iterdir()] == ["1 3 0 2\n2 0 3 1\n"] * 2


@pytest.mark.slow
@renames
@pytest.mark.parametrize(("link", "status"), [("true", 0), ("ln old other", 2)])
def test_a_disk_with_room_for_just_one_copy(shell, link, status):
    """The list takes 369 kB. With a second link it has to be copied, for which there is no room."""
    Path("small").mkdir()
    if shell("unshare -rm mount -t tmpfs none small")[0]:
        pytest.skip("this system allows no small disk")
    Path("script").write_text(
        f"mount -t tmpfs -o size=600k none small; cd small; echo kept > old; {link}\n"
        f"'{sys.executable}' -m nqueens list 12 -o old; status=$?; cp old ..; exit $status"
    )
    outcome = shell("unshare -rm sh script")
    assert outcome[0] == status
    assert len(Path("old").read_text().splitlines()) == (1 if status else 14200)
    assert not status or "the whole result is in" in outcome[1]
