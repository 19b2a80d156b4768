"""Projects in the app, without a browser: links, last settings, copies, and what a visitor is shown."""

import gc
import weakref

import pytest

import simcore
from simcore import Corpus, SimcoreError, editing
from simcore.calls import Call
from simcore.cli import main
from simcore.corpus import Trace
from simcore.options import OPTION_NAMES, Options
from simcore.projects import file, store
from simcore.projects.project import OWNER, ProjectChanged, Visitor
from simcore.projects.store import Contents
from simcore.render.methods import methods
from simcore.render.script import command_line, python_script
from simcore.results.sets import Sets, Side
from simcore.ui import cache, privacy, server, template_store
from simcore.ui.editing.links import mended
from simcore.ui.launch import Launch, Opening
from simcore.ui.link_format import option_params
from simcore.ui.link_settings import settings_in
from simcore.ui.projects import listing, saving
from simcore.ui.set_params import set_params
from tests.pages import alerts, run_page, view_of

ANN = Visitor("ann")
THEMES = {"options": {"preset": "themes", "ignore": ["red"]}, "view": {"n": "2"}}


def contents(*texts):
    return Contents(Corpus.from_texts(texts))


@pytest.fixture
def project():
    return store.create(contents("red rose", "red wine", "white wine"), "Essays", OWNER, THEMES)


def test_a_short_link_opens_on_the_last_settings_and_a_whole_one_means_what_it_says(project):
    short = view_of(corpus=project.token, a=2)
    assert (short.request.options, short.request.top_n) == (Options.create("themes", ignore=["red"]), 2)

    run_page("compare", {"corpus": project.token, "preset": "sklearn", "a": "1", "b": "3", "min": "0.2"})
    assert store.find(project.token).settings == {"options": {"preset": "sklearn"}, "view": {"min": "0.2"}}
    assert view_of(corpus=project.token).request.options.preset == "sklearn"
    assert view_of(**short.params.texts).request == short.request


def test_a_link_that_fails_changes_no_settings(project):
    assert alerts(run_page("compare", {"corpus": project.token, "preset": "standard", "min_words": "many"}))
    assert store.find(project.token).settings == THEMES


@pytest.mark.parametrize("saved", [{"only": "kind", "is": "x"}, {"order": "spiral"}])
def test_a_project_opens_though_its_saved_view_cannot_be_drawn(project, saved):
    store.keep_settings(project, THEMES | {"view": saved}, OWNER)
    app = run_page("compare", {"corpus": project.token})
    assert not app.exception and not alerts(app)
    assert store.find(project.token).settings == THEMES | {"view": {}}


def test_an_edit_changes_the_results_under_the_same_link_but_not_within_one_run(project):
    before = view_of(corpus=project.token, preset="standard")
    assert len(before.whole_corpus) == 3
    saving.change(before, contents("same", "same"), "Replaced")

    assert len(before.but(n=5).selection.corpus) == 3
    assert view_of(corpus=project.token, preset="standard").explanation().score == pytest.approx(1)
    with pytest.raises(ProjectChanged):
        saving.change(before, contents("late", "late"), "Replaced")


@pytest.mark.parametrize("is_example", [True, False])
def test_a_reader_s_edit_goes_to_a_copy_on_the_same_settings(project, is_example):
    token = "sonnets" if is_example else project.token
    view = view_of(Launch(visitor=ANN), corpus=token)
    copy = saving.change(view, contents("mine", "mine too"), "Replaced")

    assert store.projects_of(ANN) == [copy]
    assert store.projects_of(OWNER) == [project]
    assert view_of(corpus=copy.token).request.options == view.request.options
    assert store.read_corpus(store.undo(copy, ANN)).texts == view.whole_corpus.texts


def test_a_download_has_the_settings_and_only_its_maker_gets_its_past():
    corpus = Corpus.from_texts(["one", "two"]).with_trace(Trace.FORMER_IDS, ["Ann Lee", ""])
    token = store.create(Contents(corpus), "Essays", OWNER, THEMES).token
    own, read = (file.from_bytes(listing.project_file(token, visitor)) for visitor in (OWNER, ANN))
    assert own.settings == read.settings == THEMES
    assert (own.traced(Trace.FORMER_IDS)[0], read.traced(Trace.FORMER_IDS)[0]) == ("Ann Lee", "")

    copy = saving.change(view_of(Launch(visitor=ANN), corpus=token), contents("mine"), "Replaced")
    assert store.read_corpus(store.undo(copy, ANN)).traced(Trace.FORMER_IDS)[0] == ""


def test_a_former_id_leads_only_its_maker_to_a_renamed_document():
    corpus = editing.rename(Corpus.from_texts({"Lee": "one", "Kim": "two"}), "Lee", "Student 1")
    token = store.create(Contents(corpus), "Essays", OWNER, {}).token
    for visitor, found in ((OWNER, "Student 1"), (ANN, "")):
        view, _ = mended(view_of(Launch(visitor=visitor), corpus=token, a="Lee"))
        assert view.params.text("a") == found


def test_the_options_of_a_launch_are_those_of_its_new_project(tmp_path, monkeypatch):
    monkeypatch.setattr("simcore.cli.launch.serve", lambda *_: None)
    (tmp_path / "essays.csv").write_text("text\nred rose\nred wine\n")
    assert main(["app", str(tmp_path / "essays.csv"), "--preset", "themes"]) == 0
    [project] = store.projects_of(OWNER)
    assert project.settings["options"] == {"preset": "themes"}


