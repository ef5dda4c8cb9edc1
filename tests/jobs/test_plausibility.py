import json

import pytest

from nqueens import Puzzle, count, oeis
from nqueens.boards.problem import make_problem
from nqueens.jobs.plausibility import verdict_on
from support import Q, plant

RECORDS = oeis.records("A000170")


@pytest.mark.parametrize("command", ["merge c", "count 13 --checkpoint c"])
@pytest.mark.parametrize(("change", "faults"), [(3, 2), (24, 1)])
def test_a_wrong_total_is_printed_and_then_refuted(cli, command, change, faults):
    cli("count 13 --checkpoint c")
    plant("c", 3, change)
    status, out, err = cli(command)
    assert (status, out) == (1, f"{Q[13] + change // 3}\n")
    assert err.count("WRONG") == len(json.loads(cli(f"{command} --json").out)["faults"]) == faults
    assert f"differs from {Q[13]}, which is term 13 of A000170" in err


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"unique": True},
        {"symmetry": "half-turn"},
        {"symmetry": "quarter-turn"},
        {"torus": True},
        {"torus": True, "unique": True},
        {"queens": 4},
        {"queens": 7},
        {"queens": 3, "torus": True},
    ],
    ids=str,
)
def test_right_totals_pass_and_wrong_ones_do_not(options):
    for n in range(12):
        assert verdict_on(make_problem(n, **options), count(n, **options))[:2] == ([], [])
    n = 7 if options.get("torus") else 8
    assert verdict_on(make_problem(n, **options), count(n, **options) + 56).faults


def test_puzzles_and_classes_under_shifts_are_not_taken_for_other_problems():
    corner = Puzzle(8, placed=[(0, 0)])
    assert verdict_on(make_problem(corner), 5).faults
    for board, options in [
        (corner, {}),
        (corner, {"queens": 3}),
        (Puzzle(7, placed=[(0, 1)]), {"torus": True}),
        (Puzzle(8, placed=[(0, 0)], blocked=[(1, 4)]), {}),
        (13, {"torus": True, "unique": "shifts"}),
    ]:
        assert verdict_on(make_problem(board, **options), count(board, **options))[:2] == ([], [])


def test_every_published_term_keeps_the_laws():
    for n, term in (Q | {n: record.term for n, record in RECORDS.items()}).items():
        assert verdict_on(make_problem(n), term)[:2] == ([], [])
    for n, term in oeis.published("A051906").items():
        assert verdict_on(make_problem(n, torus=True), term)[:2] == ([], [])


def test_a_term_that_was_computed_once_only_warns():
    assert [
        list(map(len, verdict_on(make_problem(n), RECORDS[n].term + 8)[:2])) for n in (28, 29)
    ] == [
        [1, 0],
        [0, 1],
    ]
    assert verdict_on(make_problem(29), RECORDS[29].term + 4).faults
    assert verdict_on(make_problem(30), oeis.published("A032522")[30] + 4).faults
    assert verdict_on(make_problem(28, unique=True), 320533644219711383)[:2] == ([], [])
