"""The table of methods, and what "auto" takes from it."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import get_args

import pytest

import nqueens
from nqueens import CheckpointError, count, merge
from nqueens.base import machine
from nqueens.boards.problem import make_problem
from nqueens.counting import methods
from nqueens.counting.methods import Row
from nqueens.counting.schemes.join import JoinScheme
from nqueens.counting.selection import select
from nqueens.runner.run import Options
from support import FLAT_METHODS, Q, recorded

CLASSES = nqueens.oeis.published("A002562")


class HungryScheme(JoinScheme):
    name = "hungry/1"

    def __init__(self, problem):
        super().__init__(problem)
        self.least_memory = self.most_memory = 100_000_000


def add_hungry_method(monkeypatch):
    """Leave two fast rows: the join, and above it one that needs 100 MB."""
    hungry = Row("hungry", "hungry/1", "", {"flat": range(33)}, lambda problem: problem.n >= 14)
    hungry.make = HungryScheme
    rest = [row for row in methods.TABLE if row.method in ("join", "backtrack")]
    monkeypatch.setattr(methods, "TABLE", (hungry, *rest))


def chosen(board, memory=None, **options):
    return select(make_problem(board, **options), Options(memory=memory))[0].method


def cut_short(path):
    """Keep the header and the first few records."""
    kept = b"".join(Path(path).read_bytes().splitlines(keepends=True)[:9])
    Path(path).write_bytes(kept)
    return kept


PUZZLE = nqueens.Puzzle(13, placed=[(0, 0)])
EXAMPLES = {
    "flat": {"board": 14},
    "tried": {"board": 13},
    "torus": {"board": 25, "torus": True},
    "torus classes": {"board": 13, "torus": True, "unique": True},
    "half-turn": {"board": 13, "symmetry": "half-turn"},
    "quarter-turn": {"board": 13, "symmetry": "quarter-turn"},
    "fewer": {"board": 13, "queens": 3},
    "odd torus fewer": {"board": 13, "torus": True, "queens": 3},
    "all": {"board": 13, "all_queens": True},
    "odd torus all": {"board": 13, "torus": True, "all_queens": True},
    "rectangle": {"board": 9, "columns": 13},
    "puzzle": {"board": PUZZLE},
    "torus puzzle": {"board": PUZZLE, "torus": True},
}


def test_the_type_the_schemes_and_the_command_match_the_table(cli):
    assert get_args(methods.Name) == (*methods.NAMES, *methods.OLDER_NUMBERINGS)
    for row in methods.TABLE:
        for kind in row.takes:
            problem = make_problem(**EXAMPLES[kind])._replace(tried=kind == "tried")
            parts = row.make(problem).name.split("+")
            assert set(parts) - {"formula/1"} == {row.scheme}
    assert f"[{'|'.join(methods.NAMES)}]" in cli("count --help").out


@pytest.mark.parametrize(
    ("n", "options", "method"),
    [
        (8, {}, "backtrack"),
        (13, {"torus": True}, "backtrack"),
        *((n, {"torus": True}, "patterns") for n in (17, 25, 31, 37)),
        (35, {"torus": True}, "cells"),
        (35, {"torus": True, "unique": True}, "patterns"),
        (5, {"torus": True, "unique": True}, "patterns"),
        (20, {"queens": 3}, "backtrack"),
        (14, {"queens": 9}, "checkerboard"),
        (14, {"queens": 9, "memory": "100kB"}, "backtrack"),
        (13, {"queens": 9, "torus": True}, "backtrack"),
        (14, {"all_queens": True}, "checkerboard"),
        (5, {"columns": 22}, "backtrack"),
        (12, {"columns": 18}, "checkerboard"),
        (20, {"symmetry": "half-turn"}, "backtrack"),
        (12, {}, "join"),
        *((n, {}, "checkerboard") for n in (13, 20, 32)),
        (20, {"memory": "1MB"}, "join"),
        (28, {"memory": "1GiB"}, "checkerboard"),
        (nqueens.Puzzle(20, placed=[(0, 0)]), {}, "checkerboard"),
        (nqueens.Puzzle(32, placed=[(0, 0)]), {}, "checkerboard"),
        (nqueens.Puzzle(20, placed=[(0, 0)]), {"memory": "1MB"}, "backtrack"),
        (nqueens.Puzzle(19, placed=[(0, 0)]), {"torus": True}, "cover"),
        (nqueens.Puzzle(11, placed=[(0, 0)]), {"torus": True}, "backtrack"),
        (nqueens.Puzzle(41, placed=[(0, 0)]), {"torus": True}, "backtrack"),
        (nqueens.Puzzle(20, excluded_diagonals=range(-9, 6)), {}, "backtrack"),
        (nqueens.Puzzle(32, placed=list(enumerate(nqueens.solve(32)))[::2]), {}, "backtrack"),
    ],
)
def test_autos_choice(n, options, method):
    assert chosen(n, **options) == method


@pytest.mark.parametrize(
    ("n", "seed", "kept", "method"),
    [
        *((n, None, kept, "backtrack") for n, kept in [(32, 12), (30, 11), (28, 10), (26, 9)]),
        *((n, None, kept, "checkerboard") for n, kept in [(28, 8), (24, 5), (20, 3)]),
        *((n, n, kept, "checkerboard") for n, kept in [(30, 12), (28, 10), (24, 7)]),
    ],
)
def test_autos_choice_when_the_first_rows_are_filled(n, seed, kept, method):
    """The regular solution's first queens share a parity of column, which suits a search."""
    placed = list(enumerate(nqueens.solve(n, seed=seed)))[:kept]
    assert chosen(nqueens.Puzzle(n, placed=placed)) == method


