"""Absurd input gets its right answer, or a short refusal."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import nqueens
from nqueens import Puzzle
from support import Q

NAMES = {name: getattr(nqueens, name) for name in nqueens.__all__}
HUGE = pytest.mark.parametrize("digits", [30, 400, 5000])


@HUGE
@pytest.mark.parametrize(
    "call",
    [
        "count(x)",
        "count(-x)",
        "count(8, method=x)",
        "count(8, torus=x)",
        "count(8, memory=-x)",
        "solutions(x, torus=True)",
        "solve(x)",
        "solve(7, torus=True, multiplier=7 * x)",
        "solve(8, timeout=-x)",
        "estimate(27, samples=x)",
        "estimate(27, seconds=x)",
        "draw(x)",
        "draw(range(x))",
        "oeis.compute('A059963', x)",
        "read(__import__('io').StringIO('0'), n=x)",
        "search.compare(8, trials=x)",
        "search.genetic(8, start=range(x))",
        "search.min_conflicts(8, start=range(x))",
        "count(14, memory='9' * digits + 'x')",
        "oeis.published('x' * digits)",
    ],
)
def test_a_refusal_is_short_and_names_its_cause(call, digits):
    with pytest.raises(
        (ValueError, TypeError), match=r"must be|is not one of|gives no|start"
    ) as error:
        eval(call, NAMES | {"x": 10**digits, "digits": digits})
    assert len(str(error.value).partition(": A000170")[0]) < 160


@HUGE
def test_what_has_an_answer_gets_it(digits):
    huge = 10**digits
    assert nqueens.count(huge, torus=True) == 0
    assert nqueens.count(huge, queens=1) == huge**2
    assert list(nqueens.iter_solutions(huge, torus=True)) == []
    assert nqueens.count(14, memory="9" * digits, workers=huge) == Q[14]
    assert len(nqueens.solutions(9, workers=huge, limit=huge)) == Q[9]
    assert nqueens.is_solution(nqueens.solve(8, seed=huge, timeout=huge))
    sampled = [nqueens.estimate(12, samples=1000, seed=1, workers=each) for each in (1, huge)]
    assert sampled[0] == sampled[1]


@pytest.mark.parametrize("n", [3 * 10**7 + 1, 2**31 - 1])
@pytest.mark.parametrize("torus", [False, True])
def test_a_huge_puzzle_is_judged_before_it_takes_memory(n, torus):
    tracemalloc.start()
    try:
        for function in nqueens.count, nqueens.solutions:
            with pytest.raises(ValueError, match="at most 3,000 open rows"):
                function(Puzzle(n, placed=[(0, 0)]), torus=torus)
        assert nqueens.count(Puzzle(n, placed=[(0, 0), (5, 5)]), torus=torus) == 0
        assert nqueens.count(Puzzle(n, placed=[(0, 0)], blocked=[(0, 0)]), torus=torus) == 0
        assert tracemalloc.get_traced_memory()[1] < 2e7
    finally:
        tracemalloc.stop()


@pytest.mark.filterwarnings("error")
def test_a_narrow_float_is_a_time_like_any_other():
    assert nqueens.is_solution(nqueens.solve(8, timeout=np.float32(60)))


@pytest.mark.parametrize("truth", [True, np.True_, np.array(True)])
def test_a_truth_value_is_no_number(truth):
    for call in "count(x)", "Puzzle(x)", "solve(8, timeout=x)", "count(14, workers=x)":
        with pytest.raises(TypeError, match="must be a"):
            eval(call, NAMES | {"x": truth})


@pytest.mark.parametrize("word", ["9" * 400, "9" * 5000, "9" * 20000 + "x"], ids=len)
@pytest.mark.parametrize(
    "line",
    [
        "count X",
        "estimate X",
        "count 8 --method X",
        "count 8 --shard X/1",
        "search X 8",
        "search compare 8 --trials X",
        "square-counts X --rows 0-9999999999",
        "check - --all --size X",
        "merge X",
        "X",
    ],
)
def test_the_command_refuses_in_one_short_line(cli, line, word):
    status, out, err = cli(line.replace("X", word))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert len(err) < 200


def test_a_count_too_long_to_print_says_so(cli):
    assert "4,300 digits is too large" in cli(f"count {'9' * 3000} --queens 1").err
    assert "4,300 digits is too large" in cli(f"estimate {'9' * 5000}").err
    assert cli(f"solve 8 --timeout {'9' * 5000}").status == 0


def test_a_plan_may_be_for_more_workers_than_are_started(cli):
    assert "on 5,000 workers" in cli("plan 12 --method backtrack --seconds 0 --workers 5000").out


def test_a_board_full_of_queens_is_drawn(cli):
    Path("full").write_text(f"{'Q' * 500}\n" * 500)
    status, out, _ = cli("check full --draw")
    assert (status, out.count("Q!")) == (1, 500**2)
    assert "invalid: 207,833,500 attacking pairs" in out


def test_a_board_of_few_queens_is_graded_without_room_for_all(cli):
    Path("sparse").write_text('{"n": 2000000000, "placed": [[0, 0]]}')
    assert "not known for n = 2000000000" in cli("check sparse --all").err
