"""An option is obeyed or refused, a refusal is true, and a title changes nothing."""

import io
import itertools
import json
from pathlib import Path

import numpy as np
import pytest

import nqueens
import oracle
from nqueens import Puzzle
from nqueens.errors import InputError
from nqueens.reading.hints import Hints
from nqueens.reading.read import read_all

SIX = np.array(oracle.solutions(6))
MATRICES = np.eye(6, dtype=int)[SIX]
SOLUTIONS = [Puzzle(6, placed=list(enumerate(board))) for board in SIX.tolist()]
GRID = ".Q..\n...Q\nQ...\n..Q."


def table(rows, gap=","):
    return "\n".join(gap.join(map(str, row)) for row in rows)


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def boards_in(content, **hints):
    data = content if isinstance(content, bytes) else content.encode()
    found = read_all(io.BytesIO(data), Hints(**hints))
    return [found.puzzle(i) for i in range(len(found))]


@pytest.mark.parametrize("gap", ",;\t")
@pytest.mark.parametrize("title", ["Lab 4 results,,,,,", "id,,,,,", ",Results,,,,", "A,Ann,,,,"])
@pytest.mark.parametrize("below", ["", ",,,,,\n", "r0,r1,r2,r3,r4,r5\n"])
def test_a_padded_title_changes_nothing(gap, title, below):
    assert boards_in(f"{title}\n{below}{table(SIX)}".replace(",", gap)) == SOLUTIONS


def test_a_padded_title_hides_no_header():
    rows = table((i, f'"{board}"', 9) for i, board in enumerate(SIX.tolist()))
    found = read_all(io.StringIO(f"Results,,\nid,board,steps\n{rows}"), Hints())
    assert (len(found), found.choices) == (4, ["only the column 'board'"])


@pytest.mark.parametrize(
    ("head", "gap", "side"),
    [
        ("id,a,b,c,d", ",", 4),
        ("seed,q1,q2,q3,q4", ",", 4),
        (",c0,c1,c2,c3", ",", 4),
        ("a,b,c,d,e", ",", 5),
        ("first,row2,row3,row4,row5", ",", 5),
        ("col,col.1,col.2,col.3,col.4", ",", 5),
        ("Results", "\t", 5),
    ],
)
def test_a_first_number_that_does_not_rise_is_an_index_only_by_name(head, gap, side):
    between = gap.replace("\t", " ")
    rows = f"4{gap}{table([[2, 4, 1, 3]], between)}\n1{gap}{table([[3, 1, 4, 2]], between)}"
    assert read_all(io.StringIO(f"{head}\n{rows}"), Hints()).sizes.tolist() == [side, side]


@pytest.mark.parametrize(
    ("array", "hints"),
    [
        (SIX, {}),
        (SIX + 1.0, {}),
        (np.column_stack([range(4), SIX]), {"n": 6}),
        (MATRICES, {}),
        (MATRICES.astype(bool), {}),
        (MATRICES.reshape(4, 36), {}),
        (MATRICES.reshape(24, 6), {}),
        (MATRICES.reshape(4, 36) + 1, {"queen_symbols": "2"}),
        (2 * MATRICES + 5, {"queen_symbols": "7"}),
        (np.array([list(enumerate(board)) for board in SIX]), {}),
        ((SIX + 1) @ 10 ** np.arange(6)[::-1, None], {}),
    ],
)
def test_an_array_reads_as_its_text_does(array, hints):
    text = table(array.reshape(-1, array.shape[-1]) + 0, " ")
    assert boards_in(saved(array), **hints) == boards_in(text, **hints) == SOLUTIONS


def test_a_large_matrix_and_a_long_list_in_arrays():
    board = nqueens.solve(1200)
    expected = [Puzzle(1200, placed=list(enumerate(board)))]
    assert boards_in(saved(board)) == boards_in(saved(np.eye(1200, dtype=bool)[board])) == expected


