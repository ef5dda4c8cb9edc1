import errno
import json
import os
import random
import signal
import time
import zlib

import pytest

from nqueens import CheckpointError, __version__, count, merge
from nqueens.base import machine
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.counting.schemes.join import JoinScheme
from nqueens.runner.checkpoint import file_format, recorder
from nqueens.runner.run import Options, run
from nqueens.runner.scheme import Maker, Piece, Scheme
from support import Q, Stop, command, contents_of, python, scheme_for, wait_until

RESAVED = [("\r", "utf-8"), ("\r\n", "utf-16")]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")
#: The default for any count that is worth a checkpoint, and one whose blocks have many units.
each_method = pytest.mark.parametrize("method", ["checkerboard", "join"])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "count.jsonl"


@pytest.fixture
def finished(path):
    count(8, method="join", checkpoint=path)
    return path.read_bytes()


def test_a_finished_file_answers_without_a_kernel(path, finished, monkeypatch):
    monkeypatch.delattr(JoinScheme, "kernel")
    monkeypatch.setattr(Scheme, "kernel", None)
    assert count(8, method="join", checkpoint=path) == 92
    assert path.read_bytes() == finished


def test_resuming_keeps_the_saved_subtotal(path, isa):
    count(12, method="join", checkpoint=path, workers=1)
    kept = b"".join(path.read_bytes().splitlines(keepends=True)[:60])
    path.write_bytes(kept)
    assert sum(piece.subtotal for piece in contents_of(path).pieces) > 0
    assert count(12, checkpoint=path, workers=3) == 14200
    assert path.read_bytes().startswith(kept)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "line_end", "encoding"),
    [
        ("join", "\n", "utf-8"),
        ("checkerboard", "\n", "utf-8"),
        *(("checkerboard", *saved) for saved in RESAVED),
    ],
)
def test_truncation_at_every_byte_cuts_only_the_torn_line(
    method, path, line_end, encoding, monkeypatch
):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    count(6, method=method, checkpoint=path)
    lines = [line + line_end for line in path.read_text().splitlines()[:3]]
    whole = "".join(lines).encode(encoding)
    ends = [len("".join(lines[:count]).encode(encoding)) for count in (1, 2, 3)]
    for size in range(0 if encoding == "utf-8" else ends[0], len(whole)):
        path.write_bytes(whole[:size])
        assert count(6, method=method, checkpoint=path) == 4
        assert merge(path) == 4
        assert path.read_bytes().startswith(whole[: max(end * (end <= size) for end in ends)])


@each_method
def test_a_change_to_any_byte_is_refused_or_harmless(method, path):
    count(6, method=method, checkpoint=path)
    whole, refused = b"".join(path.read_bytes().splitlines(keepends=True)[:4]), 0
    for place in range(len(whole)):
        damaged = whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]
        path.write_bytes(damaged)
        try:
            assert count(6, method=method, checkpoint=path) == 4
        except CheckpointError:
            refused += 1
            assert path.read_bytes() == damaged
    assert refused >= len(whole) - 2


@pytest.mark.parametrize("lost", [1, 30])
def test_zero_bytes_after_a_crash_are_dropped(path, finished, lost):
    path.write_bytes(finished[:-lost] + bytes(500))
    assert count(8, method="join", checkpoint=path) == 92
    assert b"\0" not in path.read_bytes()


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", " \n\n").replace(",", ", ").encode(),
        lambda text: text.rstrip().encode(),
    ],
)
def test_a_file_saved_again_by_an_editor_resumes(path, finished, resave):
    path.write_bytes(resave("".join(finished.decode().splitlines(keepends=True)[:20])))
    assert count(8, checkpoint=path) == 92
    assert merge(path) == 92


@pytest.mark.parametrize(
    "content",
    [b"notes", b"notes\nmore\n", b'{"a": 1}', b'{"a": 1', b"\0\0\0", b"\x89PNG\r\n", b"92\n"],
)
def test_a_stranger_is_left_alone(path, content):
    path.write_bytes(content)
    with pytest.raises(CheckpointError, match="not an nqueens checkpoint"):
        count(8, checkpoint=path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "other",
    [{"n": 9}, {"n": 8, "method": "backtrack"}, {"n": 8, "unique": True}, {"n": 8, "torus": True}],
)
def test_another_problems_file_is_left_alone(path, finished, other):
    path.write_bytes(finished[:-9])
    with pytest.raises(CheckpointError, match=r"another problem \(n=8, method=join\)"):
        count(**other, checkpoint=path)
    assert path.read_bytes() == finished[:-9]


def test_a_later_format_is_named(path, finished):
    path.write_bytes(finished.replace(b'"version":2', b'"version":4'))
    with pytest.raises(CheckpointError, match="needs a newer nqueens"):
        count(8, method="join", checkpoint=path)


@posix
def test_a_full_disk_leaves_the_records_intact(path, finished):
    kept = b"".join(finished.splitlines(keepends=True)[:5])
    path.write_bytes(kept)
    code = (
        "import nqueens, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (1400, 1400))\n"
        "nqueens.count(8, method='join', checkpoint=sys.argv[1])"
    )
    assert (
        f"[Errno {errno.EFBIG}] cannot write the checkpoint" in python(code, path).communicate()[1]
    )
    assert path.read_bytes() == kept
    assert count(8, method="join", checkpoint=path) == 92


