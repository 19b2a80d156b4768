"""Every colour of the app and the report. The stylesheets, the canvas and the charts all take theirs from here.

Streamlit's theme in .streamlit/config.toml and assets/icon.svg must repeat a few; tests/test_web.py holds them equal.
"""

from typing import Any, NamedTuple


class Colour(NamedTuple):
    """One colour, as it is in each theme."""

    light: str
    dark: str


# The stylesheets have each of these as a variable, such as var(--ink).
THEMED = {
    "ink": Colour("#24221e", "#e9e6de"),
    "soft": Colour("#645f55", "#a8a49a"),  # Notes and labels.
    "paper": Colour("#fdfcf8", "#16171b"),
    "panel": Colour("#f3f0e7", "#23252b"),
    "rule": Colour("#e0dbcd", "#35373e"),
    "accent": Colour("#1f5f94", "#86bdf0"),  # Links and scores.
    "control": Colour("#1f5f94", "#4a90cf"),  # Streamlit's buttons and switches.
    "glow": Colour("#f5b83d", "#7d560e"),  # Behind a shared word.
    "bar": Colour("#e5a52a", "#c48f2a"),
    "error": Colour("#a33b00", "#ffab73"),
    "diagonal": Colour("#b9b4a8", "#55565c"),
    "mark": Colour("#c2410c", "#ff9d5c"),  # Around the chosen cell.
}

# A heatmap's colours, from the least alike to the most.
SCALE = (
    Colour("#fbf8ee", "#181a20"),
    Colour("#d4e8c4", "#283766"),
    Colour("#76c4ba", "#277198"),
    Colour("#2e88b5", "#3eafa6"),
    Colour("#243e91", "#a6dba0"),
    Colour("#0a123e", "#faf5be"),
)

# The rest serve both themes.
# As many as the most clusters that are suggested. Colour-blind readers can tell the first six apart.
GROUPS = (
    *("#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#0072b2", "#d55e00", "#b8a900", "#8856c8", "#9c6236", "#7fd08a"),
    *("#d62f5f", "#17c3c9", "#6b7d1f", "#ff9f8f", "#4f5bd5", "#e3d44a", "#a8328f", "#2d7f86", "#b9a6f0", "#c9a47c"),
)
FIRST_SERIES = "#3b87b8"
SECOND_SERIES = "#d98a1f"
QUIET_SERIES = "#8a8a8a"
PRINT_PAPER = "#ffffff"
_PLAIN_VARIABLES = {
    "first-series": FIRST_SERIES,
    "second-series": SECOND_SERIES,
    "alert": "#d55e00",
    "shadow": "#00000033",
    "tag": THEMED["control"].light,  # White text on it is legible in either theme.
}


def stylesheet() -> str:
    """The colours as CSS variables, and a class for each group (.g0, .g1 and so on) that sets var(--g)."""
    variables = [f"--{name}: light-dark({colour.light}, {colour.dark});" for name, colour in THEMED.items()]
    variables += [f"--{name}: {colour};" for name, colour in _PLAIN_VARIABLES.items()]
    rules = [f":root {{ {' '.join(variables)} }}"]
    rules += [f".g{number} {{ --g: {colour}; }}" for number, colour in enumerate(GROUPS)]
    return "\n".join(rules)


def for_canvas() -> dict[str, Any]:
    """The colours that the browser paints a heatmap with. Those of a `scale` are [red, green, blue], to be mixed."""
    palette: dict[str, Any] = {"groups": GROUPS, "printPaper": PRINT_PAPER}
    for theme in Colour._fields:
        palette[theme] = {name: getattr(THEMED[name], theme) for name in ("ink", "soft", "diagonal", "mark")}
        palette[theme]["scale"] = [channels(getattr(colour, theme)) for colour in SCALE]
    return palette


def group_colour(number: int) -> str:
    """The colour with this number, from 0. Past the last they begin again, and -1 is that of no group."""
    if number < 0:
        return THEMED["soft"].light
    return GROUPS[number % len(GROUPS)]


def channels(colour: str) -> list[int]:
    """Red, green and blue, from 0 to 255."""
    return list(bytes.fromhex(colour.removeprefix("#")))
