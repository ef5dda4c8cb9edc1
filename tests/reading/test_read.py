import contextlib
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens
from nqueens import Puzzle
from nqueens.boards.puzzle import as_puzzle, forbids
from nqueens.errors import InputError
from nqueens.reading import read as reading
from nqueens.reading.hints import Hints
from support import boards, puzzles

BOARD = as_puzzle([1, 3, 5, 0, 2, 4])
MATRIX = np.eye(6, dtype=int)[[1, 3, 5, 0, 2, 4]]
LITERALS = " ".join(str(i if cell else -i) for i, cell in enumerate(MATRIX.flat, 1))


def read(text, **options):
    return nqueens.read(io.BytesIO(text if isinstance(text, bytes) else text.encode()), **options)


def grid(queen="Q", empty=".", gap=" ", row="{}", rule=""):
    cells = (gap.join(queen if cell else empty for cell in line) for line in MATRIX)
    return rule + "".join(
        row.format(line, up=6 - i, down=i) + "\n" + rule for i, line in enumerate(cells)
    )


FORMS = [
    "1 3 5 0 2 4",
    "[2, 4, 6, 1, 3, 5]",
    "(1,3,5,0,2,4,)",
    "{2; 4; 6; 1; 3; 5};",
    "2\t4\t6\t1\t3\t5",
    '"2","4","6","1","3","5"',
    "246135",
    "135024",
    "1 3 5\n0 2 4",
    "[\n 1,\n 3,\n 5,\n 0,\n 2,\n 4\n]",
    "column\n2\n4\n6\n1\n3\n5",
    "column,,\n2,,\n4,,\n6,,\n1,,\n3,,\n5,,\n,,",
    "Export\n,,\ncolumn,note\n2,seen\n4,seen\n6,seen\n1,seen\n3,seen\n5,seen",
    "2E+00 4E+00 6E+00 1E+00 3E+00 5E+00",
    "\uff12 \uff14 \uff16 \uff11 \uff13 \uff15",
    "row,column\n1,2\n2,4\n3,6\n4,1\n5,3\n6,5",
    "[(0, 1), (1, 3), (2, 5), (3, 0), (4, 2), (5, 4)]",
    "1: 2\n2: 4\n3: 6\n4: 1\n5: 3\n6: 5",
    "6\n1 3 5 0 2 4",
    "n = 6\nboard = [1, 3, 5, 0, 2, 4]",
    "Solution 1: 2 4 6 1 3 5",
    "Solution: 246135",
    "Found in 2024\n=====\n1 3 5 0 2 4\nTime: 0.25 s",
    "2024-03-01\n1 3 5 0 2 4",
    "array([1, 3, 5, 0,\n       2, 4], dtype=uint8)",
    "[np.int64(1), np.int64(3), np.int64(5), np.int64(0), np.int64(2), np.int64(4)]",
    "2.0 4.0 6.0 1.0 3.0 5.0",
    "\n".join(f"{column:.18e}" for column in [1, 3, 5, 0, 2, 4]),
    '{"n": 6, "base": 1, "board": [2, 4, 6, 1, 3, 5]}',
    grid(),
    grid("q", "_", ""),
    grid("♕", "·"),
    grid("Q", "-", ""),
    grid("Q", "-"),
    grid("1", "0", ""),
    grid("1", "0", ","),
    grid("1", "0", "\t"),
    grid("1.0", "0.0", ","),
    grid("1", "", ","),
    grid("Q", "", ";"),
    grid("Q", "", "\t"),
    grid("Q", "", ",", "{},"),
    grid("Q", ".", ",", ",{},,") + ",,,,,,,,",
    grid('"Q"', '"."', ","),
    grid("x", "."),
    grid("X", "O"),
    grid("*", "-"),
    grid("Q", "x"),
    grid("Q", " ", "|", "|{}|"),
    grid("Q", " ", "][", "[{}]"),
    grid("♛", " ", " │ ", "│ {} │", "├───" + "┼───" * 5 + "┤\n"),
    grid("Q", " ", " | ", "{up} | {} |", "  " + "+---" * 6 + "+\n") + "    a   b   c   d   e   f",
    grid(row="| {} |"),
    "-" * 11 + "\n" + grid() + "-" * 200,
    "  0 1 2 3 4 5\n" + grid(row="{down} {}"),
    "  A B C D E F\n" + grid(row="{up} {} {up}"),
    grid(gap="", row="{up} {}") + "  abcdef",
    ",0,1,2,3,4,5\n" + grid("1", "0", ",", "{down},{}"),
    "| |a|b|c|d|e|f|\n" + "|---" * 7 + "|\n" + grid("Q", " ", "|", "|{up}|{}|"),
    "6\n" + grid(),
    str(MATRIX),
    str(MATRIX.tolist()),
    str(MATRIX.astype(float)),
    str(MATRIX.astype(bool).tolist()),
    str(grid(gap="").split()),
    str([list(line) for line in grid(gap="").split()]),
    "[\n" + grid(gap="", row='  "{}",') + "]",
    grid("1", ".", ""),
    grid("1", "-", ""),
    grid("Q", "0", ""),
    "Board [1]\n" + grid(),
    "Six queens [v2]\n" + grid(),
    "Solution\n------\n" + grid(gap=""),
    "6 x 6\n" + grid(),
    "Q1\n" + grid(),
    "#\n######\n# -----\n# 1\n" + grid(),
    grid(row="{}  # row {down}"),
    "Title,,,,,\n,,,,,\n" + grid("Q", "", ","),
    "| " * 6 + "|\n" + "|---" * 6 + "|\n" + grid("Q", " ", "|", "|{}|"),
    json.dumps(MATRIX.tolist(), indent=2),
    str(MATRIX.tolist()).replace("[", "{").replace("]", "}"),
    str(tuple(map(tuple, MATRIX.tolist()))),
    "[" + grid("1", "0").strip().replace("\n", "; ") + "]",
    "A = [" + grid("1", "0").strip().replace("\n", ";\n") + "];",
    "[" + grid("1", "0") + "]",
    "1. 3. 5. 0. 2. 4.",
    "1 3 5 0 2 4  # the first",
    "# old: 0 1 2 3 4 5\n1 3 5 0 2 4 // new\n# 0 1 2 3 4 5",
    "1 3 5 0 2 4\nTime: 1023",
    "Lösung: 246135",
    "Solution #1: 1 3 5 0 2 4",
    "#1: 1 3 5 0 2 4",
    "Solution (n=6): 1 3 5 0 2 4",
    "Solution[1]: 1 3 5 0 2 4",
    "int q[6] = {1, 3, 5, 0, 2, 4};",
    "q0,q1,q2,q3,q4,q5\n1,3,5,0,2,4",
    '"V1","V2","V3","V4","V5","V6"\n2,4,6,1,3,5',
    "a,b,c,d,e,f\n2,4,6,1,3,5",
    ",0\n0,1\n1,3\n2,5\n3,0\n4,2\n5,4",
    ",0,1,2,3,4,5\n0,1,3,5,0,2,4",
    "n = 6\nb6 d5 f4 a3 c2 e1.",
    '{"n": 6, "queens": ["b6", "d5", "f4", "a3", "c2", "e1"]}',
    '{"n": 6, "placed": [[0, 1], [1, 3], [2, 5], [3, 0], [4, 2], [5, 4]]}',
    "[1] 2 4 6 1 3 5",
    " 1      2 4 6 1 3 5",
    "Qs = [2, 4, 6, 1, 3, 5].",
    "q = array1d(1..6, [2, 4, 6, 1, 3, 5]);\n----------\n==========",
    "language Essence 1.3\n$ solved\nletting q be [1, 3, 5, 0, 2, 4; int(1..6)]",
    "6\n4 1\n1 2\n5 3\n2 4\n6 5\n3 6",
    "3: 0\n0: 1\n1: 3\n2: 5\n5: 4\n4: 2",
    "{3: 0, 0: 1, 1: 3, 2: 5, 5: 4, 4: 2}",
    "{'q3': 0, 'q0': 1, 'q1': 3, 'q2': 5, 'q5': 4, 'q4': 2}",
    "[Q_4 = 1,\n Q_1 = 2,\n Q_2 = 4,\n Q_3 = 6,\n Q_6 = 5,\n Q_5 = 3]",
    "x[0]=1 x[1]=3 x[2]=5 x[3]=0 x[4]=2 x[5]=4",
    "Row 1: 2\nRow 2: 4\nRow 3: 6\nRow 4: 1\nRow 5: 3\nRow 6: 5",
    "Answer: 1\nqueen(4,1) queen(1,2) queen(5,3) queen(2,4) queen(6,5) queen(3,6)\nSATISFIABLE",
    "c 1 2 3 restarts\ns SATISFIABLE\nv " + LITERALS.replace(" -20", "\nv -20") + " 0",
    f"SAT\n{LITERALS} 0",
    " ".join(map(str, MATRIX.ravel())),
    grid("1", "0", ", ", " {{{}}}"),
    "     [,1] [,2] [,3] [,4] [,5] [,6]\n" + grid("1", "0", "    ", "[{up},]    {}"),
    grid("Q", " ", " | ", "| {} |", "-" * 25 + "\n"),
    grid("D", ".", ""),
    grid("🔴", "⬜", ""),
    grid(row="Row {up}: {}"),
    "-----\n" + grid("Q", "", ","),
    "1\n" + grid(),
    grid(gap="") + "4",
    "[1, 3, 5, 0, 2, 4]\n" + grid(),
    '```json\n{"n": "6", "board": [1, 3, 5, 0, 2, 4]}\n```',
    "letting n be 6\nletting init be [[0, 1; int(1..2)], [1, 3; int(1..2)], [2, 5], [3, 0],\n"
    "[4, 2], [5, 4; int(1..2)]; int(1..6)]",
    "1Q4/3Q2/5Q/Q5/2Q3/4Q1",
    '[FEN "1q4/3q2/5q/q5/2q3/4q1 w - - 0 1"]',
    "language ESSENCE' 1.0\n$ a note\nletting n be 6\nletting init be "
    "[[0,1],[1,3],[2,5],\n[3,0],[4,2],[5,4],]",
]
SAVINGS = [
    lambda text: text.encode(),
    lambda text: ("My 6 queens\n\n" + text + "\n\n").replace("\n", "\r\n").encode("utf-16"),
    lambda text: ("# résumé\n" + text).replace("\n", "\n\n").encode("utf-8-sig"),
    lambda text: ("\ufeff" + text.replace("\n", " \r")).encode("utf-16-be"),
]


