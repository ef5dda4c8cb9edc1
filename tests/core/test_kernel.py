import pytest

from nqcore.base import Signal, Total
from nqcore.join import JoinKernel


def test_totals_are_exact_past_64_bits():
    amounts = [2**64 - 1, 2**63, 5, 2**64 - 1, 2**63]
    total = Total()
    for amount in amounts:
        total.add(amount)
    assert total.value == sum(amounts) > 2**65


def test_a_stopped_kernel_reports_no_work():
    signal = Signal()
    signal.stop()
    assert JoinKernel(12, "portable", 1 << 16, 1 << 16).run(5, 400, signal) == (5, 0)


def test_memory_that_cannot_be_had_is_an_error():
    with pytest.raises(MemoryError):
        JoinKernel(12, "portable", 1 << 16, 1 << 60)
