import pytest

from simcore.alignment.kernels import COMPILER
from tests import needs


@pytest.fixture(params=["plain", "numba"], scope="module")
def kernels(request):
    """Every kernel runs as plain Python, or every one is compiled."""
    most_plain_work = float("inf")
    if request.param == "numba":
        needs.numba()
        most_plain_work = -1
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(COMPILER, "most_plain_work", most_plain_work)
        yield
