import pytest
from hypothesis import settings

import simcore
from simcore.results import comparison

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def sonnets():
    return simcore.sonnets()


@pytest.fixture(scope="session")
def standard(sonnets):
    return simcore.analyze(sonnets)


@pytest.fixture(scope="session")
def article(sonnets):
    return simcore.analyze(sonnets, "article")


@pytest.fixture(params=["scipy", "numba"], scope="module")
def engine(request):
    """Every job goes to SciPy, or every job to the compiled loops."""
    with pytest.MonkeyPatch.context() as patch:
        least_work = 0 if request.param == "numba" else float("inf")
        patch.setattr(comparison, "_worth_compiling", lambda *_: least_work)
        yield
