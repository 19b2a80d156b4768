"""The store: revisions, rights, quotas, deleting, and saves that are cut short or made at once."""

import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from simcore import Corpus, SimcoreError
from simcore.embedding import disk_cache
from simcore.projects import database, deleting, folders, quotas, store
from simcore.projects.launched import open_source
from simcore.projects.project import OWNER, ProjectChanged, ProjectGone, Visitor
from simcore.projects.store import Contents
from tests.serving import ROOT

ANN, BEN = Visitor("ann"), Visitor("ben")


def holding(*texts, **more):
    return Contents(Corpus.from_texts(texts), **more)


def uploaded(data, key="first"):
    return holding("text", imports={key: {"split": "none"}}, originals={key: [("a.txt", data)]})


def made(*texts, by=OWNER):
    return store.create(holding(*texts), "Essays", by, {})


def texts_of(project):
    return store.read_corpus(store.find(project.token)).texts


def all_bytes(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_undo_goes_back_a_step_at_a_time_under_new_revisions():
    first = store.create(uploaded(b"one"), "Essays", OWNER, {})
    second = store.commit(first, uploaded(b"two", "second"), "Replaced a.txt", OWNER)
    third = store.commit(second, holding("other"), "Corrected it", OWNER)
    assert (third.undoable, texts_of(third)) == ("Corrected it", ["other"])

    undone = store.undo(store.undo(third, OWNER), OWNER)
    assert undone == store.find(first.token)
    assert (undone.undoable, texts_of(undone), undone.latest.imports) == (None, ["text"], first.latest.imports)
    assert store.read_originals(undone, "first") == [("a.txt", b"one")]
    assert len({project.revision for project in (first, second, third, undone)}) == 4
    with pytest.raises(SimcoreError, match="nothing to undo"):
        store.undo(undone, OWNER)


def test_what_undo_cannot_reach_leaves_the_disk(home, monkeypatch):
    monkeypatch.setattr(store, "UNDO_STEPS", 2)
    project = store.create(uploaded(b"a confession"), "Essays", OWNER, {})
    for number in range(3):
        assert b"a confession" in all_bytes(home)
        project = store.commit(project, holding(str(number)), "Changed", OWNER)
    assert b"a confession" not in all_bytes(home)


def test_a_stale_change_is_refused_but_a_name_or_settings_make_none_stale():
    read = made("one")
    store.keep_settings(store.rename(read, "  Week\n1 ", OWNER), {"view": {"n": "5"}}, OWNER)
    changed = store.commit(read, holding("two"), "Changed", OWNER)
    assert (changed.name, changed.settings) == ("Week 1", {"view": {"n": "5"}})
    with pytest.raises(ProjectChanged):
        store.commit(read, holding("three"), "Changed", OWNER)
    with pytest.raises(ProjectChanged):
        store.undo(read, OWNER)
    assert texts_of(read) == ["two"]


ADDER = """
import sys
from simcore import Corpus
from simcore.projects import store
from simcore.projects.project import OWNER, ProjectChanged

def add(token, text):
    while True:
        project = store.find(token)
        try:
            texts = [*store.read_corpus(project).texts, text]
            return store.commit(project, store.Contents(Corpus.from_texts(texts)), "Added", OWNER)
        except ProjectChanged:
            pass

if __name__ == "__main__":
    print("ready", flush=True)
    for number in range(15):
        add(sys.argv[1], f"app {number}")
"""


def test_two_tabs_and_another_app_lose_no_edit():
    project = made("first")
    adder = {"__name__": "adder"}
    exec(ADDER, adder)
    with subprocess.Popen([sys.executable, "-c", ADDER, project.token], cwd=ROOT, stdout=subprocess.PIPE) as app:
        app.stdout.readline()
        with ThreadPoolExecutor(2) as tabs:
            list(tabs.map(adder["add"], [project.token] * 15, [f"tab {number}" for number in range(15)]))
    wanted = ["first", *(f"{who} {number}" for who in ("app", "tab") for number in range(15))]
    assert sorted(texts_of(project)) == sorted(wanted)


# Stops in the middle of a save, with more written than SQLite holds in memory.
HALF_WAY = """
import sys, time
from simcore import Corpus
from simcore.projects import store
from simcore.projects.project import OWNER

def files():
    yield "a.txt", b"half-saved" * 1_000_000
    print("half way", flush=True)
    time.sleep(600)

contents = store.Contents(Corpus.from_texts(["new"]), {"key": {}}, {"key": files()})
if sys.argv[1] == "create":
    store.create(contents, "New", OWNER, {})
store.commit(store.find(sys.argv[2]), contents, "Changed", OWNER)
"""


@pytest.mark.parametrize("save", ["create", "commit"])
def test_a_kill_during_a_save_leaves_all_as_it_was(home, save):
    project = made("old")
    command = [sys.executable, "-c", HALF_WAY, save, project.token]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as app:
        app.stdout.readline()
        app.kill()
    assert b"half-saved" in all_bytes(home)

    assert store.projects_of(OWNER) == [project]
    assert texts_of(project) == ["old"]
    assert b"half-saved" not in all_bytes(home)
    made("another")
    assert len(list((home / "projects").iterdir())) == 2


def test_a_full_disk_refuses_and_keeps_what_is_there(home, monkeypatch):
    project = made("old")
    connect = sqlite3.connect

    def on_a_small_disk(*arguments, **keywords):
        connection = connect(*arguments, **keywords)
        connection.execute("pragma max_page_count = 50")
        return connection

    monkeypatch.setattr(sqlite3, "connect", on_a_small_disk)
    with pytest.raises(SimcoreError, match="The disk is full"):
        store.commit(project, uploaded(bytes(10**6)), "Added", OWNER)
    with pytest.raises(SimcoreError, match="The disk is full"):
        store.create(uploaded(bytes(10**6)), "Large", OWNER, {})
    assert store.projects_of(OWNER) == [project]
    assert len(list((home / "projects").iterdir())) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's folder private by its own lists")
def test_only_the_user_can_read_it(home):
    made("mine")
    made("hers", by=ANN)
    assert {path.stat().st_mode & 0o077 for path in [home, *home.rglob("*")]} == {0}


@pytest.mark.parametrize("maker", [OWNER, ANN])
def test_a_token_gives_no_right_to_change(maker):
    project = store.commit(made("one", by=maker), holding("two"), "Changed", maker)
    attempts = [
        lambda: store.commit(project, holding("three"), "Changed", BEN),
        lambda: store.undo(project, BEN),
        lambda: store.rename(project, "Ben’s", BEN),
        lambda: store.keep_settings(project, {"view": {}}, BEN),
        lambda: deleting.delete(project, BEN),
        lambda: deleting.clear_visitors(BEN),
    ]
    for attempt in attempts:
        with pytest.raises(SimcoreError, match="Only the person who"):
            attempt()
    assert store.projects_of(maker) == [project]
    assert store.projects_of(BEN) == []


def test_a_token_is_not_a_path():
    project = made("one")
    for token in (f"../projects/{project.token}", "*", "", "\0"):
        with pytest.raises(ProjectGone):
            store.find(token)


def test_quotas_refuse_visitors_until_the_owner_clears_them(monkeypatch):
    monkeypatch.setattr(quotas, "EACH_VISITOR", quotas.Amount(2, 300_000))
    monkeypatch.setattr(quotas, "ALL_VISITORS", quotas.Amount(3, 10**6))
    own = store.create(uploaded(bytes(2 * 10**6)), "Large", OWNER, {})
    kept = [made("one", by=ANN), made("two", by=ANN)]
    attempts = [
        lambda: made("three", by=ANN),
        lambda: store.commit(kept[0], uploaded(bytes(280_000)), "Added", ANN),
        lambda: store.keep_settings(kept[0], {"view": {"n": "9" * 300_000}}, ANN),
    ]
    for attempt in attempts:
        with pytest.raises(SimcoreError, match="A visitor can keep 2 projects"):
            attempt()
    made("four", by=BEN)
    with pytest.raises(SimcoreError, match="no room left"):
        made("five", by=BEN)
    assert [store.find(project.token) for project in kept] == kept

    deleting.clear_visitors(OWNER)
    assert quotas.used_by_visitors() == (0, 0)
    assert store.projects_of(OWNER) == [own]


def test_deleting_takes_the_history_the_originals_and_the_embeddings_that_no_other_project_needs(home):
    other = made("shared")
    project = store.commit(made("removed earlier", "shared"), uploaded(b"a confession"), "Replaced", OWNER)
    texts = ["removed earlier", "shared", "text"]
    disk_cache.keep(b"model", dict.fromkeys(texts, b"numbers"))

    deleting.delete(project, OWNER)
    assert list(disk_cache.recall(b"model", texts)) == ["shared"]
    assert [path.stem for path in (home / "projects").iterdir()] == [other.token]
    assert b"a confession" not in all_bytes(home)
    with pytest.raises(ProjectGone):
        store.commit(project, holding("late"), "Changed", OWNER)


def test_embeddings_go_with_texts_that_undo_takes_away_or_can_no_longer_reach(monkeypatch):
    monkeypatch.setattr(store, "UNDO_STEPS", 1)
    texts = ["stays", "removed", "undone"]
    disk_cache.keep(b"model", dict.fromkeys(texts, b"numbers"))
    project = store.commit(made("stays", "removed"), holding("stays"), "Removed", OWNER)
    assert list(disk_cache.recall(b"model", texts)) == texts

    project = store.commit(project, holding("stays", "undone"), "Added", OWNER)
    assert list(disk_cache.recall(b"model", texts)) == ["stays", "undone"]
    store.undo(project, OWNER)
    assert list(disk_cache.recall(b"model", texts)) == ["stays"]


def test_a_damaged_or_newer_project_hides_no_other():
    damaged, newer, sound = made("one"), made("two"), made("three")
    folders.path_of(damaged.token).write_bytes(b"scribbled over" * 100)
    with database.writing(folders.path_of(newer.token)) as stored:
        stored._run("pragma user_version = 2")
    assert store.projects_of(OWNER) == [sound]
    assert {path.stem for path in folders.unreadable_files()} == {damaged.token, newer.token}
    with pytest.raises(SimcoreError, match="newer simcore"):
        store.find(newer.token)


def test_starting_again_on_a_source_makes_no_copy_and_loses_no_edit():
    def start(*texts):
        return open_source(holding(*texts), "essays", ["/essays", {}])

    with ThreadPoolExecutor(2) as apps:
        first, second = apps.map(start, ["one", "one"])
    assert first == second

    grown = start("one", "two").project
    assert (grown.token, texts_of(grown)) == (first.project.token, ["one", "two"])

    edited = store.commit(grown, holding("one, corrected", "two"), "Corrected", OWNER)
    again = start("one", "two")
    assert again.project == edited and "with the edits" in again.remark

    fresh = start("one", "two", "three")
    assert "The edits are in “essays (edited)”" in fresh.remark
    assert (texts_of(edited), texts_of(fresh.project)) == (["one, corrected", "two"], ["one", "two", "three"])
    assert start("one", "two", "three").project == fresh.project
    assert len(store.projects_of(OWNER)) == 2
