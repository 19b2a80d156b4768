"""Figures and exports, taken from the pages."""

import io

import pandas as pd
from playwright.sync_api import expect

from tests.figure_files import prose_in, texts_in


def test_a_figure_is_saved_under_a_title_typed_just_before(visit):
    visitor = visit("/structure?show=tree&k=5&only=group&is=Dark Lady")
    visitor.press("Save figure")
    visitor.page.get_by_role("textbox", name="Title").fill("Five *families* at $5")
    svg = visitor.download("SVG")
    assert "Five *families* at $5" in texts_in(svg)
    assert "(only where group is “Dark Lady”)" in prose_in(svg) and "into 5 clusters" in prose_in(svg)
    assert visitor.download("PNG").startswith(b"\x89PNG")
    expect(visitor.page.locator("pre code").last).to_contain_text("--title 'Five *families* at $5'")


def test_the_network_s_count_list_figure_and_download_agree(visit, article):
    count = len(article.pairs(20, min_score=0.26, across="group"))
    visitor = visit("/structure?show=network&across=group&min=0.26")
    expect(visitor.page.get_by_test_id("edges")).to_have_text(f"{count} pairs across group at 0.26 or more")
    expect(visitor.page.get_by_test_id("edge")).to_have_count(count)
    expect(visitor.page.locator(".pairs li")).to_have_count(count)
    expect(visitor.body).not_to_contain_text("are duplicates")
    assert len(pd.read_csv(io.BytesIO(visitor.download("Download the pairs")))) == count
    visitor.press("Save chart")
    assert f"At 0.26 or more: {count} of" in prose_in(visitor.download("SVG"))


def test_the_matrix_and_the_report_follow_the_heatmap(visit, tmp_path):
    visitor = visit("/?only=group&is=Dark Lady&order=cluster&a=131&b=133")
    visitor.slider("Minimum score").fill("0.12")
    expect(visitor.body).to_contain_text("16 of 325 pairs")
    visitor.settle().press("Export")
    assert visitor.download("Matrix").decode("utf-8-sig").startswith("id,145,138,130,")
    (tmp_path / "report.html").write_bytes(visitor.download("Report"))

    visitor.page.goto("about:blank")
    visitor.address = tmp_path.as_uri()
    visitor.page.goto(f"{visitor.address}/report.html")
    expect(visitor.heatmap).to_be_visible()
    expect(visitor.title.first).to_contain_text("Sonnet 131 and Sonnet 133")
    expect(visitor.page.get_by_test_id("selection")).to_contain_text("At 0.12 or more: 16 of 325 pairs")


def test_groups_explain_p_and_runs(visit):
    visitor = visit("/structure?show=groups&preset=standard&n=all")
    expect(visitor.body).to_contain_text("p says how often chance does as well")
    expect(visitor.body).to_contain_text("A run is a group whose sonnets stand one after another")


def test_a_pair_s_chart_is_saved(visit):
    visitor = visit("/compare?a=46&b=47")
    buttons = visitor.page.get_by_role("button", name="Save chart")
    expect(buttons).to_have_count(3)
    buttons.last.click()
    assert "Rank as N grows: Sonnet 46 and Sonnet 47" in texts_in(visitor.download("SVG"))
