"""The line under the sonnets' heatmap."""

import re

from playwright.sync_api import expect


def test_each_example_opens_its_kind_of_likeness(visit):
    visitor = visit("/?min=0.3")
    visitor.page.get_by_role("link", name="36 and 96 in a passage").click()
    expect(visitor.title).to_contain_text("Sonnet 36 and Sonnet 96")
    expect(visitor.slider("Shortest passage")).to_be_visible()

    visitor.settle().page.get_by_role("link", name="46 and 47 in words").click()
    expect(visitor.title).to_contain_text(re.compile("Sonnet 46 and Sonnet 47.*0.4462"))

    visitor.settle().page.get_by_role("link", name="the Federalist papers in style").click()
    expect(visitor.slider("Most frequent words")).to_be_visible()
    expect(visitor.body).not_to_contain_text("Four ways to be alike")
