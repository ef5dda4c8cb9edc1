"""Our own terms agree with all that is published, and with each other."""

import pytest

from nqueens import oeis
from nqueens.boards.problem import make_problem
from nqueens.jobs.plausibility import verdict_on
from support import ROOT, Q

FILES = {f"A{path.stem[1:]}": path for path in sorted((ROOT / "docs" / "b-files").iterdir())}


def terms(name):
    return dict(map(int, line.split()) for line in FILES[name].read_text().splitlines()[1:])


@pytest.mark.parametrize("name", FILES)
def test_a_b_file_extends_its_entry_and_begins_as_its_command_does(cli, name):
    ours, published = terms(name), oeis.published(name)
    assert list(ours) == list(range(min(published), max(ours) + 1))
    assert published.items() < ours.items()
    comment, *lines = FILES[name].read_text().splitlines()
    command = comment.partition(": nqueens ")[2].replace(f"--to {max(ours)} ", "--to 9 ")
    assert cli(command).out.splitlines() == lines[: 10 - min(ours)]


def test_the_rows_of_any_number_of_queens():
    table, sums, eights = terms("A348129"), terms("A287227"), terms("A252593")
    passed = []
    for n in range(8, max(sums) + 1):
        row = [table[n * (n + 1) // 2 + k] for k in range(n + 1)]
        assert (sum(row), row[8]) == (sums[n], eights[n])
        faults, _, checks = verdict_on(make_problem(n, all_queens=True), row)
        assert not faults
        passed += [check.partition("equals ")[2] for check in checks]
    sevens = [f"term {n} of A178721" for n in range(17, 21)]
    assert {*sevens, "term 17 of A252593", "term 9 of A348130", "term 10 of A348130"} <= set(passed)


def test_each_row_by_the_first_queen_adds_up():
    table = terms("A059963")
    for n in range(1, 24):
        assert sum(table[n * (n - 1) // 2 + k + 1] for k in range(n)) == Q[n]


def test_the_classes_of_four_follow_from_the_symmetric_solutions():
    half = oeis.published("A032522")
    quarter = oeis.published("A033148")
    for n, classes in terms("A260319").items():
        assert 4 * classes == half[n] - quarter[n]
