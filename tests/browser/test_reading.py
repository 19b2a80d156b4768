"""Finding a text, and reading it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.serving import SIMCORE, serving

PASSAGES = ["the keeper climbed the iron stair each night to trim the lamp", "gulls slept on the harbour wall"]
SAYINGS = [
    "Mend the nets before the tide turns, and the boats before the winter comes upon the coast.",
    "Mend the roof while the sun is out: mend the wall while the stones are still dry enough.",
]


def long_text(letter, places):
    lines = [" ".join(f"{letter}{number}x{word}" for word in range(12)) + " and so on." for number in range(600)]
    for place, passage in zip(places, PASSAGES, strict=True):
        lines[place] = passage
    return "\n".join(lines)


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    """A server of texts that have only row numbers for ids."""
    texts = [long_text("a", (500, 100)), long_text("b", (300, 550)), "\n".join(SAYINGS), "zebra", "Mend nets, boats"]
    path = tmp_path_factory.mktemp("rows") / "rows.json"
    path.write_text(json.dumps(texts))
    with serving([*SIMCORE, "app", path]) as (address, _):
        yield address


def test_the_picker_by_keyboard(visit):
    visitor = visit("/compare?a=46&b=47")
    field = visitor.page.get_by_role("combobox", name="First sonnet")
    field.focus()
    visitor.page.keyboard.type("sonnet130\n")
    expect(visitor.title).to_contain_text("Sonnet 130 and Sonnet 47")
    expect(field).to_be_focused()

    visitor.settle().page.keyboard.type("BETWIXT mine")
    option = visitor.page.get_by_role("option", name="Sonnet 47 Betwixt mine eye", selected=True)
    expect(field).to_have_attribute("aria-activedescendant", option.get_attribute("id"))
    field.press("Enter")
    expect(visitor.title).to_contain_text("Sonnet 47 and Sonnet 130")

    visitor.settle().page.keyboard.type("spaceship")
    expect(visitor.page.get_by_role("status").filter(has_text="No id, title or first line")).to_be_visible()
    field.press("Escape")
    expect(field).to_have_value("Sonnet 47")
    field.press("ArrowDown")
    expect(option).to_be_in_viewport()
    field.press("ArrowDown")
    field.press("Enter")
    expect(visitor.title).to_contain_text("Sonnet 48 and Sonnet 130")


def test_a_search_leads_to_its_line_and_a_concordance_takes_a_phrase(visit):
    visitor = visit("/document?a=18", height=600)
    visitor.type("Word or phrase", "DOST LIE a closet")
    expect(visitor.page.get_by_role("group", name="Lines").locator("mark")).to_have_text("dost lie,— / A closet")

    visitor.type("Rank the sonnets against words or pasted text", "that time of year you may see in me")
    best = visitor.page.get_by_role("group", name="Search results").locator("tbody tr").first
    expect(best.locator("mark")).to_have_text(["That", "time", "of", "year", "in", "me"])
    best.get_by_role("link", name="Sonnet 73").click()
    line = visitor.page.locator("article .current")
    expect(line).to_have_text("That time of year thou mayst in me behold")
    expect(line).to_be_in_viewport()


def test_long_texts_open_at_their_best_match_and_matches_are_counted(visit, rows):
    visitor = visit("/?a=1&b=2", rows)
    panes = [visitor.page.get_by_test_id(f"text-{side}") for side in "ab"]
    for pane in panes:
        expect(pane.locator("p", has_text=PASSAGES[0])).to_be_in_viewport()

    visitor.open("/compare?a=1&b=2")
    for passage, count in zip(PASSAGES, ["Match 2 of 2", "Match 1 of 2"], strict=True):
        expect(visitor.page.locator(".match-count")).to_have_text(count)
        for pane in panes:
            expect(pane.locator(".current", has_text=passage)).to_be_in_viewport()
        visitor.press("Next match")


def test_rows_are_listed_by_their_text_and_keep_their_lines(visit, rows):
    visitor = visit("/document?a=3", rows)
    lines = visitor.page.locator("article .text p")
    expect(lines).to_have_text(SAYINGS)
    expect(lines.last).to_have_attribute("data-n", "2")
    assert 0 < lines.locator("mark").count() < len(" ".join(SAYINGS).split()) / 2
    expect(visitor.page.get_by_role("group", name="Neighbours")).to_contain_text("Document 5 Mend nets, boats")
    expect(visitor.go("Heatmap").page.locator(".pairs")).to_contain_text("Mend nets, boats")
    expect(visitor.go("Structure").page.locator(".members li", has_text="4 zebra")).to_be_attached()


def test_a_text_that_shares_nothing_has_no_neighbours(visit, rows):
    visitor = visit("/document?a=4", rows)
    expect(visitor.body).to_contain_text("Every other document scores 0 against this one, so it has no nearest")
    expect(visitor.page.get_by_role("group", name="Neighbours")).to_have_count(0)
    expect(visitor.go("Compare").body).to_contain_text("neither is a neighbour of the other")


def test_under_meaning_each_number_says_what_it_is(visit):
    visitor = visit("/compare?a=46&b=47&preset=meaning")
    by_words = re.search(r"by words alone, (0\.\d{4})", visitor.page.get_by_test_id("parts").inner_text())[1]
    expect(visitor.page.locator(".findings")).to_contain_text(re.compile(f"Cosine {by_words}, .* by words alone"))
