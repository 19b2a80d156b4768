"""Projects in real browsers: across a restart, in two tabs, and between an owner and visitors."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

import simcore
from simcore.projects import file, store
from simcore.projects.project import OWNER
from tests.browser.visitor import Visitor
from tests.serving import SIMCORE, free_port, serving

POEMS = {"rose_txt": b"a red rose by the wall", "wine_txt": b"red wine by the fire"}


@contextmanager
def person(browser, address):
    visitor = Visitor(browser, address)
    try:
        yield visitor
        assert not visitor.faults + visitor.page.get_by_test_id("stException").all_inner_texts()
    finally:
        visitor.page.context.close()


def listed(visitor):
    """The names in the list of projects and examples."""
    visitor.page.get_by_role("heading", name="Examples").wait_for()
    return visitor.settle().page.locator(".project a").all_inner_texts()


def press_in_list(visitor, name):
    visitor.page.locator(".st-key-projects").get_by_role("button", name=name).first.click()
    visitor.settle()


def test_a_project_outlasts_the_server_until_it_is_deleted(browser, home):
    port = free_port()
    with person(browser, f"http://127.0.0.1:{port}") as owner:
        away = owner.page.get_by_text("The server has stopped")
        with serving([*SIMCORE, "app"], port=port):
            owner.open("/corpus").upload(**POEMS)
            token = owner.adopt().params["corpus"]
            owner.press("Options")
            owner.choose("Preset", "Themes")
            owner.page.keyboard.press("Escape")
            press_in_list(owner.go("Corpus"), "Rename")
            owner.type("New name", "*Odes* <b>")
            owner.press("Save the name")
            expect(away).to_be_hidden()
        expect(away).to_be_visible()

        with serving([*SIMCORE, "app"], port=port):
            expect(away).to_be_hidden(timeout=90_000)
            owner.settle()
            with owner.page.expect_download() as download:
                press_in_list(owner, "Download")
            assert file.from_bytes(download.value.path().read_bytes()).settings["options"] == {"preset": "themes"}

            owner.open("/corpus").page.get_by_role("link", name="*Odes* <b>").click()
            expect(owner.heatmap).to_be_visible()
            assert owner.params == {"corpus": token, "preset": "themes"}

            press_in_list(owner.go("Corpus"), "Delete")
            assert store.projects_of(OWNER)
            owner.press("Delete for good")
            assert "*Odes* <b>" not in listed(owner)
            assert not list((home / "projects").iterdir())

            expect(owner.open(f"/?corpus={token}").alert).to_contain_text("no longer has")
            owner.page.get_by_role("link", name="Go to the sonnets").click()
            expect(owner.title).to_contain_text("Sonnet")


def test_an_open_heatmap_follows_an_edit_from_elsewhere(browser):
    def contents(*texts):
        return store.Contents(simcore.Corpus.from_texts(texts))

    project = store.create(contents("red rose", "red wine"), "Essays", OWNER, {})
    with serving([*SIMCORE, "app"]) as (address, _), person(browser, address) as owner:
        expect(owner.open(f"/?corpus={project.token}").title).to_be_visible()
        store.commit(project, contents("red rose", "red wine", "white wine"), "Added", OWNER)
        owner.page.mouse.move(*owner.cell(1, 2, 2))
        expect(owner.page.locator(".masthead")).to_contain_text("3 documents")
        owner.settle().page.mouse.click(*owner.cell(2, 3, 3))
        expect(owner.title).to_contain_text("Document 2 and Document 3")


def test_a_visitor_reads_what_is_shared_and_changes_only_their_own(browser, tmp_path):
    folder = tmp_path / "private" / "essays"
    folder.mkdir(parents=True)
    for name, data in POEMS.items():
        (folder / name.replace("_", ".")).write_bytes(data)
    store.create(store.Contents(simcore.sonnets()), "Diary", OWNER, {})
    public = {"STREAMLIT_SERVER_ALLOWED_HOSTS": "texts.test 127.0.0.1"}
    log = tmp_path / "log"

    with (
        log.open("w") as stream,
        serving([*SIMCORE, "app", folder], env=public, log=stream) as (address, _),
        person(browser, address) as owner,
        person(browser, address) as ann,
    ):
        ann.open("/?preset=themes").press("Export")
        expect(ann.body).to_contain_text("import simcore")
        assert "private" not in ann.page.content()
        assert "Diary" not in listed(ann.open("/corpus"))
        expect(ann.page.locator(".st-key-projects").get_by_role("button", name="Delete")).to_have_count(0)
        assert str(tmp_path.parent) not in ann.page.content()

        ann.open("/corpus?corpus=sonnets").upload(haiku_txt=b"an old pond", tanka_txt=b"an old road")
        token = ann.adopt().params["corpus"]
        name = store.find(token).name
        assert name in listed(ann.open("/corpus"))
        assert name not in listed(owner.open("/corpus"))  # Still a visitor, and another one.

        key = re.search(r"\?owner=\S+", log.read_text())[0]
        opened = owner.open(f"/{key}").params
        assert opened["preset"] == "standard" and "owner" not in opened
        assert {"essays", "Diary"} <= set(listed(owner.go("Corpus")))
        owner.press("Clear visitors’ projects")
        owner.press("Delete for good")
        expect(ann.open(f"/?corpus={token}").alert).to_contain_text("no longer has")
        assert len(store.projects_of(OWNER)) == 2
