"""The scripts, styles and fonts that the browser gets."""

from functools import cache

from simcore.runtime.paths import ASSETS

FONTS = ("eb-garamond-latin-400-normal.woff2", "eb-garamond-latin-ext-400-normal.woff2")
EXTENDED_LATIN = "U+0100-02AF,U+1E00-1EFF"


@cache
def source(*names: str) -> str:
    """Files of assets/web, joined. Scripts become one module, so a later one sees an earlier one's names."""
    return "\n".join((ASSETS / "web" / name).read_text(encoding="utf-8") for name in names)


def font_face(url: str, characters: str = "U+0-10FFFF") -> str:
    return f'@font-face{{font-family:"EB Garamond";src:url("{url}");font-display:swap;unicode-range:{characters}}}'
