"""One set against another, in the browser."""

from playwright.sync_api import expect


def point_at(visitor, row, column, shape):
    """Where a cell is on the screen, counting from 1."""
    box = visitor.heatmap.bounding_box()
    return box["x"] + (column - 0.5) * box["width"] / shape[1], box["y"] + (row - 0.5) * box["height"] / shape[0]


def test_rows_chosen_in_the_menu_give_a_rectangle_that_takes_pointer_keys_and_zoom(visit, article):
    visitor = visit()
    visitor.press("Arrange")
    visitor.choose("Rows by", "group")
    visitor.choose("Rows to compare", "Rival Poet")
    expect(visitor.body).to_contain_text("1,341 of 1,341 pairs")
    visitor.page.keyboard.press("Escape")
    visitor.page.locator(".lede").click()
    box = visitor.settle().heatmap.bounding_box()
    assert box["width"] > 2 * box["height"]

    visitor.page.mouse.move(*point_at(visitor, 2, 77, (9, 154)))
    expect(visitor.page.get_by_test_id("hover")).to_contain_text(f"{article.explain('79', '77', 20).score:.4f}")
    visitor.page.mouse.click(*point_at(visitor, 2, 78, (9, 154)))
    expect(visitor.title).to_contain_text("Sonnet 79 and Sonnet 78")
    visitor.heatmap.press("ArrowRight")  # Past the cell where 79 meets itself.
    expect(visitor.title).to_contain_text("Sonnet 79 and Sonnet 80")

    visitor.press("Zoom in")
    assert visitor.params["zoom"] == "0,39.75,77"
    visitor.page.reload()
    expect(visitor.title).to_contain_text("Sonnet 79 and Sonnet 80")
    visitor.settle().page.mouse.click(*point_at(visitor, 9, 1.25, (9, 77)))
    expect(visitor.title).to_contain_text("Sonnet 86 and Sonnet 41")

    visitor.go("Structure")
    expect(visitor.body).to_contain_text("do not follow the chosen rows and columns")
    visitor.page.get_by_role("link", name="Draw all against all").click()
    expect(visitor.body).to_contain_text("11,781 of 11,781 pairs")
