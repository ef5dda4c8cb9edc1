"""A genetic algorithm, whose individuals are boards with a queen in each row."""

import random
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, Literal

from nqueens.base.arguments import choice, integer, real, seed_of
from nqueens.base.limits import MOST_GENETIC_SIDE, MOST_POPULATION_QUEENS
from nqueens.errors import InputError
from nqueens.search.attacks import Attacks, random_board, starting_board
from nqueens.search.core import Search, algorithm
from nqueens.search.step import Event

Board = list[int]

#: A tournament picks the fittest of so many random boards.
TOURNAMENT = 3


def fitness(board: Board) -> int:
    """The pairs of queens that do not attack each other."""
    n = len(board)
    return n * (n - 1) // 2 - Attacks(n, board).pairs


def rank(boards: list[Board]) -> tuple[list[Board], list[int]]:
    """The boards from the fittest down, and their fitnesses."""
    scores = [fitness(board) for board in boards]
    order = sorted(range(len(boards)), key=lambda place: -scores[place])
    return [boards[place] for place in order], [scores[place] for place in order]


def select(ranked: list[Board], scores: list[int], rule: str, rng: random.Random) -> Board:
    """A parent: the fittest of a few, or one drawn in proportion to fitness."""
    if rule == "tournament":
        return ranked[min(rng.randrange(len(ranked)) for _ in range(TOURNAMENT))]
    return rng.choices(ranked, weights=scores if any(scores) else None)[0]


def first_population(n: int, size: int, start: Any, rng: random.Random) -> list[Board]:
    """The caller's board or boards, and random ones to make up the number."""
    given = [] if start is None else list(islice(start, max(n, size) + 1))
    if given and not isinstance(given[0], Iterable):
        given = [given]
    if len(given) > size:
        raise InputError(f"start has more boards than the population, which is {size}")
    boards = [starting_board(n, board, rng) for board in given]
    return boards + [random_board(n, rng) for _ in range(size - len(boards))]


@algorithm(MOST_GENETIC_SIDE, default_limit=lambda n: min(2000, 100_000 // n))
def genetic(
    n: int,
    *,
    seed: int | None = None,
    start: Sequence[int] | Sequence[Sequence[int]] | None = None,
    population: int = 100,
    selection: Literal["tournament", "roulette"] = "tournament",
    crossover: float = 0.9,
    mutation: float = 0.9,
    elitism: int = 2,
    max_steps: int | None = None,
) -> Search:
    """Breed boards for fitness, n(n - 1)/2 - h. A step is one "generation", and shows its best.

    Args:
        seed: For the random choices.
        start: A board, or several, to put in the first population.
        population: How many boards each generation has.
        selection: How a parent is chosen: the best of three, or in proportion to fitness.
        crossover: The chance that a child has the top of one parent and the bottom of another.
        mutation: The chance that one of a child's queens then moves to a random column.
        elitism: How many of the best boards pass on unchanged.
        max_steps: Stop after so many steps. The default allows some seconds of work.

    >>> genetic(8, seed=1).stats
    {'fitness': 28, 'h': 0}
    """
    rng = random.Random(seed_of(seed))
    size = integer("population", population, least=1, most=MOST_POPULATION_QUEENS // max(n, 1))
    elitism = integer("elitism", elitism, most=size)
    crossover = real("crossover", crossover, most=1)
    mutation = real("mutation", mutation, most=1)
    choice("selection", selection, ("tournament", "roulette"))

    perfect = n * (n - 1) // 2
    boards = first_population(n, size, start, rng)
    action = "start"
    while True:
        ranked, scores = rank(boards)
        yield Event(action, ranked[0], stats={"fitness": scores[0], "h": perfect - scores[0]})
        if scores[0] == perfect:
            return "solved"
        boards = ranked[:elitism]
        action = "generation"
        while len(boards) < size:
            child = list(select(ranked, scores, selection, rng))
            if rng.random() < crossover:
                cut = rng.randrange(1, n)
                child[cut:] = select(ranked, scores, selection, rng)[cut:]
            if rng.random() < mutation:
                child[rng.randrange(n)] = rng.randrange(n)
            boards.append(child)
