"""The page, in a real browser."""

import html
import shutil
import time

import pytest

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


def test_in_a_notebook_a_stuck_climb_is_not_shown_as_solved(page, browser):
    find = page(search.hill_climbing.steps(8, seed=1).player()._repr_html_())
    browser.switch_to.frame(0)
    find("end").click()
    assert find("status").text.endswith("Not solved: local minimum.")


def test_a_long_run_skips_to_its_end(page, monkeypatch):
    monkeypatch.setattr(player, "MOST_FRAMES", 10)
    find = page(search.backtracking.steps(8).player().html)
    find("end").click()
    assert "are not shown" in find("status").text
    assert len(queens(find)) == 8


def test_the_page_loads_nothing():
    text = html.unescape(search.genetic.steps(6, seed=1).player().html)
    assert "<title>genetic, n = 6</title>" in text
    assert not any(word in text for word in ("src=", "href=", "url(", "fetch("))
