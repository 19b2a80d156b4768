import io
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.samples import zipf_texts
from tests.serving import SIMCORE, serving

ROW_LABELS = "canvas => canvas.getContext('2d').getImageData(0, 0, 30, 400).data.join()"


def test_opens_on_the_closest_pair_with_both_poems_in_sight(visit):
    visitor = visit()
    expect(visitor.title).to_have_text("Sonnet 46 and Sonnet 47 0.4462")
    expect(visitor.body).to_contain_text("Rank 1 of 11,781 pairs")
    expect(visitor.slider("Top")).to_have_value("20")
    visitor.open("/?a=99&b=126")
    for side, lines in (("a", 15), ("b", 12)):
        expect(visitor.page.get_by_test_id(f"text-{side}").locator("p")).to_have_count(lines)
        expect(visitor.page.get_by_test_id(f"text-{side}").locator("p").last).to_be_in_viewport(ratio=1)
    expect(visitor.heatmap).to_be_in_viewport(ratio=1)


def test_the_picture_follows_the_handle_before_release(visit, article):
    visitor = visit()
    mouse, box = visitor.page.mouse, visitor.slider("Top").bounding_box()
    seen = {visitor.pixels()}
    mouse.move(box["x"] + box["width"] * 0.22, box["y"] + box["height"] / 2)
    mouse.down()
    for share in (0.1, 0.5, 0.7):
        mouse.move(box["x"] + box["width"] * share, box["y"] + box["height"] / 2)
        top_n = visitor.slider("Top").input_value()
        expect(visitor.heatmap).to_have_attribute("data-n", top_n)
        expect(visitor.title).to_contain_text(f"{article.explain('46', '47', int(top_n)).score:.4f}")
        seen.add(visitor.pixels())
    assert len(seen) == 4 and "n" not in visitor.params
    mouse.up()
    assert visitor.params["n"] == top_n


def test_hover_names_a_cell_and_a_click_opens_it(visit):
    visitor = visit("/?a=1&b=18")
    visitor.page.mouse.move(*visitor.cell(46, 47, 154))
    expect(visitor.page.get_by_test_id("hover")).to_have_text(
        "Sonnet 46 Mine eye and heart are at a mortal war,"
        "Sonnet 47 Betwixt mine eye and heart a league is took,Score 0.4462"
    )
    visitor.page.mouse.click(*visitor.cell(46, 47, 154))
    expect(visitor.page.get_by_test_id("text-a")).to_contain_text("And my heart's right, thy inward love of heart.")
    expect(visitor.page.get_by_test_id("text-b")).to_contain_text("Awakes my heart, to heart's and eye's delight.")
    expect(visitor.page.locator("mark.s9").first).to_have_text("heart")
    assert (visitor.params["a"], visitor.params["b"]) == ("46", "47")
    visitor.page.go_back()
    expect(visitor.title).to_contain_text("Sonnet 1 and Sonnet 18")


def test_keyboard_pickers_and_list_choose_pairs(visit):
    visitor = visit()
    visitor.heatmap.press("ArrowRight")
    expect(visitor.title).to_contain_text("Sonnet 46 and Sonnet 48")
    visitor.page.get_by_role("combobox", name="First sonnet").fill("sonnet 18")
    visitor.page.keyboard.press("Enter")
    expect(visitor.title).to_contain_text("Sonnet 18 and Sonnet 48")
    visitor.page.get_by_role("link", name="13 · 58").click()
    expect(visitor.title).to_have_text("Sonnet 13 and Sonnet 58 0.4248")
    visitor.press("Options")
    visitor.choose("Measure", "Count-cosine")
    expect(visitor.title).to_have_text("Sonnet 13 and Sonnet 58 0.7519")
    visitor.choose("Preset", "Standard")
    expect(visitor.go("Compare").title).to_have_text("Sonnet 13 and Sonnet 58 0.7626")


def test_zoom_and_selection_survive_both_sliders(visit, article):
    visitor = visit("/?a=13&b=58")
    visitor.press("Zoom in")
    visitor.press("Zoom in")

    def names_at_a_point():
        visitor.page.mouse.move(0, 0)
        visitor.page.mouse.move(*visitor.cell(100, 30, 154))
        expect(visitor.page.get_by_test_id("hover")).to_be_visible()
        return visitor.page.get_by_test_id("hover").locator("b").all_inner_texts()

    zoomed, before = names_at_a_point(), visitor.pixels()
    assert zoomed != ["Sonnet 100", "Sonnet 30"]
    visitor.slider("Minimum").fill("0.1")
    expect(visitor.body).to_contain_text(f"{len(article.pairs(20, min_score=0.1))} of 11,781 pairs")
    assert visitor.pixels() != before
    visitor.slider("Top").fill("92")
    expect(visitor.title).to_have_text("Sonnet 13 and Sonnet 58 0.2976")
    assert (visitor.params["n"], visitor.params["min"]) == ("all", "0.1")
    assert names_at_a_point() == zoomed


