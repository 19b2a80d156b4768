"""Count, list, picture, export and link describe one selection, whatever the order of the visitor's moves."""

import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import simcore
from tests.serving import SIMCORE, serving


def part(visitor, name):
    return visitor.page.locator(f"[data-part={name}]")


def history_length(visitor):
    return visitor.settle().page.evaluate("history.length")


def hold(visitor, name, share):
    """Move a slider's handle to a share of its length, and keep the button down."""
    box = visitor.slider(name).bounding_box()
    visitor.page.mouse.move(box["x"] + box["width"] * share, box["y"] + box["height"] / 2)
    visitor.page.mouse.down()


def test_the_list_follows_the_minimum_and_grows(visit):
    visitor = visit("/?min=0.26")
    closest = part(visitor, "closest")
    expect(closest).to_contain_text("12 of 23 at 0.26 or more")
    visitor.press("Show more pairs")
    expect(closest.locator("li")).to_have_count(23)
    expect(part(visitor, "more")).to_be_hidden()
    hold(visitor, "Minimum", 0.6)
    expect(closest.locator("li")).to_have_count(0)
    assert visitor.params["min"] == "0.26"


@pytest.mark.parametrize(("query", "count"), [("across=group", r"14 of [\d,]+ pairs$"), ("near=18", r", \d+ drawn$")])
def test_the_count_is_the_rows_of_the_export(visit, query, count):
    visitor = visit(f"/?min=0.26&{query}")
    visitor.press("Export")
    rows = len(pd.read_csv(io.BytesIO(visitor.download(re.compile("^Pairs$")))))
    expect(part(visitor, "thresholdValue")).to_contain_text(f"0.26 · {rows} of")
    expect(part(visitor, "thresholdValue")).to_contain_text(re.compile(count))
    expect(part(visitor, "closest")).to_contain_text(f"12 of {rows} ")


def test_back_restores_the_minimum_and_the_zoom(visit):
    visitor = visit()
    visitor.slider("Minimum").fill("0.26")
    visitor.settle().press("Zoom in")
    picture = visitor.pixels()
    visitor.page.get_by_role("link", name="Why are they alike?").click()
    expect(visitor.page.locator(".compare")).to_be_visible()
    visitor.settle().page.go_back()
    expect(visitor.slider("Minimum")).to_have_value("0.26")
    assert visitor.params["zoom"].endswith(",77") and visitor.pixels() == picture
    visitor.page.go_back()
    assert "zoom" not in visitor.params and visitor.pixels() != picture
    visitor.page.go_back()
    expect(visitor.slider("Minimum")).to_have_value("0")


def test_a_run_of_arrows_is_one_history_entry(visit):
    visitor = visit()
    before = history_length(visitor)
    for control in (visitor.heatmap, visitor.slider("Top")):
        for _ in range(3):
            control.press("ArrowRight")
            visitor.settle()
    assert (visitor.params["b"], visitor.params["n"], history_length(visitor)) == ("50", "23", before + 2)
    visitor.page.go_back()
    expect(visitor.slider("Top")).to_have_value("20")
    visitor.settle().page.go_back()
    expect(visitor.title).to_contain_text("Sonnet 46 and Sonnet 47")


@pytest.mark.parametrize("path", ["/", "/compare", "/document"])
def test_an_option_keeps_the_default_pair(visit, path):
    visitor = visit(path)
    visitor.press("Options")
    visitor.type("Ignored words", "heart, eye, picture")
    assert visitor.params["a"] == "46"
    visitor.choose("Preset", "Themes")
    assert visitor.params["preset"] == "themes"
    expect(visitor.page.locator("article h3").first).to_contain_text("Sonnet 46")


@pytest.mark.parametrize("next_act", ["click", "drag", "link"])
def test_typed_words_apply_whatever_comes_next(visit, sonnets, next_act):
    visitor = visit("/?a=13&b=58")
    visitor.press("Options")
    visitor.page.get_by_role("textbox", name="Ignored words").press_sequentially("your")
    pair, top_n = ("13", "58"), 20
    if next_act == "click":
        visitor.page.mouse.click(*visitor.cell(16, 58, 154))
        pair = ("16", "58")
    elif next_act == "link":
        visitor.page.get_by_role("navigation").get_by_role("link", name="Compare").click()
    else:
        hold(visitor, "Top", 0.3)
        expect(visitor.body).to_contain_text("Ignored: your")
        box = visitor.slider("Top").bounding_box()
        visitor.settle().page.mouse.move(box["x"] + box["width"] * 0.6, box["y"] + box["height"] / 2)
        visitor.page.mouse.up()
        top_n = int(visitor.params["n"])
        assert top_n > 50
    score = simcore.analyze(sonnets, "article", ignore=["your"]).explain(*pair, top_n).score
    expect(visitor.title).to_have_text(f"Sonnet {pair[0]} and Sonnet {pair[1]} {score:.4f}")
    assert visitor.params["ignore"] == "your"


def test_alike_in_keeps_the_pair_and_hides_what_does_not_apply(visit, model):
    visitor = visit()
    kinds = visitor.page.locator(".st-key-alike-in")
    kinds.get_by_text("Meaning", exact=True).click()
    visitor.slider("Meaning’s share").press("End")
    expect(visitor.slider("Top")).to_be_hidden()
    visitor.settle().page.reload()
    expect(visitor.heatmap).to_be_visible()
    expect(visitor.title).to_contain_text("Sonnet 46 and Sonnet 47")
    visitor.press("Options")
    expect(visitor.page.get_by_role("dialog").get_by_role("combobox")).to_have_count(0)
    kinds.get_by_text("Words", exact=True).click()
    expect(visitor.title).to_have_text("Sonnet 46 and Sonnet 47 0.4462")


