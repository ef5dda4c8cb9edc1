"""The command estimate."""

import math
from typing import Any

import click

import nqueens
from nqueens.cli import flags
from nqueens.cli.outputs import show


@click.command()
@click.argument("n", type=int)
@flags.torus_option
@click.option("--seconds", type=float, help="Sample for this long. [default: 10]")
@click.option("--samples", type=int, help="Or take so many samples, which repeats for a seed.")
@click.option("--seed", type=int, help="For the random numbers.")
@flags.workers_option
@flags.json_option
def estimate(n: int, as_json: bool, **options: Any) -> None:
    """Estimate a count that is too large to compute."""
    result = nqueens.estimate(n, **options)
    # JSON has no infinity.
    fields = {
        key: None if value in (math.inf, -math.inf) else value
        for key, value in vars(result).items()
    }
    show(as_json, str(result), {"n": n, "torus": options["torus"], **fields})


COMMANDS = (estimate,)
