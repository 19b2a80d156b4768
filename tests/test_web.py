"""The palette, the modules' addresses and the frames, without a browser."""

import re
import tomllib
from base64 import b64decode

import numpy as np
import pytest

from simcore.render import palette, web
from simcore.ui import answers, static
from tests.pages import view_of
from tests.serving import ROOT

COLOUR = re.compile(r"#[0-9a-fA-F]{3}(?:[0-9a-fA-F]{3})?(?:[0-9a-fA-F]{2})?\b|\b(?:rgb|hsl)a?\(\s*\d")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_streamlit_s_theme_repeats_the_palette(theme):
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    names = {"primaryColor": "control", "backgroundColor": "paper", "secondaryBackgroundColor": "panel"}
    names["textColor"] = "ink"
    assert config["theme"][theme] == {option: getattr(palette.THEMED[name], theme) for option, name in names.items()}


def test_the_icon_has_the_heatmap_s_colours():
    used = set(COLOUR.findall((ROOT / "assets" / "icon.svg").read_text(encoding="utf-8")))
    assert used and used <= {colour.light for colour in palette.SCALE}


def test_no_other_file_defines_a_colour():
    patterns = ["assets/web/**/*.js", "assets/web/*.css", "simcore/render/**/*.py", "simcore/ui/**/*.py", "pages/*.py"]
    files = [path for pattern in patterns for path in ROOT.glob(pattern)]
    assert [path.name for path in files if COLOUR.search(path.read_text(encoding="utf-8"))] == ["palette.py"]


def test_every_variable_in_the_styles_is_defined():
    styles = web.styles("app.css", {}) + web.styles("report.css", {})
    assert set(re.findall(r"var\((--[\w-]+)", styles)) <= set(re.findall(r"(--[\w-]+):", styles))


def test_every_module_is_reached_from_an_entry():
    sources = [path.read_text("utf-8") for folder in ("simcore", "pages") for path in (ROOT / folder).rglob("*.py")]
    mounted = re.findall(r'\bmount\("([\w-]+)"', "".join(sources))
    entries = ["report.js", *(f"{name}.js" for name in mounted)]
    reached = {name for entry in entries for name in web.modules_needed(entry)}
    assert reached == set(web.modules())


def test_a_change_to_one_module_moves_them_all(monkeypatch):
    before = static.module_url("heatmap.js")
    changed = web.modules() | {"plot/cells.js": "// Changed."}
    monkeypatch.setattr(web, "modules", lambda: changed)
    monkeypatch.setattr(web, "modules_version", web.modules_version.__wrapped__)
    assert static.module_url("heatmap.js") != before


def test_each_slider_step_counts_and_fades_the_pairs_that_it_names(article):
    (frame,) = answers.frames(view_of(preset="article", stops=20))["frames"]
    upper = np.triu_indices(154, 1)
    scores = article.matrix(20).to_numpy().round(6)[upper]
    levels = np.frombuffer(b64decode(frame["cells"]), np.uint8).reshape(154, 154)[upper]
    steps = frame["threshold"]
    assert frame["pairs"] == len(scores) and len(steps["labels"]) == 101
    for label, pairs, fade_below in zip(steps["labels"], steps["pairs"], steps["fadeBelow"], strict=True):
        passes = scores >= float(label)
        assert pairs == passes.sum()
        assert np.array_equal(levels >= fade_below, passes)

    shades = np.frombuffer(b64decode(frame["shades"]), np.uint8)[levels]
    high = float(frame["key"]["ends"][1].removeprefix("≥ "))
    assert shades / 255 == pytest.approx(np.minimum(scores / high, 1), abs=0.02)
    ticks = frame["key"]["ticks"]
    assert ticks and all(tick["at"] * high == pytest.approx(float(tick["label"]), abs=1e-4) for tick in ticks)
