"""What a notebook and an editor see."""

import pytest

from support import python


@pytest.mark.slow
def test_figures_show_without_pyplot():
    code = """if True:
        import nqueens, sys
        figure = nqueens.plot.heat_map(nqueens.square_counts(6))
        print(figure._repr_png_()[1:4], "matplotlib.pyplot" in sys.modules, "plot" in dir(nqueens))
    """
    assert python(code).communicate()[0] == "b'PNG' False True\n"


def test_the_package_works_without_matplotlib():
    code = """if True:
        import sys; sys.modules["matplotlib"] = None
        import inspect, nqueens; from nqueens import *
        print("plot" in dict(inspect.getmembers(nqueens)))
        nqueens.plot
    """
    out, err = python(code).communicate()
    assert out == "False\n"
    assert "install nqueens-engine[plot]" in err
