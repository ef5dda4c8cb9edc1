"""A write that fails gives status 2 and the file's name, and leaves an old file as it was."""

import os
import signal
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from nqueens.base import files
from support import command, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and ulimit")


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, unbuffered=""):
        line = line.replace("nqueens", f"'{sys.executable}' -B -m nqueens")
        environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
        done = subprocess.run(["bash", "-c", line], env=environment, capture_output=True, text=True)
        return done.returncode, done.stderr

    return run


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
    # The owner may write, one user may read, and the file's group may do nothing.
    entries = [(1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
    access = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    attributes = {"system.posix_acl_access": access, "user.note": b"kept"}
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
    assert [files._descriptor_of(f"/dev/{name}") for name in ("stdout", "stderr")] == [1, 2]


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


def test_sigterm_leaves_no_draft_behind(tmp_path):
    (old := tmp_path / "old").write_text("kept")
    process = command("list", 20, "-o", old)
    wait_until(lambda: any(each.stat().st_size > 4 for each in tmp_path.iterdir()))
    process.terminate()
    assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == -signal.SIGTERM
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(old, "kept")]