def test_cluster_order_holds_still_and_the_image_saves(visit):
    visitor = visit("/?order=cluster")
    order = visitor.page.locator("canvas.axes").evaluate(ROW_LABELS)
    visitor.slider("Top").fill("60")
    expect(visitor.page.get_by_role("link", name="Order again")).to_be_visible()
    assert visitor.page.locator("canvas.axes").evaluate(ROW_LABELS) == order
    visitor.page.get_by_role("link", name="Order again").click()
    assert visitor.settle().page.locator("canvas.axes").evaluate(ROW_LABELS) != order
    visitor.press("Save image")
    assert Image.open(io.BytesIO(visitor.download("Save as PNG"))).width > 2000


@pytest.mark.parametrize("path", ["/?a=153&b=154&n=10&preset=standard", "/compare?a=153&b=154&n=10&preset=standard"])
def test_a_link_opens_on_a_cold_server(visit, path):
    with serving([sys.executable, "-m", "streamlit", "run", "app.py"], "--server.port") as (address, _):
        expect(visit(path, address).title).to_have_text("Sonnet 153 and Sonnet 154 0.4141")


def test_a_pooled_heatmap_keeps_a_lone_strong_pair(visit, tmp_path):
    texts = zipf_texts(2000, 100)
    texts[1500] = texts[300]
    (tmp_path / "many.csv").write_text("text\n" + "\n".join(texts))
    with serving([*SIMCORE, "app", tmp_path / "many.csv"]) as (address, _):
        visitor = visit("/?a=1&b=2&n=17&min=0.9", address)
        expect(visitor.heatmap).to_have_attribute("data-n", "17")
        expect(visitor.body).to_contain_text("1 of 1,999,000 pairs")
        image, box = (Image.open(io.BytesIO(visitor.heatmap.screenshot())).convert("L"), visitor.heatmap.bounding_box())
        x, y = round(1500 * box["width"] / 2000), round(300 * box["width"] / 2000)
        assert image.crop((x - 2, y - 2, x + 3, y + 3)).getextrema()[0] < 60
        visitor.page.mouse.move(*visitor.cell(302, 1502, 2000))
        expect(visitor.page.get_by_test_id("hover")).to_contain_text("Score 1.0000")
        visitor.page.mouse.click(*visitor.cell(302, 1502, 2000))
        expect(visitor.title).to_have_text("Document 301 and Document 1501 1.0000")
        visitor.slider("Top").press("End")
        assert visitor.params["stop"] == "17"
        expect(visitor.title).to_contain_text("Document 301 and Document 1501")


def test_a_corpus_too_large_to_draw_still_works(visit, tmp_path):
    texts = [f"{text} only{number}" for number, text in enumerate(zipf_texts(6000))]
    texts[5999] = texts[10]
    (tmp_path / "more.csv").write_text("text\n" + "\n".join(texts))
    with serving([*SIMCORE, "app", tmp_path / "more.csv"]) as (address, _):
        visitor = visit("/", address)
        expect(visitor.title).to_have_text("Document 11 and Document 6000 1.0000")
        expect(visitor.body).to_contain_text("Document 11 and its 99 nearest, of 6,000 documents")
        expect(visitor.body).to_contain_text("Rank 1 of 17,997,000 pairs")
        visitor.open("/structure?min=0.99")
        assert visitor.download("Download the sets").decode("utf-8-sig").count("only10\n") == 2


def test_dark_theme_and_phone(visit):
    visitor = visit(width=390, height=800, color_scheme="dark")
    expect(visitor.title).to_contain_text("Sonnet 46")
    assert visitor.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    assert Image.open(io.BytesIO(visitor.heatmap.screenshot())).convert("L").resize((1, 1)).getpixel((0, 0)) < 90


def test_a_proxy_s_name_can_be_allowed(visit):
    with serving([*SIMCORE, "app"], env={"STREAMLIT_SERVER_ALLOWED_HOSTS": "class.localhost"}) as (address, _):
        expect(visit("/", address.replace("127.0.0.1", "class.localhost")).title).to_contain_text("Sonnet 46")
