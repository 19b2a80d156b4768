import io

import pandas as pd
import pytest
from playwright.sync_api import expect

import simcore
from simcore.cli import main


def test_compare_gives_reasons_and_ignores_a_word(visit, sonnets):
    visitor = visit("/?a=13&b=58&n=all")
    visitor.page.get_by_role("link", name="Why are they alike?").click()
    first = visitor.page.locator(".bars tbody tr").first
    expect(first).to_contain_text("your")
    expect(visitor.body).to_contain_text("Cosine is higher because of repetition")
    expect(visitor.page.get_by_test_id("stPlotlyChart")).to_have_count(3)
    first.hover()
    for side in "ab":
        word = visitor.page.get_by_test_id(f"text-{side}").locator("mark", has_text="your").last
        expect(word).to_have_css("outline-style", "solid")

    first.get_by_role("link", name="Ignore").click()
    without = simcore.analyze(sonnets, "article", ignore=["your"]).explain("13", "58").score
    expect(visitor.title).to_contain_text(f"{without:.4f}")
    visitor.page.get_by_role("link", name="Count your again").click()
    expect(visitor.title).to_contain_text("0.2976")


def test_the_shared_couplet_is_found_without_knowing_of_it(visit):
    visitor = visit("/compare")
    visitor.page.get_by_text("Shared passages across the whole corpus").click()
    visitor.page.get_by_role("link", name="36 · 96").click()
    expect(visitor.title).to_contain_text("Sonnet 36 and Sonnet 96")
    visitor.press("Next match")
    for side in "ab":
        expect(visitor.page.get_by_test_id(f"text-{side}").locator(".current").last).to_contain_text("good report")


def test_document_words_lines_and_search(visit):
    visitor = visit("/document?a=18&preset=standard&n=10")
    expect(visitor.page.get_by_role("group", name="Top words").locator("tbody tr")).to_have_count(10)
    visitor.page.get_by_role("link", name="darling").click()
    expect(visitor.page.get_by_role("group", name="Lines")).to_contain_text(
        "Sonnet 183Rough winds do shake the darling buds"
    )
    visitor.type("Rank the sonnets against words or pasted text", "coral lips spaceship")
    expect(visitor.page.get_by_role("group", name="Search results").locator("a").first).to_have_text("Sonnet 130")
    expect(visitor.body).to_contain_text("The corpus lacks 1 word: spaceship")
    visitor.page.get_by_role("group", name="Neighbours").locator("a").first.click()
    expect(visitor.title).to_contain_text("Sonnet 18 and")


def test_lessons_follow_their_texts(visit):
    visitor = visit("/learn")
    expect(visitor.body).to_contain_text("3/32 × ln(3 ÷ 2) = 0.0380")
    visitor.type("Text C", "Beauty, <b>beauty</b>")
    expect(visitor.body).to_contain_text("2/4 × ln(3 ÷ 2) = 0.2027")
    visitor.page.get_by_text("Jaccard or cosine?").click()
    expect(visitor.body).to_contain_text("cosine = 0.684, Jaccard = 0.500")
    visitor.slider("Times").press("End")
    expect(visitor.body).to_contain_text("“friend” 50 times: cosine = 0.408, Jaccard = 0.500")
    visitor.type("Text B", "AI is our friend")
    expect(visitor.body).to_contain_text("Jaccard = 4 ÷ 8 = 0.500")
    visitor.type("Text B", "")
    expect(visitor.alert).to_contain_text("at least one word")


def test_the_cut(visit, article):
    visitor = visit("/structure?show=tree&k=7")
    visitor.slider("Number of clusters").press("ArrowRight")
    expect(visitor.page.get_by_test_id("cluster")).to_have_count(8)
    expected = article.clusters(8, top_n=20, method="ward")
    saved = pd.read_csv(io.BytesIO(visitor.download("Download the clusters")), dtype={"document": str})
    assert saved.equals(expected)
    cluster = visitor.page.get_by_test_id("cluster").nth(1)
    cluster.locator("summary").click()
    assert cluster.locator("a").all_inner_texts() == expected.document[expected.cluster == 2].tolist()


