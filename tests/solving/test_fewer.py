import pytest

import oracle
from nqueens import count, solve


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("n", range(1, 13))
def test_the_most_queens_that_fit(n, torus):
    most = max(k for k in range(n + 1) if solve(n, torus=torus, queens=k) is not None)
    board = solve(n, torus=torus, queens=most)
    assert ((board >= 0).sum(), oracle.conflicts(board, torus)) == (most, 0)
    assert count(n, torus=torus, queens=most + 1) == 0


def test_a_search_for_fewer_queens_obeys_its_timeout():
    with pytest.raises(TimeoutError):
        solve(126, torus=True, queens=124, timeout=0.05)
