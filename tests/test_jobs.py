"""Visits share a job and its progress, heavy jobs take turns, and work stops when nobody waits for it."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from simcore.runtime import jobs, progress


class Left(BaseException):
    pass


class Caller:
    """A visit in a thread of its own. Its job reports until it is told to finish."""

    def __init__(self, pool, key, inner_key=None):
        self.heard = []
        self.steps = 0
        self.has_left = False
        self.may_finish = threading.Event()
        self.future = pool.submit(self._visit, key, inner_key)

    def _visit(self, key, inner_key):
        with jobs.visiting(self._show):
            return jobs.once(key, lambda: self._work(inner_key))

    def _show(self, task, done):
        if self.has_left:
            raise Left
        self.heard.append((task, done))

    def _work(self, inner_key):
        while not self.may_finish.wait(0.005):
            progress.report("Aligning", 2, 5)
            self.steps += 1
        if inner_key:
            return jobs.once(inner_key, lambda: self)
        return self

    def hears(self, words):
        return until(lambda: any(words in task for task, _ in self.heard[-1:]))

    def works(self):
        steps = self.steps
        return until(lambda: self.steps > steps + 3)

    def result(self):
        self.may_finish.set()
        return self.future.result(20)


def until(holds):
    deadline = time.monotonic() + 20
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.005)
    return holds()


@pytest.fixture
def call(monkeypatch):
    monkeypatch.setattr(jobs, "HEAVY_SECONDS", -1)
    monkeypatch.setattr(jobs, "GRACE_SECONDS", 0)
    monkeypatch.setattr(jobs, "_POLL_SECONDS", 0.005)
    callers = []
    with ThreadPoolExecutor(4) as pool:

        def start(*keys):
            callers.append(Caller(pool, *keys))
            return callers[-1]

        yield start
        for caller in callers:
            caller.has_left = True
            caller.may_finish.set()


def test_a_second_visitor_has_the_same_bar_and_the_same_result(call):
    first = call("job")
    assert first.works()
    second = call("job")
    assert second.hears("Aligning") and second.heard[-1] == ("Aligning", 0.4)
    assert first.result() is second.result() is first
    assert first.heard[-1][1] == second.heard[-1][1] == 1


def test_a_job_goes_on_until_its_last_visitor_has_left(call):
    first = call("job")
    assert first.works()
    second = call("job")
    assert second.hears("Aligning")
    first.has_left = True
    assert first.works()
    second.has_left = True
    for caller in (second, first):
        with pytest.raises(Left):
            caller.future.result(20)
    assert call("job").works()


def test_a_visitor_who_reloads_finds_the_job_still_running(call, monkeypatch):
    monkeypatch.setattr(jobs, "GRACE_SECONDS", 600)
    first = call("job")
    assert first.works()
    first.has_left = True
    assert first.works()
    again = call("job")
    assert again.hears("Aligning")
    with pytest.raises(Left):
        first.result()
    assert again.result() is first


def test_heavy_jobs_take_turns_in_order_and_say_so(call):
    first = call("first")
    assert first.works()
    second = call("second")
    assert second.hears("ahead of this one: 1")
    third = call("third")
    assert third.hears("ahead of this one: 2")
    assert call("third").hears("ahead of this one: 2")
    first.result()
    assert second.works() and third.hears("ahead of this one: 1") and third.steps == 0


def test_a_light_job_does_not_queue(call, monkeypatch):
    assert call("heavy").works()
    monkeypatch.setattr(jobs, "HEAVY_SECONDS", 600)
    assert call("light").works()


def test_a_second_job_runs_beside_a_long_one_but_no_third(call, monkeypatch):
    monkeypatch.setattr(jobs, "LONG_TURN_SECONDS", -1)
    assert call("first").works() and call("second").works()
    assert call("third").hears("ahead of this one: 2")


def test_a_job_that_needs_one_behind_it_lets_that_one_pass(call):
    first = call("outer", "inner")
    assert first.works()
    second = call("inner")
    assert second.hears("ahead of this one: 1")
    first.may_finish.set()
    assert second.works()
    assert second.result() is first.result() is second
