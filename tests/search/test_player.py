"""The page, in a real browser."""

import html
import re
import shutil
import time

import pytest

import oracle
from nqueens import search
from nqueens.search import player
from support import wait_until


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver

    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in "headless", "no-sandbox", "disable-dev-shm-usage", "disable-background-networking":
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


@pytest.fixture
def page(browser, tmp_path):
    def load(text):
        (tmp_path / "page.html").write_text(text, encoding="utf-8")
        browser.get((tmp_path / "page.html").as_uri())
        return lambda name: browser.find_element("id", name)

    yield load
    assert browser.get_log("browser") == []


def queens(find):
    return [
        queen.get_dom_attribute("transform")
        for queen in find("board").find_elements("class name", "queen")
    ]


@pytest.mark.slow
def test_the_controls(page):
    find = page(search.backtracking.steps(8).player().html)
    assert (find("status").text, queens(find)) == ("Step 0 of 876: start", [])
    for button in "step", "step", "step", "back":
        find(button).click()
    assert find("status").text == "Step 2 of 876: reject (1, 0)"
    find("play").click()
    wait_until(lambda: int(find("status").text.split()[1]) > 4)
    assert find("play").text == "Pause"
    find("play").click()
    paused = find("status").text
    time.sleep(0.4)
    assert find("status").text == paused
    find("end").click()
    assert find("status").text.endswith("Solved.")
    assert queens(find) == [f"translate({c} {r})" for r, c in enumerate([0, 4, 7, 5, 2, 6, 1, 3])]


@pytest.mark.slow
def test_in_a_notebook_a_stuck_climb_is_not_shown_as_solved(page, browser):
    find = page(search.hill_climbing.steps(8, seed=1).player()._repr_html_())
    browser.switch_to.frame(0)
    find("end").click()
    assert find("status").text.endswith("Not solved: local minimum.")


@pytest.mark.slow
def test_a_long_run_skips_to_its_end(page, monkeypatch):
    monkeypatch.setattr(player, "MOST_FRAMES", 10)
    find = page(search.backtracking.steps(8).player().html)
    find("end").click()
    assert "are not shown" in find("status").text
    assert len(queens(find)) == 8


def go_to(browser, frame):
    browser.execute_script(f"show({frame})")


def marked(find, name):
    places = re.findall(r"M(\d+) (\d+)", find(name).get_dom_attribute("d"))
    return {(int(row), int(column)) for column, row in places}


@pytest.mark.slow
def test_domains_shrink_and_come_back(page, browser):
    def safe(board):
        queens = [square for square in enumerate(board) if square[1] >= 0]
        return {
            (row, column)
            for row in range(6)
            for column in range(6)
            if board[row] < 0 and all(abs(column - c) not in (0, abs(row - r)) for r, c in queens)
        }

    find, steps = page(search.csp.steps(6).player().html), list(search.csp.steps(6))
    assert len(marked(find, "values")) == 36
    seen = set()
    for frame in *range(len(steps), 1, -5), 3, 4:
        go_to(browser, frame)
        step, before = steps[frame - 1], steps[frame - 2]
        left = safe(step.board)
        assert marked(find, "values") == left
        gone = {square for square in safe(before.board) - left if square[0] != step.square[0]}
        assert marked(find, "removed") == (gone if step.action == "place" else set())
        wiped = step.board.count(-1) - len({row for row, _ in left})
        assert len(find("board").find_elements("class name", "wiped")) == wiped
        seen |= {step.action, wiped > 0}
    assert seen == {"place", "backtrack", True, False}


def nodes(find, state):
    return len(find("tree").find_elements("class name", state))


@pytest.mark.slow
def test_the_tree_grows_with_its_frontier(page, browser):
    find = page(search.breadth_first.steps(5).player().html)
    levels = [len(oracle.partial_boards(5, rows)) for rows in range(5)]
    assert find("tree").is_displayed()
    assert (nodes(find, "open"), nodes(find, "closed")) == (1, 0)
    for depth in 1, 2, 3:
        go_to(browser, sum(levels[1 : depth + 1]))  # A whole level has just been generated.
        assert (nodes(find, "open"), nodes(find, "closed")) == (levels[depth], sum(levels[:depth]))
        assert (nodes(find, "path"), nodes(find, "current")) == (depth + 1, 1)
    assert f"Frontier (blue): {levels[3]}." in find("frontier").text


@pytest.mark.slow
def test_a_depth_first_frontier_peaks_as_its_figures_say(page, browser):
    find, result = page(search.depth_first.steps(6).player().html), search.depth_first(6)
    sizes = browser.execute_script(
        "return frames.map((_, i) => (show(i), document.querySelectorAll('.open').length))"
    )
    assert max(sizes) == result.stats["max_frontier"]
    assert nodes(find, "open") + nodes(find, "closed") == result.stats["nodes"]


@pytest.mark.parametrize("algorithm", [search.depth_first, search.backtracking])
@pytest.mark.slow
def test_a_tree_with_no_solution_ends_closed(page, algorithm):
    find = page(algorithm.steps(3).player().html)
    find("end").click()
    assert (nodes(find, "open"), nodes(find, "closed")) == (0, 6)


@pytest.mark.slow
def test_a_tree_too_large_says_where_it_stops(page):
    find = page(search.breadth_first.steps(9, max_steps=3000).player().html)
    find("end").click()
    assert find("frontier").text == "The tree stops at its first 2500 nodes."
    assert "max_steps raises" in find("status").text


@pytest.mark.slow
def test_some_pages_have_no_tree(page):
    next(begun := search.depth_first.steps(5))
    for run in begun, search.csp.steps(13), search.simulated_annealing.steps(5, seed=1):
        find = page(run.player().html)
        find("end").click()
        assert not find("tree").is_displayed()
        assert find("status").text.endswith("Solved.")


@pytest.mark.slow
def test_a_name_stays_text(page):
    run = search.backtracking.steps(4)
    run.name = "</title><script>alert(1)</script>$data"
    find = page(run.player().html)
    assert find("status").parent.title == f"{run.name}, n = 4"


def test_the_page_loads_nothing():
    text = html.unescape(search.genetic.steps(6, seed=1).player().html)
    assert "<title>genetic, n = 6</title>" in text
    assert not any(word in text for word in ("src=", "href=", "url(", "fetch("))


@pytest.mark.slow
def test_local_searches_show_their_numbers_on_a_labelled_board(page):
    def shown(kind):
        return [int(each.text) for each in find("board").find_elements("class name", kind)]

    run = search.hill_climbing.steps(8, seed=1)
    start, find = run.current, page(run.player().html)
    others = [
        h for r, row in start.scores.items() for c, h in enumerate(row) if c != start.board[r]
    ]
    assert (shown("score"), set(shown("least"))) == (others, {min(others)})
    assert sorted(shown("label")) == sorted([*range(8)] * 2)
    find = page(search.min_conflicts.steps(8, seed=1).player().html)
    find("step").click()
    [row] = next(search.min_conflicts.steps(8, seed=1)).scores.values()
    assert shown("score") == list(row)