def test_the_threshold_and_a_click_on_an_edge(visit, article):
    visitor = visit("/structure?show=network&min=0.3")
    edges, dots = visitor.page.get_by_test_id("edge"), visitor.page.locator(".network circle")
    expect(edges).to_have_count(len(article.pairs(20, min_score=0.3)))
    places = "dots => dots.map(dot => [dot.cx.baseVal.value, dot.cy.baseVal.value])"
    before = dots.evaluate_all(places)
    visitor.slider("Minimum score").press("ArrowRight")
    expect(visitor.page.get_by_test_id("edges")).to_have_text("9 pairs at 0.31 or more")
    assert dots.evaluate_all(places) == before
    edges.filter(has_text="Sonnet 153 and Sonnet 154").click()
    expect(visitor.title).to_have_text("Sonnet 153 and Sonnet 154 0.3101")


def test_groups_and_pairs_across_them(visit):
    visitor = visit("/structure?show=groups&preset=standard&n=all")
    expect(visitor.body).to_contain_text("Procreation. These 17 sonnets are more alike than chance")
    visitor.go("Heatmap").press("Arrange")
    visitor.choose("Pairs to keep", "Pairs across group")
    expect(visitor.body).to_contain_text("Closest pairs across group")
    expect(visitor.page.get_by_role("link", name="153 · 154")).to_have_count(0)
    visitor.choose("Pairs to keep", "All pairs")
    visitor.choose("Values to keep", "Dark Lady")
    expect(visitor.body).to_contain_text("325 of 325 pairs")


def test_meaning_splits_the_score_and_links_lines(visit, sonnets):
    why = simcore.analyze(sonnets, "meaning").explain("153", "154", 20)
    visitor = visit("/compare?a=153&b=154&preset=meaning")
    expect(visitor.page.get_by_test_id("parts")).to_contain_text(f"meaning gives {why.meaning_part:.4f}")
    expect(visitor.page.get_by_role("group", name="Closest in meaning")).to_contain_text(why.matches.a_text[0])
    visitor.slider("Meaning’s share").press("End")
    expect(visitor.go("Heatmap").slider("Top")).to_be_hidden()
    expect(visitor.body).to_contain_text("the top N does not apply")


def test_a_refused_option_keeps_the_view_and_what_was_typed(visit):
    visitor = visit()
    visitor.press("Options")
    visitor.type("Merges", "has")
    expect(visitor.alert).to_contain_text("'has' is not a merge")
    expect(visitor.page.get_by_role("textbox", name="Merges")).to_have_value("has")
    expect(visitor.title).to_contain_text("0.4462")


@pytest.mark.parametrize("path", ["/?a=<b>x</b>", "/compare?n=-3", "/document?preset=**x**", "/structure?k=1e9"])
def test_nonsense_in_a_link_has_a_way_out(visit, path):
    visitor = visit(path)
    expect(visitor.alert).to_contain_text(path.partition("=")[2])
    visitor.page.get_by_role("link", name="usual settings").click()
    expect(visitor.alert).to_have_count(0)


def test_the_report_opens_from_disk(visit, tmp_path):
    assert main(["report", "sonnets", "--preset", "article", "-o", str(tmp_path / "report.html")]) == 0
    visitor = visit()
    visitor.page.goto("about:blank")  # The app would go on fetching frames.
    visitor.address = tmp_path.as_uri()
    visitor.page.goto(f"{visitor.address}/report.html")
    expect(visitor.heatmap).to_be_visible()
    expect(visitor.title.first).to_have_text("Sonnet 46 and Sonnet 47 0.3524")
    expect(visitor.page.get_by_test_id("methods")).to_contain_text(simcore.sonnets().checksum)


def test_the_selection_follows_from_page_to_page(visit, article):
    visitor = visit("/document")
    visitor.choose("Sonnet", "Sonnet 5 Those hours")
    nearest = article.neighbors_of("5", 20).neighbor[0]
    expect(visitor.go("Compare").title).to_contain_text(f"Sonnet 5 and Sonnet {nearest}")
    visitor.go("Heatmap").page.mouse.click(*visitor.cell(36, 96, 154))
    expect(visitor.go("Document").page.locator("article h3")).to_contain_text("Sonnet 36")


@pytest.mark.parametrize("path", ["/structure?", "/structure?show=network", "/structure?show=groups", "/compare?"])
def test_each_page_s_python_runs(visit, path, capsys):
    visitor = visit(path)
    visitor.page.get_by_text("The same from a script").click()
    exec(visitor.page.locator("pre code").first.inner_text(), {})
    assert capsys.readouterr().out.count("\n") > 5


def test_alike_in_stands_clear_of_the_slider(visit):
    page = visit("/document", width=1024).page
    slider = page.locator(".st-key-top-n input").bounding_box()
    alike_in = page.locator(".st-key-alike-in").bounding_box()
    assert alike_in["x"] - (slider["x"] + slider["width"]) > 18
