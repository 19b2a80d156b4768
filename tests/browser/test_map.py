"""Reading the map, lassoing it, and keeping the clusters."""

import io

import pandas as pd
from playwright.sync_api import expect


def test_a_lasso_becomes_the_selection_and_a_dot_opens_its_text(visit, article):
    visitor = visit("/structure?show=map")
    mouse = visitor.page.mouse
    box = visitor.page.get_by_test_id("map").bounding_box()
    places = article.map(20).set_index("document")
    middle = (places.max() + places.min()) / 2

    mouse.move(box["x"] + 3, box["y"] + 3)
    mouse.down()
    for across, down in [(0.5, 0), (0.5, 1), (0, 1)]:
        mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=3)
    mouse.up()
    left_half = places.index[places.x < middle.x]
    expect(visitor.page.get_by_test_id("picked")).to_have_text(f"{len(left_half)} of 154 sonnets picked")
    saved = pd.read_csv(io.BytesIO(visitor.download("Download the places")), dtype={"document": str})
    assert saved.document.tolist() == left_half.tolist()

    # The map is as high as the canvas, less a margin, or as wide.
    box = visitor.settle().page.get_by_test_id("map").bounding_box()  # The note on the lasso has moved it down.
    spans = places.max() - places.min()
    scale = min((box["width"] - 72) / spans.x, (box["height"] - 72) / spans.y)
    document = left_half[0]
    x, y = (places.loc[document] - middle) * scale
    mouse.move(box["x"] + box["width"] / 2 + x, box["y"] + box["height"] / 2 - y)
    expect(visitor.page.locator(".card")).to_contain_text(f"Sonnet {document}")
    mouse.down()
    mouse.up()
    expect(visitor.page.locator("[aria-current]")).to_have_text("Document")
    assert visitor.params["a"] == document and "pick" in visitor.params


def test_a_renamed_cluster_is_saved_as_a_column(visit):
    visitor = visit("/structure?k=3")
    visitor.press("Rename")
    visitor.type("Its name", "*Time* <b>")
    expect(visitor.page.get_by_test_id("theme").first).to_contain_text("1: *Time* <b>")
    visitor.page.keyboard.press("Escape")
    visitor.press("Save as a column")
    visitor.page.get_by_role("button", name="Save", exact=True).click()
    expect(visitor.body).to_contain_text("saved as the column “cluster”")

    visitor.page.get_by_role("link", name="Compare their keywords").click()
    expect(visitor.body).to_contain_text("1. *Time* <b>")

    visitor.open(f"/structure?show=map&colour=cluster&corpus={visitor.params['corpus']}")
    expect(visitor.page.locator(".map-key")).to_contain_text("*Time* <b>")
