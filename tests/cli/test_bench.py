import json
import re

import nqueens
from support import Q


def test_the_ladder_always_reaches_sixteen(cli):
    report = json.loads(cli("bench --seconds 0 --workers 1 --json").out)
    results = report["results"]
    assert [(r["n"], r["count"], r["correct"]) for r in results] == [
        (n, str(Q[n]), True) for n in (14, 15, 16)
    ]
    assert results[2]["growth"] == results[2]["seconds"] / results[1]["seconds"]
    assert (report["threads"], report["kernel"]) == (
        1,
        json.loads(cli("info --json").out)["kernel"],
    )
    assert report["cpu"]
    assert all(each["hardware"] and each["seconds"] for each in report["published"])


def test_the_report_is_markdown(cli):
    status, out, _ = cli("bench --seconds 0")
    assert status == 0
    assert re.search(rf"^\| +16 \| +{Q[16]} \| +ok \|", out, re.MULTILINE)
    tables = [part.splitlines() for part in out.split("\n\n") if part.startswith("|")]
    assert len(tables) == 2
    for lines in tables:
        assert re.fullmatch(r"(\| -+: )+\|", lines[1])
        assert len({line.count("|") for line in lines}) == 1


def test_a_wrong_count_is_reported(cli, monkeypatch):
    monkeypatch.setattr(nqueens, "count", lambda n, workers: Q[n] + (n == 15))
    status, out, _ = cli("bench --seconds 0")
    assert (status, out.count("WRONG")) == (1, 1)


def test_a_timed_count_keeps_its_output(cli):
    status, out, err = cli("count 15 --time --workers 2")
    assert (status, out) == (0, f"{Q[15]}\n")
    assert re.fullmatch(r"\d+\.\d{3} seconds on 2 threads\n", err)
    assert cli("count 8 --time").err.endswith(" on 1 thread\n")
