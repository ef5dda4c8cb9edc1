import subprocess
import sys
from pathlib import Path


def test_a_comparison_goes_on_past_a_bad_contestant():
    contestants = ["wrong:echo 92", "broken:false", "slow:sh -c 'sleep 60; echo {n}'"]
    words = [f"--command={each}" for each in contestants]
    script = Path(__file__).with_name("compare.py")
    outcome = subprocess.run(
        [sys.executable, script, "8", "9", "--call=ours", *words, "--rounds=2", "--timeout=1"],
        capture_output=True,
        text=True,
    )
    lines = [line.split(maxsplit=2) for line in outcome.stdout.splitlines()[1:]]
    results = {(n, name): words for n, name, words in lines}
    assert outcome.returncode == 1
    assert float(results["8", "wrong"].split()[0]) > 0
    assert results["9", "wrong"] == "WRONG: it did not give 352"
    assert results["9", "broken"] == "FAILED: exit status 1"
    assert results["9", "slow"] == "over 1 s"
    assert results["9", "ours"].endswith("1.00")
