"""The app's server, without a browser."""

import json
import threading
import urllib.error
import urllib.parse
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simcore import selection
from simcore.ui import cache
from tests.pages import alerts, run_page, view_of
from tests.serving import SIMCORE, serving

NAMES = (
    "corpus preset measure scope tf idf words language stop_words ignore merge mix n min a b only is across within "
    "order order_by order_n near stop group label distinct word page min_words k colour show lesson "
    "side stops row column span rowStep columnStep among model vectors zoom listed"
).split()
VALUES = ["", "0", "1", "-1", "3", "0.5", "nan", "inf", "9" * 5000, "٣", "all", "group", "Cupid", "cluster", "network"]
VALUES += ["groups", "stem", "zh", "a=b", "=", "<b>", "\0", "%", "../app.py", "sklearn"]
nonsense = st.dictionaries(st.sampled_from(NAMES), st.sampled_from(VALUES), min_size=1, max_size=3)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving([*SIMCORE, "app"], cwd=tmp_path_factory.mktemp("elsewhere")) as started:
        yield started


def get(url, **headers):
    try:
        with urllib.request.urlopen(urllib.request.Request(url, headers=headers)) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, error.read()


def test_only_this_machine_can_reach_it_and_only_by_its_own_name(server):
    address, process = server
    assert get(f"{address}/_simcore/pair")[0] == 200
    assert get(f"{address}/_simcore/pair", Host="rebound.invalid")[0] == 400
    assert {each.laddr.ip for each in psutil.Process(process.pid).net_connections()} == {"127.0.0.1"}


@settings(max_examples=400)
@given(st.sampled_from(["frames", "cell", "pair", "ranks"]), nonsense)
def test_routes_answer_nonsense_with_a_message(server, question, params):
    status, body = get(f"{server[0]}/_simcore/{question}?{urllib.parse.urlencode({'stops': 20} | params)}")
    assert status == 200 or (status == 400 and json.loads(body)["error"])


@settings(max_examples=100)
@given(st.sampled_from(["heatmap", "compare", "document", "structure", "learn"]), nonsense)
def test_pages_answer_nonsense_with_their_contents_or_a_message(page, params):
    app = run_page(page, params)
    assert not app.exception
    has_controls = app.button_group or app.text_area
    assert has_controls or alerts(app)


@pytest.mark.parametrize(
    ("page", "params", "message"),
    [
        ("heatmap", {"n": "many"}, "In the link, n cannot be 'many'. It takes a whole number from 1."),
        ("heatmap", {"min": "2"}, "In the link, min cannot be '2'. It takes a number from 0 to 1."),
        ("heatmap", {"order": "up"}, "In the link, order cannot be 'up'. Choose from sequence, cluster."),
        ("compare", {"a": "155"}, "There is no sonnet '155'. The ids run from '1' to '154'."),
        ("document", {"corpus": "gone"}, "This server no longer has the corpus that the link names."),
        ("structure", {"only": "group", "is": "Rival"}, "No sonnet has 'Rival' as its group."),
        ("learn", {"lesson": "x"}, "In the link, lesson cannot be 'x'."),
    ],
)
def test_a_page_names_what_is_wrong_with_its_link(page, params, message):
    [alert] = alerts(run_page(page, params))
    assert alert.startswith(message)


def test_the_cache_is_bounded_in_bytes():
    made = []
    for number in [*range(20), 19, 0]:
        cache.remember(("test", number), lambda n=number: made.append(n) or np.empty(cache.BUDGET // 10, np.uint8))
    assert made == [*range(20), 0]


def test_one_visitor_s_long_work_does_not_hold_up_another(monkeypatch):
    started, finish, real = threading.Event(), threading.Event(), selection.survey
    monkeypatch.setattr(selection, "survey", lambda *given: (started.set(), finish.wait(60), real(*given))[-1])
    with ThreadPoolExecutor(2) as pool:
        pool.submit(lambda: view_of(ignore="slow").pair)
        assert started.wait(30)
        other = pool.submit(lambda: view_of(a=1, b=2).explanation().score)
        try:
            assert other.result(20) > 0
        finally:
            finish.set()
