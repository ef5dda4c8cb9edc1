"""An output holds what its name says, even if it is cut short."""

import json
import os
import select
import signal
from functools import partial
from pathlib import Path

import pytest

from support import command, wait_until

OUTPUTS = [
    "list 6 -o",
    "sample 6 -o",
    "square-counts 6 -o",
    "prefix-counts 6 --rows 1 -o",
    "solve 6 --svg",
    "solve 6 --dimacs",
    "search csp 6 --html",
]


@pytest.mark.parametrize("ending", [".parquet", ".XLSX", ".csv.gz", ".tsv", ".png"])
@pytest.mark.parametrize("line", OUTPUTS)
def test_an_ending_that_we_do_not_write_is_refused(cli, line, ending):
    status, out, err = cli(f"{line} name{ending}")
    assert (status, out, os.listdir()) == (2, "", [])
    assert f"cannot write .{ending.rpartition('.')[2].lower()} files" in err


@pytest.mark.parametrize(
    "line",
    ["square-counts 6 -o a.npy", "solve 6 --dimacs a.svg", "square-counts 6 --heat-map a.csv"],
)
def test_so_is_that_of_another_output(cli, line):
    assert "cannot write" in cli(line).err


@pytest.mark.parametrize("line", OUTPUTS)
def test_a_name_that_claims_no_format_replaces_an_old_file(cli, line):
    for name in "name", "name.txt", "name.out", "name.3", ".name":
        Path(name).write_text("old")
        assert cli(f"{line} {name}").status == 0
        assert Path(name).read_text() != "old"
    assert len(os.listdir()) == 5


def lines_of_json(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(
    ("line", "parse"),
    [
        ("list 19 -o out.json", json.loads),
        ("list 19 -o out.jsonl", lines_of_json),
        ("list 19 --json", lines_of_json),
        ("prefix-counts 21 --rows 2 -o out.json", json.loads),
        ("prefix-counts 20 --rows 5 --json", json.loads),
        ("oeis A170 --to 26 --json", json.loads),
    ],
)
def test_json_that_ctrl_c_cuts_short_is_valid(tmp_path, line, parse):
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    process = command(*line.split(), cwd=tmp_path, preexec_fn=listen)
    if "-o" in line:
        wait_until(lambda: any(path.stat().st_size > 1000 for path in tmp_path.iterdir()))
        start = ""
    else:  # A long output now waits for room in the pipe, in the middle of a write.
        start = "".join(os.read(process.stdout.fileno(), 1).decode() for _ in range(1000))
    process.send_signal(signal.SIGINT)
    rest, _ = process.communicate(timeout=60)
    assert process.returncode == 130
    assert parse(start + rest + "".join(path.read_text() for path in tmp_path.iterdir()))


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("line", ["list 19 --json", "prefix-counts 20 --rows 5 --json"])
def test_a_reader_that_has_stalled_cannot_keep_the_command_alive(line):
    with command(*line.split()) as process:
        os.read(process.stdout.fileno(), 1000)
        wait_until(lambda: select.select([process.stdout], [], [], 0)[0])
        process.terminate()
        assert process.wait(60) == -signal.SIGTERM