@pytest.mark.parametrize("text", FORMS)
def test_every_form_however_it_is_saved(text):
    for save in SAVINGS:
        assert read(save(text)) == BOARD


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("0", {}, as_puzzle([0])),
        ("1", {}, as_puzzle([0])),
        ("[]", {}, Puzzle(0)),
        ("0213", {}, as_puzzle([0, 2, 1, 3])),
        ("0\n1", {}, as_puzzle([0, 1])),
        ("0 0 0 0 0", {}, as_puzzle([0] * 5)),
        ("0\n0\n1\n0", {}, as_puzzle([0, 0, 1, 0])),
        ("[-1, None, \u22121, 1]", {}, as_puzzle([-1, -1, -1, 1])),
        ("1 1 2", {"base": 0}, as_puzzle([1, 1, 2])),
        ("1 -1 3", {"base": 1}, as_puzzle([0, -1, 2])),
        ("Qa8, H1", {}, Puzzle(8, placed=[(0, 0), (7, 7)])),
        ("Queens: a10\nj1", {"n": 10}, Puzzle(10, placed=[(0, 0), (9, 9)])),
        ("/".join(["10Q"] + ["11"] * 10), {}, Puzzle(11, placed=[(0, 10)])),
        ("#..\n...\n.#Q", {}, Puzzle(3, placed=[(2, 2)], blocked=[(0, 0), (2, 1)])),
        ("Qxx\nxx.\nx.x", {}, Puzzle(3, placed=[(0, 0)])),
        ("xxx\nxxx\nxxx", {}, Puzzle(3)),
        (
            "# # #\n. . .\n. # Q",
            {},
            Puzzle(3, placed=[(2, 2)], blocked=[(0, 0), (0, 1), (0, 2), (2, 1)]),
        ),
        (". . # 3\n# . . 2\n. . . 1", {}, Puzzle(3, blocked=[(0, 2), (1, 0)])),
        ("Q!* Q!.\n" + ". . . .\n" * 3, {}, Puzzle(4, placed=[(0, 0), (0, 2)])),
        (",1,,\n,,,\n,,,\n,,,", {}, Puzzle(4, placed=[(0, 1)])),
        ("a8 # given\nh1", {}, Puzzle(8, placed=[(0, 0), (7, 7)])),
        ("# was: c7\nAssignment: A2\na8 h1", {}, Puzzle(8, placed=[(0, 0), (7, 7)])),
        ("4\n2\n4\n1\n3", {"n": 4}, as_puzzle([1, 3, 0, 2])),
        ("4\n1\n3\n0\n2", {}, as_puzzle([4, 1, 3, 0, 2])),
        ("4. 1. 3. 0. 2.", {}, as_puzzle([4, 1, 3, 0, 2])),
        (
            '{"board": [1, -1, -1], "blocked": [[1, 2]]}',
            {},
            Puzzle(3, placed=[(0, 1)], blocked=[(1, 2)]),
        ),
        ("0 0 3 0", {"base": 1}, as_puzzle([-1, -1, 2, -1])),
        ("(3, 1) (4, 3)", {"n": 8, "base": 0}, Puzzle(8, placed=[(3, 1), (4, 3)])),
        ("2 1", {"form": "pairs", "n": 3, "base": 1}, Puzzle(3, placed=[(1, 0)])),
        ("b4 d5\nand f6", {}, Puzzle(8, placed=[(4, 1), (3, 3), (2, 5)])),
        ("*..\n...\n..*", {}, Puzzle(3, placed=[(0, 0), (2, 2)])),
        (
            "**.\n.**\n..Q",
            {"blocked_symbols": "*"},
            Puzzle(3, placed=[(2, 2)], blocked=[(0, 0), (0, 1), (1, 1), (1, 2)]),
        ),
        ("x#o\nooo\nooo", {"queen_symbols": "x"}, Puzzle(3, placed=[(0, 0)], blocked=[(0, 1)])),
        ("|   |###|\n|###| Q |", {}, Puzzle(2, placed=[(1, 1)])),
        ("|   | 1 |   |\n|   |   | 2 |\n| 0 |   |   |", {}, as_puzzle([1, 2, 0])),
        ("1 0 0 0 " * 4, {"form": "list"}, as_puzzle([1, 0, 0, 0] * 4)),
        ("Lösung: 2\u00a04\u00a01\u00a03".encode("cp1252"), {}, as_puzzle([1, 3, 0, 2])),
        ("Rätsel\nQ · ·\n· · ·\n· · ·".encode("cp1252"), {}, Puzzle(3, placed=[(0, 0)])),
        ("letting n = 3\nletting blocks = [[1,3]]", {}, Puzzle(3, blocked=[(0, 2)])),
        (
            "n = 4\nnumdiags = 2\ndiags = [[5, 1], [1, 0], [0, 0]]",
            {},
            Puzzle(4, excluded_antidiagonals=[5], excluded_diagonals=[-2]),
        ),
    ],
)
def test_other_boards(text, options, expected):
    assert read(text, **options) == expected


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" \n", {}, "no board"),
        ("just words", {}, "no board: line 1"),
        ("\n0 1 3", {}, "line 2: .*both 0 and 3, so it fits neither base"),
        ("1 1 2", {}, "line 1: .*--base"),
        ("0 1 2", {"base": 1}, "line 1: entry 1 is 0, which is off"),
        ("0 9 2", {}, "line 1: entry 2 is 9"),
        ("0 2.5 1", {}, "line 1: '2.5' is not a whole number"),
        ("0 " + "9" * 5000, {}, "line 1: .* is too large"),
        ("1,,3,0", {}, "line 1: .*empty entry"),
        ("[1, 3,\n0", {}, "line 1: .*never closed"),
        ("NaN\n1\n3\n2", {}, "line 1: 'NaN' is not a column"),
        ("#DIV/0!\n1\n3\n2", {}, "line 1: '#DIV/0!' is not a column"),
        ("2 kg\n4\n1\n3", {}, "line 1: '2 kg' is not part of a board"),
        ("1 3 z 2", {}, "line 1"),
        ("1\n3\nzero\n0\n2", {}, "line 3: 'zero' is not part of a board"),
        ("1 3 0 2\n2 0 3 1", {}, "line 2: a second board"),
        ("1 3 0 2", {"n": 5}, "side is 4, not 5"),
        ("n = 5\n1 3 0 2", {}, "line 2: .*side is 4, not 5"),
        ('{"n": 5, "board": [1, 3, 0, 2]}', {}, "side is 4, not 5"),
        ('{"board": [2, 4, 1, 3], "blocked": [[1, 1]]}', {}, "must count from 0"),
        ('{"n": 4, "placed": [[0, "a"]]}', {}, "line 1: placed must hold integers"),
        ("4\n2\n4\n1\n3", {}, "line 1: 4 could be a heading"),
        ("3\n1\n4\n2\n5 ok", {}, "line 5: '5 ok' is not part of a board"),
        ("1 3 0 2\n0 1 2 3 wrong", {}, "line 2: .* is not part of a board"),
        ("b4\nd5\ne 7", {}, "line 3: 'e 7' is not part of a board"),
        ("Queens: b4 d5\nBlocked: a1", {}, "line 2: write blocked squares as #"),
        ("Solution 1:\n1 3 0 2\nSolution 2:\n2 0 3 1.5", {}, "line 4: '1.5'"),
        ("Q..\n..\n...", {}, "line 2 has 2 squares, the others 3"),
        ("Q..\n.?.\n...", {}, "line 2: '.' is not a symbol"),
        ("Q..\n...", {}, "not square"),
        ("Q..\n..x\n...", {}, "line 2: 'x' could be"),
        ("xx.\nxx.\n...", {}, "line 1: 'x' could be"),
        ("Q..\n...\n...", {"base": 1}, "base cannot be combined"),
        ("a1\ni2", {}, "line 2: i2 is off the 8 x 8 board"),
        ("Q2/3/2", {}, "line 1: row 3 has 2 squares"),
        ("Q2/3/2K", {}, "line 1: 'K' is a piece other than a queen"),
        ("letting n = 3\nletting blocks = [[0, 1]]", {}, "line 2: .*counts from 1"),
        ("letting n = 3\nletting init = __import__('os')", {}, "line 2: init must be a list"),
        ("letting n = 3\nletting rooks = 2", {}, "line 2: 'rooks' is unknown"),
        ("letting init = []", {}, "n is missing"),
        ('{"board": [1,\n2', {}, "line 2: this is not valid JSON"),
        ('{"n": 8, "placed": [], "blocks": [[1, 4]]}', {}, 'is it "blocked"'),
        ('{"n": 8, "Placed": [[1, 4]], "blocked": []}', {}, 'is it "placed"'),
        ('{"n": 8, "placed": [], "torus": "no"}', {}, "true or false"),
        ('{"n": "eight", "board": [0]}', {}, '"n" must be a whole number'),
        ('{"n": 8, "placed": [], "placed": [[0, 0]]}', {}, "repeated"),
        ('{"board": [0]}\n1 3 0 2', {}, "line 2: .* is not part of a board"),
        ("(3, 1) (4, 3) (5, 5)", {}, "--size"),
        ("0 1 2", {"form": "pairs"}, "line 1: a pair is"),
        ("0 1 2", {"form": "picture"}, "form must be one of"),
        ("v -1 2 -3 -4 5 0", {}, "each of n x n variables"),
        ("[2, 0, 1, 3]\n.Q..\n...Q\nQ...\n..Q.", {}, "line 1: this list is not the board"),
        ("3,,1,4,2\n.Q..\n...Q\nQ...\n..Q.", {}, "line 1: this list is not the board"),
        ("letting n = \u0663", {}, "line 1: n must be a whole number"),
        ("**.\n.**\n...", {}, "--blocked-symbols"),
        ("maybe 0,1.0,2.0,3.0\n1,3,0,2\n2,0,3,1", {}, "line 1: .* is not part of a board"),
        ("b4 d5\nalso f6", {}, "line 2: 'also f6' is not part of a board"),
        ("1 \u20131 0 2".encode("cp1252"), {}, "line 1"),
        (b"PK\3\4\0\0\0", {}, "not text"),
        (b"\x93NUMPY\1\0", {}, "damaged"),
    ],
)
def test_faults_get_their_line_and_cause(text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Solution 1: 2413\nSolution 2: 1133\nSolutions: 2", [[1, 3, 0, 2], [0, 0, 2, 2]]),
        ("Solution 1: 1 3 0 2\nSolution 2: 1 3", [[1, 3, 0, 2], [1, 3]]),
        ("1 3 0 2\n0 1 2 3 # bad", [[1, 3, 0, 2], [0, 1, 2, 3]]),
        ("[1 3 0 2; 2 0 3 1]", [[1, 3, 0, 2], [2, 0, 3, 1]]),
        ("   1\t1 3 0 2\n   2\t2 0 3 1", [[1, 3, 0, 2], [2, 0, 3, 1]]),
        ("0 2 4 1 3\n1 3 0 2 4", [[0, 2, 4, 1, 3], [1, 3, 0, 2, 4]]),
    ],
)
def test_every_board_of_a_solvers_output_is_kept(text, expected):
    found = reading.read_all(io.StringIO(text), Hints())
    assert [
        board.tolist() for board in np.split(found.columns, found.sizes.cumsum()[:-1])
    ] == expected


