"""Every example in the docstrings, the README and the docs runs."""

import doctest
import importlib
import os
import pkgutil
import re
import subprocess
import sys

import pytest

import nqueens
from support import ROOT

MODULES = ["nqueens", *(each.name for each in pkgutil.walk_packages(nqueens.__path__, "nqueens."))]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), ROOT / "src/nqcore/README.md"]

needs_a_shell = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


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
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_pages(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    test = doctest.DocTestParser().get_doctest(
        text.replace("```", "\n"), {}, page.name, str(page), 0
    )
    assert run([test]) == 0
    for link, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', text):
        target = page.parent / link if link else page
        assert target.exists(), link
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", s).lower().replace(" ", "-") for s in headings]


@pytest.mark.slow
def test_the_readmes_one_liners(cli):
    lines = re.findall(r"\| `(nqueens[ .].*)` \|", (ROOT / "README.md").read_text("utf-8"))
    assert len(lines) > 5
    for line in lines:
        if line.startswith("nqueens."):
            assert eval(line) is not None
        else:
            assert cli(line.removeprefix("nqueens")).status == 0


def shell(script):
    function = f'nqueens() {{ "{sys.executable}" -m nqueens "$@"; }}\n'
    return subprocess.run(["sh", "-c", function + script], capture_output=True, text=True)


@pytest.mark.slow
@needs_a_shell
@pytest.mark.parametrize("name", ["solvers.md", "reading.md"])
def test_the_shell_sessions_of_a_page(name):
    page = (ROOT / "docs" / name).read_text("utf-8")
    sessions = re.findall(r"(?sm)^\$ (.*?)\n(.*?)(?=^\$ |^```)", page)
    assert sessions
    for line, shown in sessions:
        assert shell(line).stdout == shown


#: Replacements that make the manual's commands quick.
SHORTENINGS = {
    r"\b(count|counts|plan) \d\d\b": r"\1 13",
    r"--(seconds|trials) \d+": r"--\1 1",
    r"nqueens (bench|oeis(?! A))": r"\g<0> --seconds 1",
}


def commands_in(page):
    """A page's commands, shortened. Those that need a cluster are left out."""
    script = "".join(re.findall(r"(?s)```sh\n(.*?)```", page.read_text("utf-8")))
    for pattern, shorter in SHORTENINGS.items():
        script = re.sub(pattern, shorter, script)
    return re.findall(r"(?m)^(?!.*(?:pip |sbatch|--scheduler)).*nqueens .*", script)


#: The files that the manual's commands suppose the reader to have.
READERS_FILES = f"""
nqueens count 13 --checkpoint q24-1.jsonl
nqueens count 17 --checkpoint q28-7.jsonl
nqueens count 17 --torus --checkpoint q35torus-1.jsonl
nqueens prefix-counts 13 --rows 2 > my-subtotals.txt
printf '#!/bin/sh\\n"{sys.executable}" -m nqueens list $1' > my-solver && chmod +x my-solver
"""


@pytest.mark.slow
@needs_a_shell
def test_the_manuals_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert shell(f"set -e{READERS_FILES}").returncode == 0
    lines = [line for page in PAGES for line in commands_in(page)]
    assert len(lines) > 30
    for line in lines:
        outcome = shell(line)
        assert outcome.returncode == 0, (line, outcome.stderr)
