"""However a command ends, its exit status tells the truth and a traceback means our own fault."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from support import command, plant, python

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")

#: Ctrl-C, at the moment when a module is first imported.
INTERRUPT = """if True:
    import signal, sys
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.modules.pop(sys.argv[1], None)

    class Finaliser:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    class Finder:
        def find_spec(self, name, *_):
            if name == sys.argv[1]:
                sys.meta_path.remove(self)
                if sys.argv[2] == "swallowed":
                    return Finaliser() and None
                try:
                    signal.raise_signal(signal.SIGINT)
                except KeyboardInterrupt:
                    if sys.argv[2] == "plain":
                        raise
                raise ImportError("disguised")

    sys.meta_path.insert(0, Finder())
"""


@posix
@pytest.mark.parametrize(
    ("module", "how"),
    [
        ("nqueens.base", "plain"),
        ("inspect", "plain"),
        ("click", "disguised"),
        ("nqcore.base", "swallowed"),
        ("numpy", "disguised"),
        ("numpy", "swallowed"),
    ],
)
def test_ctrl_c_during_an_import(module, how):
    code = INTERRUPT + "    from nqueens.cli import main; main(['count', '27', '--queens', '9'])"
    process = python(code, module, how)
    assert process.communicate(timeout=60) in (("", ""), ("", "nqueens: interrupted\n"))
    assert process.returncode == 130


@posix
def test_a_kernel_does_not_crash_if_its_own_import_is_interrupted():
    process = python(INTERRUPT + "    import nqcore.base", "inspect", "plain")
    assert process.communicate()[1].endswith("KeyboardInterrupt\n")
    assert process.returncode == -signal.SIGINT


@posix
@pytest.mark.parametrize(
    ("line", "status"),
    [("check bad --draw", 1), ("audit c", 1), ("solve 3 --json", 1), ("oeis A170 --to 30", 0)],
)
def test_a_closed_pipe_does_not_change_the_verdict(cli, line, status):
    Path("bad").write_text("Skipped\n0 1 2 3")
    cli("count 10 --checkpoint c")
    plant("c", 3, 2)
    unread, pipe = os.pipe()
    os.close(unread)
    words = [sys.executable, "-m", "nqueens", *line.split()]
    assert subprocess.run(words, stdout=pipe, stderr=pipe, timeout=60).returncode == status
    os.close(pipe)


def test_a_trace_ends_with_its_reader():
    with command("search", "backtracking", 40, "--trace", "--max-steps", 10**12) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == ("", 0)


@pytest.mark.parametrize(
    ("target", "fault", "line"),
    [
        ("nqueens.jobs.finish.run", lambda *_: 1 // 0, "count 8"),
        ("nqueens.jobs.finish.run", lambda *_: {}["key"], "count 8"),
        ("nqueens.jobs.finish.select", lambda *_: (), "count 8"),
        ("nqueens.reading.by_lines.read_lists", lambda *_: np.ones(2) + np.ones(3), "check b"),
    ],
)
def test_our_own_fault_is_not_blamed_on_the_input(cli, monkeypatch, target, fault, line):
    Path("b").write_text("1 3 0 2")
    monkeypatch.setattr(target, fault)
    status, out, err = cli(line)
    assert (status, out) == (70, "")
    assert err.startswith("nqueens: internal error")
    assert "Traceback" in err


def test_a_shell_gets_its_completions(cli, monkeypatch):
    monkeypatch.setenv("_NQUEENS_COMPLETE", "bash_complete")
    for words, expected in ("nqueens cou", "plain,count\n"), ("nqueens check ", "file,\n"):
        monkeypatch.setenv("COMP_WORDS", words)
        monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
        assert cli("") == (0, expected, "")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("check half", "half: line 1: '2.5' is not a whole number"),
        ("count half", "half: line 1: '2.5' is not a whole number"),
        ("count -1", "n must be at least 0"),
        ("search csp -1", "n must be at least 0"),
        ("merge -1", "No such option"),
        ("check -1", "No such option"),
        ("check torus --all --torus --unique", "the number of classes, which is not known"),
    ],
)
def test_bad_input_is_named_for_what_it_is(cli, line, message):
    Path("half").write_text("1 3 0 2.5")
    Path("torus").write_text(" ".join(str(2 * row % 37) for row in range(37)))
    status, _, err = cli(line)
    assert status == 2
    assert message in err