def test_a_visitor_is_shown_no_path(project, tmp_path):
    vectors = tmp_path / "private" / "words.txt"
    vectors.parent.mkdir()
    vectors.write_text("red 1 0\nrose 0 1\nwine 1 1\nwhite 2 1\n")
    store.commit(project, Contents(store.read_corpus(project), source_key="essays"), "Read", OWNER)
    opening = Opening(project.token, "/srv/private/essays", {"metadata": "/srv/private/marks.csv"})
    launch = Launch(options=Options.create(vectors=vectors), opening=opening)
    view = view_of(launch)

    def shown_to(visitor):
        request = privacy.shown_request(view.request, launch.for_visit(visitor))
        return python_script(request, Call("pairs")) + command_line(request, Call("pairs"))

    assert "/srv/private/essays" in shown_to(OWNER)
    assert "private" not in shown_to(ANN) + methods(view.selection.comparison, None)

    vectors.unlink()
    with pytest.raises(SimcoreError) as raised:
        simcore.analyze(view.whole_corpus, vectors=vectors)
    assert "private" in privacy.shown_error(raised.value, launch)
    assert "private" not in privacy.shown_error(raised.value, launch.for_visit(ANN))
    assert privacy.shown_error(SimcoreError("There is no 'a/b'."), launch.for_visit(ANN)) == "There is no 'a/b'."


def test_nothing_else_holds_a_project_s_texts_once_the_cache_is_emptied(project):
    view = view_of(corpus=project.token)
    view.explanation()
    corpus = weakref.ref(view.whole_corpus)
    del view
    gc.collect()
    assert corpus() is not None
    cache.forget_all()
    assert corpus() is None


def test_the_owner_s_reading_leaves_a_visitor_s_settings_alone():
    project = store.create(contents("red rose", "red wine"), "Hers", ANN, THEMES)
    run_page("compare", {"corpus": project.token, "preset": "sklearn"})
    assert store.find(project.token).settings == THEMES


def test_deleting_takes_every_template_that_the_project_alone_has_used(project, home):
    store.create(contents("one", "two"), "Other", OWNER, {"options": {"preset": "reuse", "template": ["shared"]}})
    for texts in (["an earlier prompt"], ["shared", "the prompt"]):
        run_page("compare", {"corpus": project.token, "preset": "reuse", "template": template_store.keep(texts)})
    assert file.from_bytes(listing.project_file(project.token, OWNER)).settings["options"]["template"] == texts

    app = run_page("corpus", {})
    app.button(f"Delete-{project.token}").click().run()
    app.button(f"confirm-{project.token}").click().run()
    assert not app.exception
    assert [path.read_text() for path in (home / "templates").iterdir()] == ["shared"]


OTHER_THAN_USUAL = [
    {"preset": "themes", "measure": "jaccard", "scope": "own", "tf": "binary", "idf": "none", "words": "exact"},
    {"tokenizer": "sklearn", "spelling": "early-modern", "language": "fr", "stop_words": True},
    {"ignore": ["red"], "merge": {"wine": "rose"}},
    {"preset": "meaning", "mix": 0.25},
    {"preset": "style", "features": "chars:3", "culling": 20, "pronouns": False, "punctuation": True, "sample": 100},
    {"preset": "reuse", "template": ["Discuss, in “50” words:\n\nred wine"], "skip_quotes": True},
]


@pytest.mark.parametrize("keywords", OTHER_THAN_USUAL)
def test_every_option_goes_from_a_link_through_a_file_to_another_computer(keywords, sonnets, monkeypatch, tmp_path):
    covered = {name for each in OTHER_THAN_USUAL for name in each}
    assert set(OPTION_NAMES) - covered == {"model", "vectors", "min_words"}  # The last is a link's n.

    options = Options.create(**keywords)
    of_pages = {"n": "7", "k": "3", "names": '{"love":"Courting"}', "by": "group"}
    view = view_of(**option_params(options), **of_pages)
    sent = file.to_bytes(sonnets, settings_in(view.params, view.request))

    monkeypatch.setenv("SIMCORE_HOME", str(tmp_path))
    received = saving.create(view, Contents(file.from_bytes(sent)), "Poems")
    reopened = view_of(corpus=received.token)
    assert reopened.request.options == options
    assert of_pages.items() <= reopened.params.texts.items()


def test_templates_in_a_visitor_s_file_count_against_that_visitor(monkeypatch):
    monkeypatch.setattr(template_store, "EACH_VISITOR_BYTES", 10)
    settings = {"options": {"preset": "reuse", "template": ["A prompt that no other test keeps."]}}
    brought = store.create(contents("red rose", "red wine"), "Brought", ANN, settings)
    before = template_store.digests()
    view_of(corpus=brought.token)
    assert template_store.digests() == before


def test_the_links_in_a_route_s_answer_name_no_revision(project):
    view = view_of(corpus=project.token, revision=project.revision)
    answer = server._respond("ranks", view).body.decode()
    assert project.token in answer
    assert project.revision not in answer


def test_a_link_to_other_sets_closes_the_whole_pair():
    view = view_of(a="46", b="47")
    sets = set_params(Sets(Side.of(view.whole_corpus, "group", ["Cupid"])))
    assert view.changed({**sets, "a": None}).pair == ("153", "154")
