"""A project that the first release with projects kept, and its download. Never write these files again."""

import shutil
from pathlib import Path

import simcore
from simcore import Corpus, editing
from simcore.editing.rereading import reread
from simcore.loading import Upload
from simcore.projects import store
from simcore.projects.project import OWNER
from tests.pages import view_of

HERE = Path(__file__).parent
TOKEN = "9b18453f06ac1750f88ca8d7e16622b7"
OPTIONS = {"preset": "reuse", "spelling": "early-modern", "template": ["Describe the spring."], "skip_quotes": True}


def test_a_download_still_knows_its_settings_files_and_former_ids():
    corpus = simcore.load(HERE / "format-1-edited.simcore")
    assert corpus.settings["options"] == OPTIONS
    assert editing.current_id(corpus, "Bob") == "Robert"

    resubmitted = simcore.load(Upload("bob.md", b"Rye again."))
    assert [clash.old for clash in editing.clashes(corpus, resubmitted)] == [("Robert",)]
    grown = editing.add(corpus, Corpus.from_texts({"Di": "Thaw."}))
    assert list(grown.column("source")) == ["original", "original", "week 2", "added"]


def test_a_project_in_the_data_folder_can_still_be_opened_read_again_and_undone(home):
    (home / "projects").mkdir(parents=True)
    shutil.copy(HERE / "layout-1.sqlite", home / "projects" / f"{TOKEN}.sqlite")
    [project] = store.projects_of(OWNER)
    view = view_of(corpus=TOKEN)
    assert (project.name, view.request.options.keywords(), view.request.top_n) == ("Spring essays", OPTIONS, 5)
    assert view.selection.grid.shape == (1, 3)

    files = [Upload(*file) for file in store.read_originals(project, "first")]
    before = simcore.load(files, **project.latest.imports["first"])
    cut = reread(view.whole_corpus, "first", before, simcore.load(files, split="paragraphs")).corpus
    assert cut.texts[:2] == ["The ice goes out.", "The river rises."]

    assert store.read_corpus(store.undo(project, OWNER)).ids == ["Ann", "Bob"]
