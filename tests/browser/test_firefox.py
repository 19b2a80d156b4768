"""The main job in a second browser."""

from tests.browser.firefox import firefox

HEATMAP = "[data-testid=heatmap]"
SLIDER = ".explorer input[type=range]"


def test_drag_click_and_read_both_sonnets(server, article, tmp_path):
    with firefox(tmp_path) as tab:
        tab.open(f"{server}/?a=1&b=18")
        tab.expect(".pair-title", "textContent", "Sonnet 1 and Sonnet 18")
        tab.expect(HEATMAP, "dataset.n", "20")
        picture = tab.read(HEATMAP, "toDataURL()")

        tab.point_at(SLIDER, 0.22, 0.5)
        tab.press()
        tab.point_at(SLIDER, 0.6, 0.5)
        top_n = tab.read(SLIDER, "value")
        assert top_n != "20"
        tab.expect(HEATMAP, "dataset.n", top_n)
        assert tab.read(HEATMAP, "toDataURL()") != picture
        tab.release()
        tab.expect("html", "ownerDocument.URL", f"n={top_n}")

        tab.point_at(HEATMAP, 46.5 / 154, 45.5 / 154)
        tab.press()
        tab.release()
        score = article.explain("46", "47", int(top_n)).score
        tab.expect(".pair-title", "textContent", f"Sonnet 46 and Sonnet 47 {score:.4f}")
        tab.expect("[data-testid=text-a]", "textContent", "Mine eye and heart are at a mortal war")
        tab.expect("[data-testid=text-b]", "textContent", "Betwixt mine eye and heart a league is took")
        tab.expect("[data-testid=text-a] mark.s9", "textContent", "heart")
        assert not tab.faults
