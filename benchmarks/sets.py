"""The work for one set against another follows the cells that are wanted; and a drag over them keeps its pace."""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import simcore
from benchmarks.browser import DRAG, opening, timed
from benchmarks.common import corpus_at
from tests.browser.visitor import Visitor
from tests.serving import SIMCORE, chromium, serving

FEW_ROWS = 30


def processor_seconds(work: Callable[[], Any]) -> float:
    """The median of three runs, after one that is not timed."""
    work()
    seconds = []
    for _ in range(3):
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    return statistics.median(seconds)


def print_work(name: str, analysis: simcore.Analysis, pair_count: int) -> None:
    pairs = processor_seconds(lambda: analysis.pairs(limit=100))
    neighbors = processor_seconds(lambda: analysis.neighbors(k=10))
    print(f"{name:>12}{pair_count:16,}{pairs * 1000:12.0f} ms{neighbors * 1000:12.0f} ms")


def in_the_library(corpus: simcore.Corpus) -> None:
    """The last so many documents against all."""
    analysis = simcore.analyze(corpus)
    size = len(corpus)
    print(f"{'rows':>12}{'pairs':>16}{'closest 100':>15}{'neighbours':>15}")
    for rows in (FEW_ROWS, 10 * FEW_ROWS, 100 * FEW_ROWS, 300 * FEW_ROWS):
        if rows < size:
            pair_count = rows * (size - rows) + rows * (rows - 1) // 2
            print_work(f"{rows:,}", analysis.compare(corpus.ids[-rows:]), pair_count)
    print_work("all", analysis, size * (size - 1) // 2)


def click_anywhere(visitor: Visitor, chooser: random.Random) -> float:
    box = visitor.settle().heatmap.bounding_box()
    x = box["x"] + chooser.random() * box["width"] * 0.9
    y = box["y"] + chooser.random() * box["height"] * 0.5
    return timed(visitor, "pointerup", ".pair-title", lambda: visitor.page.mouse.click(x, y))


def in_the_app(source: str, corpus: simcore.Corpus) -> None:
    """The heatmap of the last few documents against all."""
    link = "/?" + urlencode({"these": f"{corpus.ids[-FEW_ROWS]}..{corpus.ids[-1]}"})
    with serving([*SIMCORE, "app", source]) as (address, _), chromium() as browser:
        visitor = Visitor(browser, address)
        first = opening(visitor, link, "[data-testid=heatmap]")
        visitor.page.wait_for_selector("[data-ready]", timeout=600_000)
        _, between_frames = visitor.settle().page.evaluate(DRAG)
        chooser = random.Random(0)
        click = statistics.median(click_anywhere(visitor, chooser) for _ in range(9))
    print(f"{FEW_ROWS} rows in the app: first heatmap {first:.1f} s, a click {click * 1000:.0f} ms,", end=" ")
    print(f"a drag {1000 / statistics.mean(between_frames):.0f} frames a second")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="a file, or `sonnets`")
    source = parser.parse_args().corpus
    corpus = corpus_at(source)
    print(corpus)
    in_the_library(corpus)
    in_the_app(source, corpus)
