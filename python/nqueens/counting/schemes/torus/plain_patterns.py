"""Count the torus's patterns from their definitions, for audits. It uses no kernel's code."""

import itertools
from fractions import Fraction
from functools import cache

import numpy as np

from nqcore.base import Signal
from nqcore.torus import PlainCover
from nqueens.boards.squares import Integers, all_squares, as_squares, index_of, turned, unattacked
from nqueens.counting.schemes.torus.plain_tree import PlainTree, Root, images, linear_maps
from nqueens.runner.scheme import Subtotal

#: The squares of a pattern besides the origin.
Pattern = tuple[int, ...]


class _PlainWeighing(PlainTree):
    """A pattern's solutions are those that hold it, and no image of an earlier pattern."""

    def __init__(self, n: int, turns: int, largest_first: bool) -> None:
        super().__init__(n, 1, [1])
        self.turns, self.linear = turns, linear_maps(n)
        self.steps, self.orbit_of, self.orbits = _triple_orbits(n, largest_first)
        self.patterns: list[Pattern] = [triple for _, triple in self.orbits]
        self._search: tuple[int, PlainCover] | None = None

    def root(self, number: int) -> Root:
        return Root(1, np.arange(self.n**2), [0, *self.patterns[number]], self.whole_board)

    def copies(self, pattern: Pattern, queens: list[int]) -> int:
        """How many of the group's maps take a pattern into some queens."""
        at_step = np.zeros((self.n**2, len(queens)), bool)
        at_step[self.steps[np.ix_(queens, queens)], np.arange(len(queens))[:, None]] = True
        return int(at_step[images(self.linear, pattern, self.n)].all(axis=1).sum())

    def complete(self, number: int, root: Root, squares: list[int], signal: Signal) -> Subtotal:
        if self._search is None or self._search[0] != number:
            self._search = (
                number,
                self.search_without(self.patterns[:number], self.patterns[number]),
            )
        boards: list[list[int]] = []
        self._search[1].count(squares, signal, boards)
        return sum(
            Fraction(6 * len(self.linear) * self.stabiliser(board), copies)
            for board in boards
            if not signal.stopped and (copies := self.copies(self.patterns[number], board))
        )

    def search_without(self, earlier: list[Pattern], pattern: Pattern) -> PlainCover:
        area, orbit = self.n**2, self.orbit_of[pattern[:2]]
        second, third = np.nonzero((self.orbit_of >= 0) & (self.orbit_of < orbit))
        keys, bans = [second * area + second], [third]
        for other in earlier:
            if other[:2] == pattern[:2]:
                four = images(self.linear, (0, *other), self.n).T
                for queen, a, b, banned in itertools.permutations(four):
                    keys.append(self.steps[queen, a] * area + self.steps[queen, b])
                    bans.append(self.steps[queen, banned])
        key, ban = np.concatenate(keys), np.concatenate(bans).astype(np.int32)
        starts = np.append(0, np.bincount(key, minlength=area**2).cumsum()).astype(np.int32)
        wanted = self.whole_board.astype(np.int32)
        return PlainCover(self.n, self.lines, wanted, starts, ban[key.argsort()])

    def stabiliser(self, queens: list[int]) -> int:
        if not self.turns:
            return 1
        board = all_squares(self.n)[sorted(queens)]
        at_origin = (board - board[0]) % self.n
        moved = (turned(at_origin, self.n, True)[: self.turns, None] + board[:, None]) % self.n
        return int((board[moved[..., 0], 1] == moved[..., 1]).all(axis=-1).sum())


class PlainPatterns(_PlainWeighing):
    def __init__(self, n: int, units: int, turns: int) -> None:
        super().__init__(n, turns, largest_first=False)
        patterns: list[Pattern] = []
        weights, earlier, full = [], 0, 6 * len(self.linear)
        for number, (size, triple) in enumerate(self.orbits):
            group = [triple] if n < 23 or earlier >= 4 * full else self.with_fourths(number)
            shares = [(len(group) - i) * (2 * len(group) - i) for i in range(len(group))]
            whole = (full**3 << 60) // (full + earlier) ** 3
            weights += [whole * share // sum(shares) for share in shares]
            patterns, earlier = patterns + group, earlier + size
        PlainTree.__init__(self, n, units, weights)
        self.patterns = patterns

    def with_fourths(self, orbit: int) -> list[Pattern]:
        """Each square of the triple's shortest line, unless that makes an earlier pattern."""
        group: list[Pattern] = []
        triple, earlier = self.patterns[orbit], self.patterns[:orbit]
        for fourth, _ in self.moves(self.root(orbit)):
            if not any(self.copies(other, [0, *triple, fourth]) for other in earlier + group):
                group.append((*triple, fourth))
        return group


class PlainOrbits(_PlainWeighing):
    def __init__(self, n: int, depth: int, turns: int) -> None:
        super().__init__(n, turns, largest_first=True)
        self.depth = depth

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        n, (prefix, orbit) = self.n, divmod(unit, len(self.orbits))
        board = self.root(orbit)
        open_rows = sorted(set(range(n)) - {square // n for square in board.queens})
        for place, row in enumerate(open_rows[: self.depth]):
            square = row * n + prefix // n**place % n
            steps = self.steps[square, board.queens]
            if min(self.orbit_of[pair] for pair in itertools.combinations(steps, 2)) < orbit:
                return 0
            board.queens.append(square)
        return self.complete(
            orbit, board, board.queens + self.free_squares(board)[0].tolist(), signal
        )


@cache
def _triple_orbits(
    n: int, largest_first: bool
) -> tuple[Integers, Integers, list[tuple[int, Pattern]]]:
    """The step from each square to each; the orbit that each two make with the origin, or -1 if
    they attack; and each orbit's number of such pairs, with the first."""
    squares, linear = all_squares(n), linear_maps(n)
    safe = unattacked(squares, as_squares([0, 0]), n, torus=True)
    steps = index_of((squares[None] - squares[:, None]) % n, n)
    unseen = safe[:, None] & safe[None] & safe[steps]
    members = []
    while unseen.flat[first := int(unseen.argmax())]:
        corners = images(linear, [0, *divmod(first, n * n)], n)
        a, b, c = corners[:, list(itertools.permutations(range(3)))].reshape(-1, 3).T
        members.append(np.unique(steps[a, b] * n * n + steps[a, c]))
        unseen.flat[members[-1]] = False
    members.sort(key=len, reverse=largest_first)
    orbit_of = np.full(steps.shape, -1, np.int64)
    for number, indices in enumerate(members):
        orbit_of.flat[indices] = number
    return steps, orbit_of, [(len(pairs), divmod(int(pairs[0]), n * n)) for pairs in members]
