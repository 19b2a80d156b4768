"""The browser's modules load wherever the app is served, and assume nothing of a measure's scale."""

import socket
import socketserver
import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from simcore.render import palette, web
from simcore.ui import static
from tests.serving import SIMCORE, serving


@contextmanager
def proxy(address, prefix):
    """Serves the app under a prefix, which it strips from each request."""

    def relay(source, target, change=lambda data: data):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(change(data))
            target.shutdown(socket.SHUT_WR)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as app:
                threading.Thread(target=relay, args=(app, self.request), daemon=True).start()
                relay(self.request, app, lambda data: data.replace(f"GET {prefix}/".encode(), b"GET /"))

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}{prefix}"
        server.shutdown()


def walk_from_a_deep_link_to_the_heatmap(visit, address):
    """The visit fails on any request outside the address."""
    visitor = visit("/compare?a=13&b=58", address).go("Heatmap")
    expect(visitor.heatmap).to_have_attribute("data-n", "20")
    visitor.page.mouse.click(*visitor.cell(46, 47, 154))
    expect(visitor.title).to_have_text("Sonnet 46 and Sonnet 47 0.4462")
    visitor.settle().page.reload()
    expect(visitor.title).to_have_text("Sonnet 46 and Sonnet 47 0.4462")


def test_under_a_base_path(visit):
    with serving([*SIMCORE, "app"], env={"STREAMLIT_SERVER_BASE_URL_PATH": "class/texts"}) as (address, _):
        walk_from_a_deep_link_to_the_heatmap(visit, f"{address}/class/texts")


def test_behind_a_proxy_that_adds_a_path(visit, server):
    with proxy(server, "/tools/simcore") as address:
        walk_from_a_deep_link_to_the_heatmap(visit, address)


def test_only_this_version_s_modules_are_served(browser, server):
    context = browser.new_context()
    url = f"{server}/{static.module_url('plot/cells.js')}"
    assert "immutable" in context.request.get(url).headers["cache-control"]
    assert context.request.get(url.replace(web.modules_version(), "earlier")).status == 404
    assert context.request.get(url.replace("plot/cells.js", "app.css")).status == 404
    context.close()


MOUNT = """async ([url, data]) => {
    const { default: render } = await import(new URL(url, document.baseURI));
    render({ parentElement: document.body, data, setTriggerValue: (_, move) => (window.changes = move.changes) });
}"""
PIXEL = """(canvas, [row, column]) => {
    const cell = canvas.width / 3;
    return [...canvas.getContext("2d").getImageData((column + 0.5) * cell, (row + 0.5) * cell, 1, 1).data].slice(0, 3);
}"""


@pytest.mark.parametrize(
    ("slider", "labels", "pairs", "fade_below", "strict"),
    [
        ('min="-1" max="1" step="1" value="-1"', ["−1", "0", "1"], [3, 2, 1], [0, 1, 2], "0"),
        ('min="0.5" max="3.5" step="1.5" value="3.5"', ["0.5", "2.0", "3.5"], [1, 2, 3], [2, 1, 0], "2"),
    ],
    ids=["negative", "distance"],
)
def test_a_scale_of_any_range_and_direction(browser, server, slider, labels, pairs, fade_below, strict):
    frame = {"row": 0, "column": 0, "rowStep": 1, "columnStep": 1, "width": 3, "pairs": 3}
    frame["cells"] = b64encode(bytes([0, 2, 0, 2, 0, 1, 0, 1, 0])).decode()
    frame["shades"] = b64encode(bytes([51, 102, 255])).decode()
    frame["threshold"] = {"labels": labels, "pairs": pairs, "fadeBelow": fade_below}
    frame["key"] = {"title": "Trial", "ends": ["far", "near"], "ticks": []}
    parts = "topValue thresholdValue plot a b more error title rank texts closest reader card".split()
    html = "".join(f'<div data-part="{part}"></div>' for part in parts)
    html += f'<input type="range" data-part="top" min="1" max="1"><input type="range" data-part="threshold" {slider}>'
    data = {"html": html, "query": "", "noun": "text", "batch": 1, "palette": palette.for_canvas()}
    data["stops"] = [{"n": "all", "label": "all words"}]
    data["axes"] = {"ids": list("xyz"), "labels": list("xyz"), "bands": [], "groups": []}
    data["state"] = {"n": "all", "viewport": None, "threshold": None, "a": "x", "b": "y"}

    page = browser.new_page()
    page.route("**/blank", lambda route: route.fulfill(body="<body></body>", content_type="text/html"))
    page.route("**/_simcore/frames?*", lambda route: route.fulfill(json={"frames": [frame]}))
    page.goto(f"{server}/blank")
    page.evaluate(MOUNT, [static.module_url("heatmap.js"), data])
    handle, described = page.locator("[data-part=threshold]"), page.locator("[data-part=thresholdValue]")
    heatmap, scale = page.get_by_test_id("heatmap"), palette.for_canvas()["light"]["scale"]

    def colours_by_level():
        return [heatmap.evaluate(PIXEL, cell) for cell in ([0, 2], [1, 2], [1, 0])]

    def threshold_in_url():
        return page.evaluate("window.changes")["min"]

    expect(described).to_have_text(f"{labels[pairs.index(3)]} · 3 of 3 pairs")
    assert colours_by_level() == [scale[1], scale[2], scale[5]]
    rest = handle.input_value()
    handle.fill(strict)
    expect(described).to_have_text(f"{labels[1]} · 2 of 3 pairs")
    faded, *kept = colours_by_level()
    assert faded == pytest.approx(scale[0], abs=5) and kept == [scale[2], scale[5]]
    assert threshold_in_url() == strict
    handle.fill(rest)
    assert threshold_in_url() is None
    page.close()
