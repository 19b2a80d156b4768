import pytest
from hypothesis import settings

import simcore
from simcore.results import comparison
from tests import needs

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Skip a test that asks for the model on a machine without its libraries."""
    try:
        return (yield)
    except simcore.SimcoreError as error:
        if isinstance(error.__cause__, ModuleNotFoundError):
            needs.model()
        raise


pytest_runtest_setup = pytest_runtest_call


@pytest.fixture(scope="session", autouse=True)
def shared_home(tmp_path_factory):
    """Keeps the servers that outlast a test out of the real data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIMCORE_HOME", str(tmp_path_factory.mktemp("shared-home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory):
    """The data folder of one test, and of the programs that it starts."""
    folder = tmp_path_factory.mktemp("home") / "simcore"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIMCORE_HOME", str(folder))
        yield folder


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
    if request.param == "numba":
        needs.numba()
    with pytest.MonkeyPatch.context() as patch:
        least_work = 0 if request.param == "numba" else float("inf")
        patch.setattr(comparison, "_worth_compiling", lambda *_: least_work)
        yield
