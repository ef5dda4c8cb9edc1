"""Every example in the docstrings, the README and the docs runs."""

import doctest
import importlib
import pkgutil
import re

import pytest

import nqueens
from support import ROOT

MODULES = ["nqueens", *(each.name for each in pkgutil.walk_packages(nqueens.__path__, "nqueens."))]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def run(tests):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    return sum(runner.run(test).failed for test in tests)


def examples_in(name):
    return [
        test
        for test in doctest.DocTestFinder().find(importlib.import_module(name))
        if test.examples
    ]


@pytest.mark.parametrize("name", [name for name in MODULES if examples_in(name)])
def test_docstrings(name):
    assert run(examples_in(name)) == 0


def test_every_public_function_has_an_example():
    for module in nqueens, nqueens.oeis, nqueens.asymptotics, nqueens.search, nqueens.plot:
        for name in module.__all__:
            if callable(member := getattr(module, name)) and not isinstance(member, type):
                assert ">>>" in member.__doc__, name


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[pytest.mark.slow] * (page.name == "search.md")) for page in PAGES],
    ids=lambda page: page.name,
)
def test_pages(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    test = doctest.DocTestParser().get_doctest(
        text.replace("```", "\n"), {}, page.name, str(page), 0
    )
    assert run([test]) == 0
    for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / link).exists(), link
