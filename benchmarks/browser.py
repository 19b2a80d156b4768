"""The app in Chromium beside the plain app: the first heatmap, a drag step, a click, and the other pages.

With --kinds, only the drag and the clicks, under each kind of likeness.
"""

import argparse
import random
import statistics
import sys
import time
from functools import partial

from benchmarks.common import corpus_at, print_race
from tests.browser.visitor import Visitor
from tests.serving import SIMCORE, chromium, serving

PRESETS = {"words": "standard", "meaning": "meaning", "passages": "reuse", "style": "style"}

# The slider moves one stop in every frame, to and fro. This gives the times between frames or, with `readsPixels`,
# those from an input event until its pixels are in the canvas. Reading them back slows the frames.
DRAG = """async (readsPixels) => {
    const slider = document.querySelector('[data-part="top"]');
    const canvas = document.querySelector('[data-testid="heatmap"]');
    const steps = [], frames = [], last = +slider.max, opening = slider.value;
    for (let i = 0, before; i < 120; i++) {
        const now = await new Promise(requestAnimationFrame);
        if (before) frames.push(now - before);
        before = now;
        const start = performance.now();
        slider.value = Math.abs(i % (2 * last) - last);
        slider.dispatchEvent(new Event("input"));
        if (readsPixels) canvas.getContext("2d").getImageData(0, 0, 1, 1);
        steps.push(performance.now() - start);
    }
    slider.value = opening;
    slider.dispatchEvent(new Event("input"));
    slider.dispatchEvent(new Event("change"));
    return readsPixels ? steps : frames;
}"""

# From the next such event until the element's text has changed and been painted.
WATCH = """([event, selector]) => {
    const text = () => document.querySelector(selector)?.textContent, old = text();
    window.took = new Promise((done, fail) => addEventListener(event, (e) => {
        setTimeout(() => fail(new Error(`${selector} did not change`)), 60000);
        const look = () => text() && text() !== old
            ? requestAnimationFrame(() => done(performance.now() - e.timeStamp)) : requestAnimationFrame(look);
        look();
    }, { once: true, capture: true }));
}"""

