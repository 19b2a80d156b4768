"""Comparing by style, on the bundled Federalist."""

import re

from playwright.sync_api import expect

import simcore


def test_the_federalist_opens_on_style_and_its_options_go_with_the_kind(visit):
    visitor = visit("/?corpus=federalist")
    expect(visitor.page.get_by_test_id("habit")).to_contain_text("both use jury far more than the corpus")
    before = visitor.pixels()
    visitor.slider("Most frequent words").press("ArrowLeft")
    expect(visitor.page).to_have_url(re.compile(r"[?&]n=400\b"))
    assert visitor.pixels() != before

    visitor.press("Options")
    expect(visitor.page.get_by_role("combobox", name="Rarity")).to_have_count(0)
    visitor.choose("Measure", "Burrows")
    visitor.choose("Culling", "In 50% of texts")
    visitor.page.get_by_text("Count punctuation").click()
    analysis = simcore.analyze(simcore.federalist(), "style", measure="burrows-delta", culling=50, punctuation=True)
    expect(visitor.title).to_contain_text(f"{analysis.explain('81', '83', 400).score:.4f}")
    expect(visitor.slider("Maximum distance")).to_be_visible()

    visitor.settle().page.keyboard.press("Escape")
    expect(visitor.page.get_by_text("Count punctuation")).to_be_hidden()
    visitor.settle().page.get_by_test_id("stButtonGroup").get_by_text("Words").click()
    expect(visitor.slider("Top")).to_be_visible()
    assert not {"culling", "punctuation", "measure"} & set(visitor.params)


def test_the_lesson_follows_the_chosen_paper(visit):
    visitor = visit("/learn?lesson=delta")
    expect(visitor.body).to_contain_text("On 100 words: 1 nearest to Hamilton, 11 nearest to Madison")
    visitor.choose("Disputed paper", "52")
    expect(visitor.body).to_contain_text("z of “the” in paper 52")