@settings(max_examples=600)
@given(st.text('0123458-.,; \t\n[]()|/Qxa#="{:+²', max_size=30))
def test_nothing_but_input_errors_escape(text):
    with contextlib.suppress(InputError):
        assert isinstance(read(text), Puzzle)


@pytest.mark.parametrize("torus", [False, True])
@given(puzzle=boards(most=14).map(as_puzzle) | puzzles(most=12))
def test_drawings_read_back(puzzle, torus):
    found = read(str(nqueens.draw(puzzle, torus=torus, title="A board")))
    squares = np.indices((puzzle.n, puzzle.n)).reshape(2, -1).T
    forbidden = set(map(tuple, squares[forbids(puzzle, squares)].tolist())) - set(puzzle.placed)
    assert found == Puzzle(puzzle.n, placed=puzzle.placed, blocked=forbidden)


@given(boards(most=30).filter(lambda board: min(board) <= 0))
def test_printed_lists_and_arrays_read_back(board):
    for text in str(board), str(np.array(board)), repr(np.array(board)), "\n".join(map(str, board)):
        assert read(text) == as_puzzle(board)


def test_an_array_file_is_never_unpickled(tmp_path):
    np.save(tmp_path / "objects.npy", np.array([0, None]))
    with pytest.raises(ValueError, match="objects"):
        nqueens.read(tmp_path / "objects.npy")