def test_after_a_zoom_under_a_still_pointer_the_click_opens_the_card_s_pair(visit):
    visitor = visit()
    mouse, names = visitor.page.mouse, visitor.page.get_by_test_id("hover").locator("b")
    mouse.move(*visitor.cell(120, 20, 154))
    expect(names).to_have_text(["Sonnet 120", "Sonnet 20"])
    visitor.heatmap.press("+")
    mouse.wheel(0, -200)
    expect(names.first).not_to_have_text("Sonnet 120")
    visitor.settle()
    named = " and ".join(names.all_inner_texts())
    mouse.down()
    mouse.up()
    expect(visitor.title).to_contain_text(named)


def test_a_filter_takes_several_values_and_keeps_a_pair_that_passes(visit):
    visitor = visit("/?a=131&b=133")
    visitor.press("Arrange")
    visitor.choose("Values to keep", "Dark Lady")
    visitor.page.get_by_role("combobox", name="Values to keep").fill("Cupid")
    visitor.page.get_by_role("option", name="Cupid").click()
    expect(visitor.body).to_contain_text("378 of 378 pairs")
    expect(visitor.title).to_contain_text("Sonnet 131 and Sonnet 133")


def test_filters_on_two_columns_mean_both(visit, tmp_path):
    rows = [f"a red rose number {n},{'ab'[n % 2]},{'xyz'[n % 3]},{n}" for n in range(12)]
    (tmp_path / "roses.csv").write_text("\n".join(["text,side,*kind*,place", *rows]))
    with serving([*SIMCORE, "app", tmp_path / "roses.csv"]) as (address, _):
        visitor = visit("/?only=side&is=a", address)
        visitor.press("Arrange")
        expect(visitor.page.get_by_text("Only where *kind* is", exact=True)).to_be_visible()
        visitor.open_list(visitor.page.get_by_role("combobox", name="Values to keep").nth(1))
        visitor.page.get_by_role("option", name="x", exact=True).click()
        expect(visitor.body).to_contain_text("1 of 1 pair")


def test_the_neighbourhood_is_picked_by_its_first_line(visit):
    visitor = visit(color_scheme="dark")
    visitor.press("Arrange")
    expect(visitor.page.get_by_role("dialog").locator(".sc")).to_have_css("color-scheme", "dark")
    visitor.page.get_by_role("combobox", name="neighbourhood").fill("shall i compare")
    visitor.page.get_by_role("option", name="Sonnet 18").click()
    expect(visitor.body).to_contain_text("Sonnet 18 and its 99 nearest")
    expect(visitor.title).to_contain_text("Sonnet 18 and")


def test_the_saved_image_is_what_is_in_sight(visit):
    visitor = visit("/?zoom=40,50,20&min=0.1")
    visitor.press("Save image")
    visitor.page.get_by_label("Title").fill("Eye & heart")
    image = visitor.download("Save as SVG").decode()
    assert "Eye &amp; heart" in image and "rows 41 to 60" in image and "0.10 or more" in image


def test_a_tap_on_a_phone_scrolls_to_the_pair(visit):
    visitor = visit(width=390, height=800, has_touch=True)
    expect(visitor.title).not_to_be_in_viewport()
    visitor.page.touchscreen.tap(*visitor.cell(20, 100, 154))
    expect(visitor.page.get_by_test_id("text-a").locator("p").first).to_be_in_viewport()


def test_a_link_whose_result_is_off_the_screen_scrolls_to_it(visit):
    visitor = visit("/compare", height=600)
    visitor.page.get_by_text("Shared passages across the whole corpus").click()
    visitor.page.get_by_role("link", name="36 · 96").click()
    expect(visitor.title).to_contain_text("Sonnet 36")
    expect(visitor.title).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (1024, 768)])
def test_both_sonnets_are_whole_and_the_sliders_long(visit, width, height):
    visitor = visit("/?a=99&b=47", width=width, height=height)
    for side in "ab":
        expect(visitor.page.get_by_test_id(f"text-{side}").locator("p").last).to_be_in_viewport(ratio=1)
    assert min(visitor.slider(name).bounding_box()["width"] for name in ("Top", "Minimum")) > 300


@pytest.mark.parametrize("path", ["/compare", "/document", "/structure"])
def test_a_page_follows_the_slider_during_a_drag(visit, path):
    visitor = visit(path)
    before = history_length(visitor)
    box = visitor.slider("Top").bounding_box()
    hold(visitor, "Top", 0.25)
    shown = set()
    for share in (0.1, 0.6):
        visitor.page.mouse.move(box["x"] + box["width"] * share, box["y"] + box["height"] / 2)
        expect(visitor.page).to_have_url(re.compile(rf"\bn={visitor.slider('Top').input_value()}\b"))
        shown.add(re.sub(r"\d+ words", "", visitor.settle().body.inner_text()))
    visitor.page.mouse.up()
    assert len(shown) == 2 and history_length(visitor) == before + 1


def test_a_menu_opened_by_keyboard_takes_the_focus(visit):
    visitor = visit()
    button = visitor.page.get_by_role("button", name="Options")
    button.press("Enter")
    expect(visitor.page.get_by_role("combobox", name="Preset")).to_be_focused()
    visitor.page.keyboard.press("Escape")
    expect(button).to_be_focused()