# Under Meaning, long texts are shown before their light is final.
UNTIL_LIT = """async () => {
    const start = performance.now();
    while (document.querySelector('[data-part="texts"][aria-busy="true"]')) await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def timed(visitor: Visitor, event: str, selector: str, act) -> float:
    visitor.page.evaluate(WATCH, [event, selector])
    act()
    return visitor.page.evaluate("window.took") / 1000


def opening(visitor: Visitor, path: str, selector: str) -> float:
    start = time.perf_counter()
    visitor.page.goto(visitor.address + path, wait_until="commit")
    visitor.page.wait_for_function("s => document.querySelector(s)", arg=selector, timeout=300_000)
    return time.perf_counter() - start


def click_a_cell(visitor: Visitor, size: int, chooser: random.Random) -> float:
    row, column = chooser.randrange(1, size // 2), chooser.randrange(size // 2 + 1, size)
    point = visitor.cell(row, column, size)
    return timed(visitor, "pointerup", ".pair-title", lambda: visitor.page.mouse.click(*point))


def click_a_close_pair(visitor: Visitor, place: int) -> float:
    link = visitor.page.locator(".pairs a").nth(place)
    return timed(visitor, "pointerup", ".pair-title", link.click)


def frames_a_second(visitor: Visitor) -> float:
    return 1000 / statistics.mean(visitor.page.evaluate(DRAG, False))


def under_kind(visitor: Visitor, kind: str, size: int) -> str:
    """A random cell seldom has passages to mark, so the closest pairs are clicked too."""
    visitor.page.goto(f"{visitor.address}/?preset={PRESETS[kind]}")
    visitor.page.wait_for_selector("[data-ready]", timeout=600_000)
    chooser = random.Random(0)
    frames = frames_a_second(visitor.settle())
    clicks = [partial(click_a_cell, visitor, size, chooser)] * 5
    clicks += [partial(click_a_close_pair, visitor, place) for place in range(5)]
    shown = []
    lit = []
    for click in clicks:
        visitor.settle()
        shown.append(click())
        lit.append(shown[-1] + visitor.page.evaluate(UNTIL_LIT) / 1000)
    times = [statistics.median(shown[:5]), statistics.median(shown[5:]), max(shown), statistics.median(lit)]
    return f"{kind:10}{frames:10.0f}" + "".join(f"{seconds * 1000:11.0f} ms" for seconds in times)


def kinds(browser, source: str, size: int, names: list[str]) -> None:
    print(f"{'':10}{'frames/s':>10}{'any cell':>14}{'close pair':>14}{'slowest':>14}{'fully lit':>14}")
    with serving([*SIMCORE, "app", source]) as (address, _):
        visitor = Visitor(browser, address)
        for kind in names:
            print(under_kind(visitor, kind, size), flush=True)


def ours(browser, source: str, size: int) -> dict[str, float]:
    start = time.perf_counter()
    with serving([*SIMCORE, "app", source]) as (address, _):
        visitor, chooser = Visitor(browser, address), random.Random(0)
        found = {"first": opening(visitor, "/", "[data-testid=heatmap]"), "launch": time.perf_counter() - start}
        found["early click"] = statistics.median(click_a_cell(visitor, size, chooser) for _ in range(3))
        visitor.page.wait_for_selector("[data-ready]", timeout=600_000)
        found["between frames"] = 1 / frames_a_second(visitor.settle())
        found["drag"] = statistics.median(visitor.settle().page.evaluate(DRAG, True)) / 1000
        found["click"] = statistics.median(click_a_cell(visitor.settle(), size, chooser) for _ in range(9))
        for name, selector in (("Compare", ".compare"), ("Document", ".reading.columns"), ("Structure", ".findings")):
            link = visitor.settle().page.get_by_role("navigation").get_by_role("link", name=name)
            found[f"{name} page"] = timed(visitor, "click", selector, link.click)
        for name, selector in (("Network", ".network"), ("Groups", ".findings")):
            tab = visitor.settle().page.get_by_test_id("stButtonGroup").get_by_text(name)
            found[f"{name} part"] = timed(visitor, "click", selector, tab.click)
        if source != "sonnets":
            visitor.open("/corpus").page.locator("input[type=file]").set_input_files(source)
            start = time.perf_counter()
            visitor.page.get_by_role("button", name="Use these").click()
            visitor.heatmap.wait_for()
            found["upload to first heatmap"] = time.perf_counter() - start
        visitor.page.context.close()
    return found


def plain(browser, source: str) -> dict[str, float]:
    command = [sys.executable, "-m", "streamlit", "run", "benchmarks/plain_app.py"]
    start = time.perf_counter()
    with serving(command, "--server.port", env={"CORPUS": source}) as (address, _):
        visitor = Visitor(browser, address)
        found = {"first": opening(visitor, "/", ".hm image"), "launch": time.perf_counter() - start}
        slider = visitor.slider("Top")
        for key in ["ArrowRight"] * 5:  # The steps that are timed go back over these, so they are cached.
            timed(visitor.settle(), "keyup", ".gtitle", lambda key=key: slider.press(key))
        steps = [timed(visitor.settle(), "keyup", ".gtitle", lambda: slider.press("ArrowLeft")) for _ in range(5)]
        visitor.page.context.close()
    return found | {"drag": statistics.median(steps)}


def beside_the_plain_app(browser, source: str, size: int) -> None:
    mine = ours(browser, source, size)
    theirs = plain(browser, source) if size <= 2_000 else {}
    jobs = {"first": "First heatmap on a cold server", "launch": "Command to first heatmap", "drag": "Drag step"}
    for name in theirs:
        print_race(jobs[name], {"simcore": mine.pop(name), "plain app": theirs[name]})
    print(*(f"{jobs.get(name, name):36}{seconds * 1000:10.1f} ms" for name, seconds in mine.items()), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", default="sonnets", help="a file, `sonnets` or `federalist`")
    parser.add_argument("--kinds", nargs="*", choices=list(PRESETS), help="by default, all four")
    arguments = parser.parse_args()
    corpus = corpus_at(arguments.corpus)
    print(corpus)
    with chromium() as browser:
        if arguments.kinds is None:
            beside_the_plain_app(browser, arguments.corpus, len(corpus))
        else:
            kinds(browser, arguments.corpus, len(corpus), arguments.kinds or list(PRESETS))
