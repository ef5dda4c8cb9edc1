import itertools
from xml.etree import ElementTree

import numpy as np
import pytest

from nqueens import Puzzle, draw, solutions, solve


def paths(drawing):
    return ElementTree.fromstring(drawing.svg).findall(".//{*}path")


def test_an_attack_wraps_on_the_torus():
    board = [3, -1, 0, -1, -1]
    assert "!" not in str(draw(board))
    assert str(draw(board, torus=True)).splitlines()[:3] == [". . . Q!.", ". . . . *", "Q!. . . ."]
    [lines] = [path for path in paths(draw(board, torus=True)) if path.get("fill") == "none"]
    assert lines.get("d") == "M3.5 0.5l2 2M-1.5 0.5l2 2"


def test_an_unfinished_board_shows_attacked_and_forbidden_squares():
    puzzle = Puzzle(3, placed=[(0, 0)], blocked=[(1, 2)], excluded_antidiagonals=[4])
    assert str(draw(puzzle)) == "Q * *\n* * #\n* . #"


def test_without_dots_only_the_attacked_squares_lose_their_marks():
    puzzle = Puzzle(3, placed=[(0, 0)], blocked=[(1, 2)])
    assert str(draw(puzzle, dots=False)) == "Q . .\n. . #\n. . ."
    assert "*" not in str(draw([puzzle, [1, -1, -1]], dots=False))
    for board in puzzle, [puzzle]:
        both = zip(paths(draw(board)), paths(draw(board, dots=False)), strict=True)
        changed = [(a.get("d"), b.get("d")) for a, b in both if a.attrib != b.attrib]
        assert [(dotted.count("M"), plain) for dotted, plain in changed] == [(7, "")]
    assert draw([0, -1, 2], dots=False).svg == draw([0, -1, 2]).svg


def test_the_commands_leave_out_the_dots(cli, tmp_path):
    (tmp_path / "puzzle.txt").write_text("0 -1 -1 -1")
    for line in "check puzzle.txt", "solve 4 --queens 1":
        assert "*" in cli(f"{line} --draw").out
        plain = cli(f"{line} --draw --no-dots").out
        assert ("Q" in plain, "*" in plain) == (True, False)
        assert cli(f"{line} --no-dots").err.endswith("--no-dots needs --draw or --svg\n")
    assert cli("check puzzle.txt --svg - --no-dots").out == draw([0, -1, -1, -1], dots=False).svg


def test_a_title_stays_text():
    title = '</title><script>alert("&")</script>'
    root = ElementTree.fromstring(draw([0], title=title + "\0").svg)
    assert root.find("{*}title").text == title
    assert root.find(".//{*}script") is None


def test_jupyter_shows_drawings_and_puzzles():
    drawing = draw([1, 3, 0, 2])
    assert sum(path.get("class") == "queen" for path in paths(drawing)) == 4
    assert drawing._repr_svg_() == Puzzle(4, placed=enumerate([1, 3, 0, 2]))._repr_svg_()
    assert Puzzle(10**6)._repr_svg_() is None


def test_a_board_too_large_is_refused():
    with pytest.raises(ValueError, match="at most 500"):
        draw(501)


def test_queens_in_a_line_are_joined_once():
    [lines] = [path for path in paths(draw([0, 1, -1, 3])) if path.get("fill") == "none"]
    assert lines.get("d") == "M0.5 0.5l3 3"
    assert str(draw([0, 1, -1, 3])).splitlines()[2] == ". . * ."


def test_a_gallery_has_each_board_as_it_is_drawn_alone():
    boards = solutions(8, unique=True)
    gallery = draw(boards, per_row=5)
    blocks = [block.splitlines() for block in str(gallery).split("\n\n")]
    pictures = ElementTree.fromstring(gallery._repr_svg_()).findall("{*}svg")
    assert len({(picture.get("x"), picture.get("y")) for picture in pictures}) == 12
    for i, (board, picture) in enumerate(zip(boards, pictures, strict=True)):
        assert [line[i % 5 * 18 :][:15] for line in blocks[i // 5]] == str(draw(board)).split("\n")
        shapes = [path.attrib for path in picture.findall("{*}path")]
        assert shapes == [path.attrib for path in paths(draw(board))]


def test_a_gallery_takes_any_mix_of_boards_or_none():
    mixed = draw(iter([Puzzle(2, blocked=[(0, 0)]), [0], (1, -1, -1)]), labels="abc")
    assert str(mixed) == "a       b       c\n# .     Q       * Q *\n. .             * * *\n" + (
        "                . * ."
    )
    assert str(draw(solutions(3))) == ""
    assert ElementTree.fromstring(draw(solutions(3)).svg).find("{*}title").text == "0 boards"
    assert str(draw([np.eye(2), np.eye(2)[::-1]], matrix=True)) == str(draw([[0, 1], [1, 0]]))
    assert str(draw(np.eye(2), matrix=True)) == str(draw(iter([0, 1])))


def test_a_side_or_columns_of_any_integer_type_are_one_board():
    assert str(draw(np.int8(2))) == ". .\n. ."
    assert str(draw([np.array(1), np.array(0)])) == str(draw([1, 0]))


def test_coordinates_count_from_the_top_left():
    lines = str(draw(solve(11), coordinates=True)).splitlines()
    assert lines[:3] == [" " * 23 + "1", "   0 1 2 3 4 5 6 7 8 9 0", " 0 . Q . . . . . . . . ."]
    texts = ElementTree.fromstring(draw([0, 2, 1]).svg).findall(".//{*}text")
    assert [text.text for text in texts] == list("001122")


def test_a_gallerys_words_stay_text():
    words = '</text></svg><script>alert("&")</script>'
    root = ElementTree.fromstring(draw([[0]], title=words + "\0", labels=[words + "\ud800"]).svg)
    assert [text.text for text in root.findall(".//{*}text")] == [words] * 2
    assert root.find(".//{*}script") is None


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        (itertools.repeat([0]), {}, "at most 5,000 boards"),
        (itertools.count(), {}, "at most 500"),
        (np.zeros((5, 500), int), {}, "1,000,000 squares"),
        ([[0], [0]], {"labels": "a"}, "each of the 2 boards"),
        ([0], {"labels": "a"}, "one board"),
        ([[0]], {"per_row": 0}, "per_row"),
        (np.zeros((2, 2, 2), int), {}, "one sequence of columns"),
    ],
)
def test_bad_galleries_are_refused(board, options, cause):
    with pytest.raises(ValueError, match=cause):
        draw(board, **options)


def test_a_rectangle_is_drawn_without_the_rest_of_its_square():
    drawing = draw([0, -1], columns=4, coordinates=True)
    assert str(drawing) == "  0 1 2 3\n0 Q * * *\n1 * * . ."
    assert 'viewBox="0 0 2 3"' in draw([0, -1, 1], columns=2, coordinates=False).svg