@each_method
def test_an_exception_saves_the_work_reported_so_far(method, path):
    reported = []

    def stop_once_begun(done, total):
        if done:
            reported.append(done)
            raise Stop

    with pytest.raises(Stop):
        count(22, method=method, checkpoint=path, progress=stop_once_begun)
    assert sum(piece.stop - piece.start for piece in contents_of(path).pieces) >= reported[0]


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@each_method
def test_a_signal_saves_first(method, path, number):
    code = (
        "import nqueens, nqueens.runner.checkpoint.recorder, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "nqueens.runner.checkpoint.recorder.SYNC_SECONDS = 1e9\n"
        "report = lambda done, _: print(done, flush=True)\n"
        "nqueens.count(22, method=sys.argv[2], checkpoint=sys.argv[1], progress=report)"
    )
    process = python(code, path, method)
    reported = next(int(line) for line in process.stdout if int(line))
    process.send_signal(number)
    process.communicate(timeout=60)
    assert process.returncode == -number
    assert sum(piece.stop - piece.start for piece in contents_of(path).pieces) >= reported


@posix
@pytest.mark.slow
@pytest.mark.parametrize(("method", "n", "most"), [("auto", 20, 15), ("join", 19, 5)])
def test_many_kills_end_in_the_published_total(method, n, most, path):
    rng, kills = random.Random(1), 0
    while kills < most:
        options = "--method", method, "--checkpoint", path, "--workers", rng.randint(1, 3)
        process = command("count", n, *options)
        wait_until(path.exists)
        time.sleep(rng.uniform(0, 1.8))
        process.kill()
        out, err = process.communicate()
        assert (out, err) in [("", ""), (f"{Q[n]}\n", "")]
        kills += not out
        if out:
            path.unlink()
    assert count(n, checkpoint=path) == Q[n]


class Wide(FormulaScheme):
    units = 10_000_000


def test_ten_million_units_make_a_small_file_and_a_total_past_64_bits(path):
    assert run(Wide(2**60), Options(checkpoint=path)) == 2**60 * 10**7
    assert path.stat().st_size < 3e6


def test_the_parts_of_a_block_share_a_line(path):
    header = file_format.make_header({}, Wide(1), Options().shard)
    opened = recorder.Recorder(path, header)
    for unit in range(header["block"] + 5):
        opened.add(file_format.Piece(unit, unit + 1, 2))
    opened.close()
    assert [piece[:3] for piece in contents_of(path).pieces] == [
        (0, 790, 1580),
        (790, 795, 10),
    ]


def test_checksums_are_as_documented(finished):
    seed = 0
    assert len(finished.splitlines()) == 1 + scheme_for(8, method="join").units
    for fields in map(json.loads, finished.splitlines()):
        stated = fields.pop("crc")
        text = json.dumps(fields, sort_keys=True, separators=(",", ":"))
        assert f"{zlib.crc32(text.encode(), seed):08x}" == stated
        seed = seed or int(stated, 16)


def test_records_say_what_made_them(path, isa, fine_clock):
    count(14, checkpoint=path)
    found = contents_of(path)
    assert found.header["version"] == 2
    assert {piece.maker for piece in found.pieces} == {(__version__, isa, machine.cpu_name())}
    assert sum(piece.seconds for piece in found.pieces) > 0


def test_the_work_of_two_machines_never_shares_a_line(path):
    opened = recorder.Recorder(path, file_format.make_header({}, Wide(1), Options().shard))
    makers = [Maker("1", "avx2", 'a "CPU" {é}')] * 2 + [Maker("1", "neon", "another")]
    for unit, maker in enumerate(makers):
        opened.add(Piece(unit, unit + 1, 2, 0.25, maker))
    opened.close()
    assert contents_of(path).pieces == [(0, 2, 4, 0.5, makers[0]), (2, 3, 2, 0.25, makers[2])]
    assert [line.count("}") for line in path.read_text().splitlines()[1:]] == [1, 1]


def replace_with(path, content):
    path.with_suffix(".new").write_bytes(content)
    path.with_suffix(".new").replace(path)


def count_while(disturb, path, when):
    """Resume a count, and disturb its file at the first report or at the last."""
    count(13, checkpoint=path)
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:20]))
    waiting = [disturb]

    def report(done, total):
        if waiting and (when == "first" or done == total):
            waiting.pop()(path)

    return count(13, checkpoint=path, progress=report)


@posix
@pytest.mark.parametrize("when", ["first", "last"])
@pytest.mark.parametrize(
    "disturb",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.rename(path.with_suffix(".old")),
        lambda path: path.write_bytes(path.read_bytes()[:700]),
        lambda path: replace_with(path, path.read_bytes()[:700]),
        lambda path: replace_with(path, path.read_text().encode("utf-16")),
    ],
)
def test_a_disturbed_file_is_written_again(path, disturb, when, caplog, monkeypatch):
    monkeypatch.setattr(recorder, "SYNC_SECONDS", 0)
    assert count_while(disturb, path, when) == Q[13]
    assert merge(path) == Q[13]
    assert "written again" in caplog.text


@posix
@pytest.mark.parametrize(
    "disturb",
    [
        lambda path: replace_with(path, b"notes"),
        lambda path: path.write_bytes(b"x" * path.stat().st_size),
        lambda path: path.write_bytes(path.read_bytes() + b"notes\n"),
    ],
)
def test_a_file_that_cannot_be_written_again_is_left_and_the_work_rescued(path, disturb):
    left = []
    with pytest.raises(CheckpointError, match="its work is saved in") as error:
        count_while(lambda path: (disturb(path), left.append(path.read_bytes())), path, "last")
    assert [path.read_bytes()] == left
    assert merge(str(error.value).split()[-1]) == Q[13]