@pytest.mark.parametrize("gap", [", ", "\r\n"])
def test_a_long_list(gap):
    board = nqueens.solve(300_000, seed=1)
    assert read("columns\n" + gap.join(map(str, board.tolist()))) == as_puzzle(board)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("nqueens.base.text.MOST_BYTES", 10)
    (tmp_path / "long").write_text("0 " * 6)
    for source in tmp_path / "long", io.StringIO("0 " * 6):
        with pytest.raises(ValueError, match="larger than the limit"):
            nqueens.read(source)


def test_every_group_that_repeats_possessively_is_atomic():
    """Others match wrongly on early Python 3.11, where "[1 3 0 2; 2 0 3 1]" became one board."""
    tokens = re.compile(r"\\.|\[(?:\\.|[^\]])+\]|\(|\)(?:(?:[*+?]|\{[\d,]+\})\+)?")
    repeated = []
    for path in Path(nqueens.__file__).parent.rglob("*.py"):
        for line in path.read_text(encoding="utf-8").splitlines():
            openings = []
            for token in tokens.finditer(line):
                if token[0] == "(":
                    openings.append(line[token.start() :][:3])
                elif token[0][0] == ")" and openings and (opening := openings.pop()):
                    repeated += [opening] * token[0].endswith("+")
    assert set(repeated) == {"(?>"}


def test_a_repeated_pair_is_named_with_its_own_line(cli):
    with open("pairs", "w") as file:
        file.write("(0, 1)\n(1, 3)\n(4, 0)\n(1, 3)\n")
    assert "line 4: a pair is repeated: (1, 3)" in cli("check pairs --size 8").err
