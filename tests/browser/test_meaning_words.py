"""The words behind meaning, in the app."""

from playwright.sync_api import expect

import simcore
from simcore.ui import answers, store
from tests.pages import view_of


def test_meaning_alone_lights_words_in_both_texts(visit):
    visitor = visit("/?preset=meaning&mix=1&a=73&b=97")
    # Each of these is in one of the poems only.
    expect(visitor.page.get_by_test_id("text-a").locator("mark", has_text="cold")).to_have_count(1)
    expect(visitor.page.get_by_test_id("text-b").locator("mark", has_text="December")).to_have_count(1)
    visitor.go("Compare")
    expect(visitor.page.get_by_role("rowheader", name="winter", exact=True)).to_be_visible()
    expect(visitor.body).to_contain_text("the part that no listed word accounts for")


def test_long_texts_come_before_the_model_has_lit_them_and_stay_in_place(model):
    texts = {name: " ".join(simcore.sonnets().texts[start : start + 24]) for name, start in (("x", 0), ("y", 30))}
    link = {"corpus": store.keep(store.Source(simcore.Corpus.from_texts(texts), None)), "preset": "meaning"}
    rough = answers.texts(view_of(**link, rough=1))
    final = answers.texts(view_of(**link))
    assert rough["isRough"] and not final["isRough"]
    assert "% of the score" in final["texts"] and "% of the score" not in rough["texts"]
    assert rough["texts"].striptags() == final["texts"].striptags()