@pytest.mark.parametrize(
    ("text", "hints", "expected"),
    [
        ("1 0 1\n1 1 1\n1 1 1", {"blocked_symbols": "0"}, Puzzle(3, blocked=[(0, 1)])),
        ("1 2 1\n1 1 1\n1 1 1", {"blocked_symbols": "2"}, Puzzle(3, blocked=[(0, 1)])),
        (
            "[[0, 1, 0], [0, 0, 0], [0, 0, 0]]",
            {"blocked_symbols": "1"},
            Puzzle(3, blocked=[(0, 1)]),
        ),
        ("120\n000\n000", {"blocked_symbols": "2"}, Puzzle(3, placed=[(0, 0)], blocked=[(0, 1)])),
        ("&Q&\n&&&\n&&&", {"queen_symbols": "Q"}, Puzzle(3, placed=[(0, 1)])),
        ("%%K\nK%%\n%K%", {"queen_symbols": "K"}, Puzzle(3, placed=[(0, 2), (1, 0), (2, 1)])),
        ('{"placed": [[0, 1]]}', {"n": 6}, Puzzle(6, placed=[(0, 1)])),
        (
            '{"n": 6, "queens": [[0, 1]], "blocked": [[2, 2]]}',
            {"form": "pairs"},
            Puzzle(6, placed=[(0, 1)], blocked=[(2, 2)]),
        ),
        ("start:\n0 0 0 0 0 0\nend:\n1 3 5 0 2 4", {"field": "end"}, SOLUTIONS[0]),
        ("board\n1 3 5 0 2 4", {"field": "board"}, SOLUTIONS[0]),
    ],
)
def test_an_option_is_obeyed(text, hints, expected):
    assert boards_in(text, **hints) == [expected]


WITHOUT_SYMBOLS_OR_FIELDS = [
    "1 3 0 2",
    "(0, 1) (1, 3) (2, 0) (3, 2)",
    "b4 d5",
    "1Q2/3Q/Q3/2Q1",
    "letting n = 4\nletting init = [[0, 1]]",
    '{"n": 4, "placed": [[0, 1]]}',
    "v -1 2 -3 -4 0",
    saved(SIX),
]


@pytest.mark.parametrize("content", WITHOUT_SYMBOLS_OR_FIELDS, ids=range(8))
def test_an_option_that_cannot_apply_is_refused(content):
    assert boards_in(content)
    for option in "queen_symbols", "blocked_symbols":
        with pytest.raises(InputError, match="is only for grids"):
            boards_in(content, **{option: "z"})
    with pytest.raises(InputError, match=r"field|named"):
        boards_in(content, field="z")


@pytest.mark.parametrize(
    ("content", "words", "cause", "false_cause"),
    [
        (GRID, "check --form json", "not the form 'json'", "--form"),
        (GRID, "check --draw --columns 0", "not 0 columns", "--columns"),
        (GRID, "count --base 1", "base cannot be combined", "--base"),
        (f"{GRID}\n\n{GRID}", "check --draw", "single board", "takes many"),
        ("1 3 0 2", "check --form grid --all --size 4", "not the form 'grid'", "missing"),
        ("1\n3\n0\n2", "check --size 5", "side is 4, not 5", "side is 1"),
        ("0 4 7 5 2 6 1 3", "check --size 5", "side is 8, not 5", "base"),
        ("0 5 2", "check --columns 4", "entry 2 is 5", "--columns"),
        ("4   Q\n3       Q\n2 Q\n1     Q", "check", "none of the forms", "side"),
        ("0 5 2", "count", "entry 2 is 5", "--columns"),
        ("a1 i2", "check --size 8", "i2 is off", "--size"),
        ("Q&.\n...\n...", "check --queen-symbols Q", "--blocked-symbols", "--queen-symbols"),
        ('{"a": {"given": [[0, 1]]}}', "count --field given", 'inside "a"', "has no"),
        ('{"a": {"n": 6, "placed": [[0, 1]]}}', "count --field a", "is an object", "--field"),
        (saved(SIX), "check --form fen", "only numbers", "--form"),
        (saved(SIX + 0.5), "check", "line 1: 1.5", "--"),
    ],
    ids=itertools.count(),
)
def test_a_refusal_is_true(cli, content, words, cause, false_cause):
    Path("out").write_bytes(content if isinstance(content, bytes) else content.encode())
    status, _, err = cli(f"{words} out")
    assert (status, cause in err, false_cause in err) == (2, True, False)


@pytest.mark.parametrize(
    "line", ["a2b4c1d3", "Q0->1 Q1->3 Q2->0 Q3->2", "1-3-0-2", "r1 c2 r2 c4", "1/3/0/2", "bdac"]
)
@pytest.mark.parametrize("rest", ["", "\n2", "\n-----"])
def test_a_text_in_no_form_gets_one_message(line, rest):
    with pytest.raises(InputError) as refusal:
        boards_in(line + rest)
    assert str(refusal.value) == (
        f"no board: line 1 reads {line!r}, which fits none of the forms listed in docs/reading.md"
    )


@pytest.mark.parametrize("head", ["a  b  c  d", "1  2  3  4"])
def test_a_table_in_which_only_spaces_show_the_columns_is_refused(head):
    rows = [f"{row}  {'   ' * column}1" for row, column in enumerate([1, 3, 0, 2], 1)]
    with pytest.raises(InputError, match="only spaces show"):
        boards_in("\n".join([f"   {head}", *rows]))


