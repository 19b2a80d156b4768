"""Editing a project on the Corpus page."""

import re

from playwright.sync_api import expect

from tests.loading.sample_files import xlsx

ESSAYS = {"Ann_txt": b"Red roses grow.\n\nThey fade.", "Bob_txt": b"Red wine flows.", "Cy_txt": b"White wine flows."}


def project_of(visit, **files):
    visitor = visit("/corpus")
    visitor.upload(**files)
    return visitor.adopt().go("Corpus")


def documents(visitor):
    return visitor.page.get_by_role("group", name="Documents")


def open_tab(visitor, name):
    visitor.page.get_by_role("tab", name=name).click()
    visitor.settle()


def test_a_double_click_makes_one_project(visit):
    visitor = visit("/corpus")
    visitor.upload(**ESSAYS)
    visitor.type("Name of the new project", "Clicked twice")
    visitor.page.get_by_role("button", name="Use these").dblclick(delay=40)
    expect(visitor.title).to_contain_text("Bob and Cy")
    expect(visitor.go("Corpus").page.get_by_role("link", name="Clicked twice")).to_have_count(1)


def test_dropped_files_wait_and_closing_the_tab_warns(visit):
    visitor = visit("/corpus")
    visitor.upload(**ESSAYS)
    visitor.choose("Split", "Into paragraphs")
    expect(visitor.go("Learn").body).to_contain_text("Not saved yet: 3 files")
    with visitor.page.expect_event("dialog") as warning:
        visitor.page.close(run_before_unload=True)
    warning.value.dismiss()
    expect(visitor.go("Corpus").body).to_contain_text("Preview: 4 documents")
    visitor.upload(Di_txt=b"Blue sky.")
    expect(visitor.body).to_contain_text("Preview: 5 documents")
    expect(visitor.adopt().body).not_to_contain_text("Not saved yet")


def test_a_resubmitted_essay_replaces_the_old_one_until_that_is_undone(visit):
    visitor = project_of(visit, **ESSAYS)
    visitor.upload(bob_md=b"Red wine, again.", Di_txt=b"Blue sky.")
    visitor.page.get_by_text("Add them to the current").click()
    expect(visitor.page.get_by_role("button", name="Use these")).to_be_disabled()
    visitor.page.get_by_text("Replace the old with the new").click()
    visitor.settle().adopt().page.get_by_role("link", name="Compare only the new with all").click()
    assert visitor.params["these"] == "added"
    expect(documents(visitor.go("Corpus"))).to_contain_text(re.compile("Bob.*Red wine, again.*Cy.*Di"))
    visitor.press("Undo")
    expect(documents(visitor)).to_contain_text("Red wine flows")
    expect(visitor.go("Heatmap").title).to_be_visible()


def test_several_additions_open_on_the_closest_pair_and_not_on_the_first_of_them(visit):
    visitor = project_of(visit, **ESSAYS)
    visitor.upload(Di_txt=b"Blue sky.", Ed_txt=ESSAYS["Bob_txt"])
    visitor.page.get_by_text("Add them to the current").click()
    expect(visitor.body).to_contain_text("Added 2 documents")
    expect(visitor.body).to_contain_text("Nothing is saved until")
    expect(visitor.settle().adopt().title).to_contain_text("Bob and Ed")


def test_old_links_follow_a_rename_and_outlast_a_removal(visit):
    visitor = project_of(visit, **ESSAYS)
    link = f"/compare?corpus={visitor.params['corpus']}&a=Bob&b=Cy"
    visitor.press("Edit Bob")
    visitor.type("Name", "**Robert**")
    visitor.page.get_by_role("textbox", name="Text", exact=True).fill("Red roses flow.")
    visitor.press(re.compile("^Save$"))
    visitor.page.get_by_role("checkbox", name="Tick Cy").check()
    visitor.press("Remove the ticked")
    expect(visitor.body).to_contain_text("Removed “Cy”")
    expect(visitor.open(link).body).to_contain_text("“Bob” has become “**Robert**”. “Cy” is not in this project")
    expect(visitor.page.get_by_test_id("text-a")).to_contain_text("Red roses flow.")


def test_metadata_is_attached_typed_and_kept_through_another_text_column(visit):
    rows = [["id", "text", "wish"], ["a", "old trees", "more old benches"], ["b", "new trees", "more new gates"]]
    visitor = project_of(visit, park_xlsx=xlsx(May=rows))
    visitor.upload(marks_csv=b"who,mark\nA,7\nzed,1")
    visitor.page.get_by_text("Take it as their metadata").click()
    expect(visitor.body).to_contain_text('Found no document for 1 row of marks.csv: "zed"')
    visitor.press("Take this metadata")

    open_tab(visitor, "Metadata")
    visitor.page.get_by_test_id("stDataFrame").click(position={"x": 15, "y": 85})
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        visitor.settle().page.keyboard.press(key)
    visitor.page.locator("#portal textarea").fill("9")
    visitor.page.keyboard.press("Enter")
    expect(visitor.body).to_contain_text("Changed 1 value")

    open_tab(visitor, "Documents")
    visitor.press("Edit a")
    visitor.type("Text", "older trees")
    visitor.press(re.compile("^Save$"))
    open_tab(visitor, "Split and columns")
    visitor.choose("Column of texts", "wish")
    expect(visitor.alert).to_contain_text('Your corrections to 1 document would be lost: "a"')
    expect(visitor.page.get_by_role("button", name="Change the project")).to_be_disabled()
    expect(documents(visitor)).to_contain_text(re.compile("more old benches7.*more new gates9"))
    visitor.page.get_by_text("Go on all the same").click()
    visitor.settle().press("Change the project")
    expect(visitor.go("Heatmap").page.get_by_test_id("text-a")).to_contain_text("more old benches")


def test_a_table_that_names_the_files_is_offered_as_their_metadata(visit):
    visitor = project_of(visit, **ESSAYS)
    visitor.upload(marks_csv=b"File;Rating;Department\nANN.txt;1;Physics\nbob;2;Arts\ncy.TXT;1;Physics")
    visitor.press("Take this metadata")
    expect(visitor.go("Heatmap").body).to_contain_text("1 · Physics")


def test_a_correction_in_a_second_tab_waits_until_the_first_is_seen(visit):
    first = project_of(visit, **ESSAYS)
    second = visit(f"/corpus?corpus={first.params['corpus']}")
    second.press("Edit Bob")
    second.type("Text", "Bob, in the second tab.")
    first.press("Edit Ann")
    first.type("Text", "Ann, in the first tab.")
    first.press(re.compile("^Save$"))
    expect(first.body).to_contain_text("Corrected “Ann”")

    second.press(re.compile("^Save$"))
    expect(second.alert).to_contain_text("changed in another tab")
    second.press(re.compile("^Save$"))
    expect(documents(second)).to_contain_text(re.compile("Ann, in the first tab.*Bob, in the second tab"))
