import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import nqueens
import oracle
from support import command, rows, wait_until


@pytest.mark.parametrize(
    ("line", "out"),
    [
        ("count 16", "14772512"),
        ("count --unique 8", "12"),
        ("count 5 --torus --unique shifts", "2"),
        ("count 5 --torus --queens 4 --workers 1 --memory 1GB --no-progress", "50"),
        ("count 12 --symmetry half-turn", "80"),
        ("count 8 --json", '{"n": 8, "method": "backtrack", "count": "92"}'),
        ("list 4 --base 1", "2 4 1 3\n3 1 4 2"),
        ("list 4 --format csv --limit 1", "1,3,0,2"),
        ("solve 5 --torus --multiplier 3 --shift 1", "1 4 2 0 3"),
        ("solve 4 --draw", ". Q . .\n. . . Q\nQ . . .\n. . Q ."),
        ("oeis A007705 --to 3 --b-file", "0 1\n1 0\n2 10\n3 28"),
        ("search backtracking 8", "solved after 876 steps\n0 4 7 5 2 6 1 3"),
        ("estimate 3", "0 (exact)"),
    ],
)
def test_results_stand_alone_on_standard_output(cli, line, out):
    assert cli(line) == (0, out + "\n", "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("count", "Missing argument"),
        ("count -1", "at least 0"),
        ("count 8.0", "neither a whole number nor a file"),
        ("count 40", "estimate"),
        ("count 8 --workers 0", "workers"),
        ("count 8 --method join --torus", "torus"),
        ("count 8 --shard 0/2", "I from 1 to K"),
        ("count 8 --size 8", "--size"),
        ("count 8 --checkpoint no/folder", "No such file"),
        ("count 8 --checkpoint .", "not a regular file"),
        ("count 8 --checkpoint -", "must be a file"),
        ("count 8 --checkpoint=", "an empty one"),
        ("count +8 --base 1", "--base"),
        ("count 8 --scheduler http://127.0.0.1:1", "tcp://HOST"),
        ("count 8 --scheduler tcp://127.0.0.1:abc", "tcp://HOST"),
        ("count 8 --scheduler tls://127.0.0.1:1", "certificates"),
        ("count .", ".: Permission denied" if os.name == "nt" else "directory"),
        ("cuont 8", "No such command"),
        ("merge nothing", "nothing: No such file"),
        ("check nothing", "nothing: " if os.name == "nt" else "nothing: No such file"),
        ("plan 20 --seconds nan", "seconds"),
        ("list 3001 -o kept", "at most 3,000"),
        ("solve 501 --svg kept", "at most 500"),
        ("solve 8 --dimacs kept --seed 1", "--seed"),
        ("solve 8 --draw --json", "--json"),
        ("solve 8 --draw --base 1", "--base"),
        ("solve 8 --svg=", "an empty one"),
        ("oeis A1", "known sequences"),
        ("oeis A000170 --to 40", "at most 32"),
        ("oeis A051906 --to 42", "at most 37"),
        ("oeis A141843 --to 600", "at most 32"),
        ("search csp 4 --html - --json", "--json"),
        ("search min-conflicts 4 --start 0,1,3", "4 columns"),
        ("oeis --to 3", "needs an A-number"),
        ("search best 8", "not one of"),
        ("search csp 8 --seed 1", "--seed"),
        ("search genetic 8 --mutation 2", "mutation"),
        ("search min-conflicts 4 --start 0,-1,2,3", "start"),
        ("estimate 9 --seconds 1 --samples 1", "samples"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(cli, line, cause):
    status, out, err = cli(line)
    assert (status, out, err.count("\n"), os.listdir()) == (2, "", 1, [])
    assert cause in err


@pytest.mark.parametrize(
    "line", ["solve 3", "list 6 --torus", "search csp 3", "search hill-climbing 8 --seed 1"]
)
def test_no_is_status_1(cli, line):
    assert cli(line).status == 1


def test_a_timeout_is_status_3(cli):
    diagonals = [[line, 0] for line in [*range(19), *range(59, 79)]]
    Path("hard").write_text(f"n = 40\ndiags = {diagonals}")
    assert cli("solve hard --timeout 0.1").status == 3


def test_info(cli, isa):
    assert json.loads(cli("info --json").out)["kernel"] == isa
    assert nqueens.__version__ in cli("info").out


def test_an_array_file_is_numpys_own(cli):
    cli("list 8 -o all.npy")
    assert rows(np.load("all.npy")) == oracle.solutions(8)
    assert cli("check all.npy --all").status == 0


def test_files_in_and_pictures_out(cli):
    Path("puzzle").write_text("b4 d5")
    assert cli("count puzzle").out == "2\n"
    listed = cli("list puzzle").out.splitlines(keepends=True)
    assert len(listed) == 2
    assert cli("solve puzzle --size 8 --svg board.svg") in [(0, line, "") for line in listed]
    assert Path("board.svg").read_text().count('class="queen"') == 8
    assert cli("solve puzzle --dimacs -").out == nqueens.to_dimacs(nqueens.read("puzzle"))
    assert "would be overwritten" in cli("list puzzle -o puzzle").err
    assert Path("puzzle").read_text() == "b4 d5"


@pytest.mark.parametrize(
    ("text", "options", "status", "words"),
    [
        ("2 4 1 3", "", 0, "valid: 4 queens"),
        ("2 4 1 3", "--torus", 1, "(1, 2) and (4, 3) share a diagonal"),
        ("0 1 2 3", "", 1, "invalid: 6 attacking pairs"),
        ("QQ\n..", "", 1, "(0, 0) and (0, 1) share a row"),
        ("QQ\n..", "--base 1", 1, "(1, 1) and (1, 2) share a row"),
        ("a1 b2", "--size 2000000000", 1, "invalid: 1 attacking pair"),
        ("", "--all --size 3", 0, "0 missing, of 0 solutions"),
        ("\n", "--all --size 4", 1, "2 missing, of 2 solutions"),
        ("0 " * 9, "", 1, "and 16 more"),
        ("1 -1 0 -1", "", 1, "incomplete: 2 of 4"),
        ("0 1 2", "--draw", 1, "Q!. ."),
        ("2 4 1 3", "--all", 1, "1 missing, of 2 solutions\n  3 1 4 2"),
    ],
)
def test_check_one_board(cli, text, options, status, words):
    Path("board").write_text(text)
    outcome = cli(f"check board {options}")
    assert outcome.status == status
    # From a word's start, so that "invalid" cannot pass for "valid", nor "10" for "0".
    assert re.search(rf"(?<!\w){re.escape(words)}", outcome.out)


def test_check_cannot_look_for_missing_boards_past_the_published_counts(cli):
    Path("board").write_text("0 " * 30)
    status, out, err = cli("check board --all")
    assert (status, out) == (2, "")
    assert "not known for n = 30" in err


@pytest.mark.parametrize(
    "form",
    [
        lambda i, board: " ".join(map(str, board)),
        lambda i, board: "".join(str(column + 1) for column in board),
        lambda i, board: f"Solution {i + 1}: {list(board)}",
        lambda i, board: f"{i + 1}. {board}",
        lambda i, board: " ".join(f"{'abcdefgh'[c]}{8 - r}" for r, c in enumerate(board)),
        lambda i, board: f"Board {i + 1}\n{nqueens.draw(board)}\n",
        lambda i, board: str(np.eye(8, dtype=int)[list(board)]),
    ],
)
def test_check_another_solvers_output(cli, form):
    boards = oracle.solutions(8)
    output = [*boards[2:], boards[7], tuple(range(8))]
    text = "\n".join(form(i, board) for i, board in enumerate(output))
    Path("out").write_text(f"Solving for n = 8\n{text}\nFound 92 solutions in 0.01 s\n")
    status, out, _ = cli("check out --all --json")
    report = json.loads(out)
    assert (status, report["invalid"], report["duplicates"], report["missing"]) == (1, 1, 1, "2")
    assert rows(np.array(report["missing_examples"]) - report["base"]) == boards[:2]


def test_check_names_boards_that_are_malformed(cli):
    Path("out").write_text("1 3 0 2\n2 0 3 1\n2 0 3\n1 3 0 9\n2 0 3 1\n")
    out = cli("check out").out
    for words in "line 3: its side is 3", "line 4: entry 4 is 9", "line 5 repeats line 2":
        assert words in out


def test_oeis_reports_mismatches_and_unpublished_terms(cli, monkeypatch):
    assert cli("oeis --seconds 0.5").out.count(" ok: ") == len(nqueens.oeis.sequences())
    monkeypatch.setattr("nqueens.grading.terms.terms_of", lambda name: {0: 1, 1: 2})
    status, out, _ = cli("oeis A000170 --to 2")
    assert status == 1
    assert ["MISMATCH" in out.splitlines()[2], "not in our table" in out.splitlines()[3]] == [
        True
    ] * 2


def test_oeis_goes_past_its_table_and_says_what_the_entry_has(cli):
    status, out, err = cli("oeis A059963 --from 72 --to 73")
    assert (status, [line.split()[:3] for line in out.splitlines()[1:]]) == (
        0,
        [["72", "1639", "1639"], ["73", "1639", "not"]],
    )
    assert "22 rows" in err
    status, out, err = cli("oeis A260318 --from 63 --b-file --seconds 0")
    assert (status, out) == (0, "63 0\n")
    assert "stops before 64, which was not done in the 0 s allowed" in err
    status, out, err = cli("oeis A051906 --from 38 --b-file")
    assert (status, out, "stops before 41" in err) == (0, "38 0\n39 0\n40 0\n", True)


@pytest.mark.parametrize("n", [0, 3, 4, 9])
def test_a_list_in_a_json_file_is_one_array(cli, n):
    cli(f"list {n} -o boards.json")
    assert json.loads(Path("boards.json").read_text()) == nqueens.solutions(n).tolist()
    assert n == 0 or cli(f"check boards.json --all --size {n}").status == 0


def test_a_budget_that_an_error_suggests_can_be_pasted():
    with pytest.raises(ValueError, match="at least") as refusal:
        nqueens.count(15, memory=1)
    assert nqueens.count(15, memory=re.search(r"[\d,]+ bytes", str(refusal.value))[0]) == 2279184


def test_a_dictionary_of_columns_points_to_puzzles():
    with pytest.raises(TypeError, match=r"Puzzle\(n, placed="):
        nqueens.count({0: 0, 1: 4})
    assert nqueens.count(nqueens.Puzzle(8, placed={0: 0, 1: 4})) == 1


def test_search_traces_writes_a_page_and_compares(cli):
    out = cli("search backtracking 4 --trace --html page.html").out
    assert out.startswith("0 start []\n1 place (0, 0)\n2 reject (1, 0)\n")
    assert "<title>backtracking, n = 4</title>" in Path("page.html").read_text()
    Path("out").write_text(cli("search min_conflicts 6 --seed 1 --start 4,0,5,3,1,3").out)
    assert cli("check out").status == 0
    results = json.loads(cli("search compare 5 --trials 3 --json").out)["results"]
    assert [row["trials"] for row in results] == [1] * 4 + [3] * 6


def test_compare_prints_the_table_that_python_gives(cli):
    printed = cli("search compare 5 --trials 2 --seed 3").out.splitlines()
    table = str(nqueens.search.compare(5, trials=2, seed=3)).splitlines()
    assert [line[:-11] for line in printed] == [line[:-11] for line in table]  # All but the times.


@pytest.mark.parametrize("name", ["simulated-annealing --cooling 0.5", "compare --trials 1"])
def test_a_search_that_meets_its_limit_names_the_option(cli, name):
    assert "--max-steps raises it" in cli(f"search {name} 20 --max-steps 3").err


def test_lines_end_in_lf_on_every_system():
    line = [sys.executable, "-m", "nqueens", "oeis", "A170", "--to", "1", "--b-file"]
    assert subprocess.run(line, capture_output=True).stdout == b"0 1\n1 1\n"


def test_estimate_prints_strict_json(cli):
    result = json.loads(cli("estimate 27 --samples 20 --seed 1 --json").out)
    assert result["log10_error"] is None
    assert "collapsed" in result["note"]


def test_standard_input_and_python_dash_m():
    line = [sys.executable, "-m", "nqueens", "count", "-"]
    assert subprocess.run(line, input=b"b4 d5", capture_output=True).stdout.strip() == b"2"


def test_a_refused_list_leaves_its_output_as_it_was(cli):
    Path("wide").write_text("0" + " -1" * 3999)
    Path("kept").write_text("b4 d5")
    assert "open rows" in cli("list wide -o kept").err
    with open("kept") as file:
        assert (
            "would be overwritten"
            in command("list", "-", "-o", "kept", stdin=file).communicate()[1]
        )
    assert Path("kept").read_text() == "b4 d5"


def test_a_killed_list_leaves_an_array_of_what_it_had(tmp_path):
    path = tmp_path / "some.npy"
    with command("list", 24, "-o", path) as process:
        wait_until(lambda: path.exists() and path.stat().st_size > 100_000)
        process.kill()
    boards = np.load(path)
    assert len(boards) > 0
    assert nqueens.is_solution(boards).all()


@pytest.mark.skipif(os.name != "posix", reason="closes descriptors")
@pytest.mark.parametrize(
    ("stream", "board", "status", "out"), [(0, "-", 2, ""), (1, 8, 0, ""), (2, 8, 0, "92\n")]
)
def test_a_closed_stream_is_an_empty_one(stream, board, status, out):
    process = command("count", board, preexec_fn=lambda: os.close(stream))
    assert (process.communicate()[0], process.returncode) == (out, status)


def test_a_closed_pipe_ends_quietly():
    with command("list", 24) as process:
        assert process.stdout.readline().startswith("0 2 4 1 3")
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == ("", 0)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_is_status_130(tmp_path):
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = command("count", 27, "--checkpoint", tmp_path / "c", preexec_fn=heed_ctrl_c)
    wait_until((tmp_path / "c").exists)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60) == ("", "nqueens: interrupted\n")
    assert process.returncode == 130
