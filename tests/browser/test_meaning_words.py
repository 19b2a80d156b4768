"""The words behind meaning, in the app."""

from playwright.sync_api import expect


def test_meaning_alone_lights_words_in_both_texts(visit):
    visitor = visit("/?preset=meaning&mix=1&a=73&b=97")
    # Each of these is in one of the poems only.
    expect(visitor.page.get_by_test_id("text-a").locator("mark", has_text="cold")).to_have_count(1)
    expect(visitor.page.get_by_test_id("text-b").locator("mark", has_text="December")).to_have_count(1)
    visitor.go("Compare")
    expect(visitor.page.get_by_role("rowheader", name="winter", exact=True)).to_be_visible()
    expect(visitor.body).to_contain_text("the part that no listed word accounts for")