@pytest.mark.parametrize("base", [0, 1])
def test_a_count_and_that_many_pairs(base):
    squares = [(0, 1), (1, 0), (2, 1), (5, 0), (10, 11)]
    for count in range(4):
        for placed in itertools.combinations(squares, count):
            text = f"{count}\n{table(np.array(placed) + base, ' ')}"
            assert boards_in(text, n=12, base=base) == [Puzzle(12, placed=placed)]


@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize("count", [2, 4])
@pytest.mark.parametrize("row", [6, 9])
def test_a_mistyped_row_spoils_only_its_own_board(cli, gap, count, row):
    boards = [list(enumerate(board)) for board in SIX[:count].tolist()]
    boards[1][3] = row, 4
    Path("out").write_text("\n".join(gap.join(map(str, board)) for board in boards))
    report = json.loads(cli("check out --json").out)
    assert (report["n"], report["distinct"], report["invalid"]) == (6, count - 1, 1)
    assert report["invalid_examples"][0][1] == f"({row}, 4) is off the 6 x 6 board"


def test_a_title_that_pandas_padded_names_no_index():
    title = ",".join(["Week 2", *(f"Unnamed: {i}" for i in range(1, 6))])
    assert boards_in(f"{title}\n{table(SIX)}") == SOLUTIONS


@pytest.mark.parametrize("head", [",row,col", ",0,1", '"","V1","V2"', "id,x,y"])
@pytest.mark.parametrize("form", [None, "pairs"])
def test_a_named_index_is_dropped_before_pairs(head, form):
    rows = table((row + 1, row, column) for row, column in enumerate(SIX[0]))
    assert boards_in(f"{head}\n{rows}", form=form) == SOLUTIONS[:1]


def test_a_first_pair_that_could_be_a_side_and_a_count_is_named_without_a_base():
    found = read_all(io.StringIO("7 2\n2 1\n5 3"), Hints(n=7))
    assert "line 1 is a queen, and not the side and a count" in found.choices


@pytest.mark.parametrize("write", [table, saved])
def test_a_mask_may_be_on_one_line(write):
    mask = np.zeros((1, 25), int)
    mask[0, [1, 7]] = 1
    assert boards_in(write(mask), blocked_symbols="1") == [Puzzle(5, blocked=[(0, 1), (1, 2)])]


@pytest.mark.parametrize("spare", [",{}", "{},"])
def test_blank_edges_that_could_be_margins_are_named(spare):
    rows = [spare.format(row) for row in (",,,", ",Q,,", ",,,Q", "Q,,,", ",,Q,")]
    sheet = "\n".join(rows)
    assert "margins" in read_all(io.StringIO(sheet), Hints()).note()
    assert not read_all(io.StringIO(sheet), Hints(n=5)).note()


def test_read_warns_of_a_mask_that_has_as_many_ones_as_rows(caplog):
    nqueens.read(io.StringIO(table(MATRICES[0])))
    assert not caplog.text
    nqueens.read(io.StringIO(table(np.eye(6, dtype=int))))
    assert "--blocked-symbols 1" in caplog.text


@pytest.mark.parametrize("text", [GRID, "| |1| | |\n| | | |2|\n|3| | | |\n| | |4| |"])
def test_no_other_queen_is_guessed_once_the_queens_are_named(text):
    with pytest.raises(InputError, match="not a symbol"):
        boards_in(text, queen_symbols="W")


@pytest.mark.parametrize("name", ["", "id", "Solution", "Unnamed: 0"])
@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("title", ["", "Lab 4,,,,,,\n"])
def test_a_header_may_number_the_columns_after_an_index(name, base, title):
    header = [name, *range(base, 6 + base)]
    rows = [[7 * index, *board] for index, board in enumerate(SIX + base)]
    assert boards_in(title + table([header, *rows])) == SOLUTIONS


def test_a_labelled_board_is_no_header():
    with pytest.raises(InputError, match="line 1"):
        boards_in(table([["Solution", *range(6)], *SIX]))


def test_a_puzzle_inside_another_key_is_not_ignored():
    record = {"puzzle": {"n": 4, "placed": [[0, 1]]}, "answer": [2, 0, 3, 1]}
    with pytest.raises(InputError, match='"puzzle" holds a puzzle'):
        boards_in(json.dumps(record))
    assert len(boards_in(json.dumps(record | {"puzzle": {"placed": 4}}))) == 1