def test_auto_takes_the_first_preferred_method_that_fits(monkeypatch):
    add_hungry_method(monkeypatch)
    assert [chosen(n) for n in (11, 12, 13, 14)] == ["backtrack", "join", "join", "hungry"]
    assert [chosen(20, memory) for memory in ("100MB", 99_999_999)] == ["hungry", "join"]
    assert chosen(20, "1MB", unique=True) == "join"
    monkeypatch.setattr(machine, "memory_budget", lambda: 50_000_000)
    assert chosen(20) == "join"


def test_plan_and_count_choose_by_the_budget(cli, monkeypatch):
    add_hungry_method(monkeypatch)
    for command in "count 14", "plan 14 --seconds 0":
        for memory, method in ("1MB", "join"), ("100MB", "hungry"):
            assert json.loads(cli(f"{command} --memory {memory} --json").out)["method"] == method


def test_a_budget_that_fits_no_fast_method_is_refused_with_the_least_need(monkeypatch):
    add_hungry_method(monkeypatch)
    with pytest.raises(ValueError, match="at least 32,768 bytes"):
        count(14, memory=100)


@pytest.mark.parametrize("on_executor", [False, True])
@pytest.mark.parametrize("unique", [False, True])
@pytest.mark.parametrize("method", FLAT_METHODS)
def test_auto_follows_the_checkpoint(method, unique, on_executor, tmp_path):
    path, expected = tmp_path / "c", (CLASSES if unique else Q)[13]
    count(13, method=method, unique=unique, checkpoint=path)
    kept = cut_short(path)
    with ThreadPoolExecutor(1) as thread:
        executor = thread if on_executor else None
        assert count(13, unique=unique, checkpoint=path, executor=executor) == expected
    assert path.read_bytes().startswith(kept)
    assert merge(path) == expected


def test_shards_resume_after_auto_has_changed_its_choice(cli, monkeypatch):
    for shard in 1, 2:
        begun = json.loads(cli(f"count 14 --shard {shard}/2 --checkpoint s{shard} --json").out)
        cut_short(f"s{shard}")
    table = methods.TABLE
    add_hungry_method(monkeypatch)
    monkeypatch.setattr(methods, "TABLE", (methods.TABLE[0], *table))
    assert chosen(14) == "hungry" != begun["method"]
    for shard in 1, 2:
        resumed = cli(f"count 14 --shard {shard}/2 --checkpoint s{shard} --json")
        assert json.loads(resumed.out)["method"] == begun["method"]
    assert cli("merge s1 s2")[:2] == (0, f"{Q[14]}\n")


def test_a_smaller_budget_never_changes_a_checkpoints_method(monkeypatch, tmp_path):
    add_hungry_method(monkeypatch)
    count(14, checkpoint=tmp_path / "c", workers=1)
    kept = cut_short(tmp_path / "c")
    with pytest.raises(ValueError, match="at least 100,000,000 bytes"):
        count(14, checkpoint=tmp_path / "c", memory="1MB")
    assert (tmp_path / "c").read_bytes() == kept


def test_a_checkpoint_of_an_unknown_method_is_left_alone(monkeypatch, tmp_path):
    with monkeypatch.context() as later_release:
        add_hungry_method(later_release)
        count(14, checkpoint=tmp_path / "c", workers=1)
    kept = cut_short(tmp_path / "c")
    with pytest.raises(CheckpointError, match="method=hungry"):
        count(14, checkpoint=tmp_path / "c")
    assert (tmp_path / "c").read_bytes() == kept


def renumber(monkeypatch, name):
    """Act as a later release, which has a second numbering above the one of this name."""
    [old] = [row for row in methods.TABLE if row.scheme == name]
    new = Row(old.method, name.replace("/1", "/2"), "", old.takes, old.preferred)

    def make(problem):
        scheme = old.make(problem)
        scheme.name = new.scheme
        return scheme

    new.make = make
    monkeypatch.setattr(methods, "TABLE", (new, *methods.TABLE))
    return new.scheme


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("checkerboard/1", {}),
        ("checkerboard/1", {"method": "checkerboard"}),
        ("checkerboard/1", {"unique": True}),
        ("half-turn/1", {"unique": True}),
        ("quarter-turn/1", {"unique": True, "method": "join"}),
    ],
)
def test_a_new_numbering_orphans_no_checkpoint(name, options, monkeypatch, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    expected = count(13, checkpoint=old, **options)
    kept = cut_short(old)
    with monkeypatch.context() as later_release:
        later = renumber(later_release, name)
        assert count(13, checkpoint=old, **options) == count(13, checkpoint=new, **options)
        assert merge(old) == merge(new) == expected
        advice = f"--method {name}" if name.startswith("checkerboard") else "a release whose"
        with pytest.raises(CheckpointError, match=f"set aside .*new; the files of {advice}"):
            recorded(old, new)
    assert old.read_bytes().startswith(kept)
    assert later in json.loads(new.read_text().splitlines()[0])["scheme"]
    for read in lambda: count(13, checkpoint=new, **options), lambda: recorded(new):
        with pytest.raises(CheckpointError, match="work units that this nqueens does not know"):
            read()


def test_a_count_makes_its_scheme_once(monkeypatch):
    made, row = [], methods.TABLE[0]
    monkeypatch.setattr(row, "make", lambda each, make=row.make: made.append(each) or make(each))
    assert count(14) == Q[14]
    assert len(made) == 1
