"""The scripts, styles and fonts that the browser gets.

The scripts are the ES modules of assets/web, each known by its path there, such as "plot/cells.js".
The app serves them as they are (see ui/static.py). A report carries them inside itself.
"""

import hashlib
import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache

from markupsafe import Markup

from simcore.render import palette
from simcore.render.html import tag
from simcore.runtime.paths import ASSETS

LATIN_FONT = "eb-garamond-latin-400-normal.woff2"
EXTENDED_LATIN_FONT = "eb-garamond-latin-ext-400-normal.woff2"
FONTS = {LATIN_FONT: "U+0-10FFFF", EXTENDED_LATIN_FONT: "U+0100-02AF,U+1E00-1EFF"}

_FOLDER = ASSETS / "web"
_SHARED_STYLES = ("reading.css", "reuse.css", "picker.css", "themes.css")
# The path in `import { clamp } from "../plot/canvas.js";`
_IMPORTED_PATH = re.compile(r'(?<= from ")\.\.?/[\w/.-]+\.js(?=";)')


@cache
def modules() -> Mapping[str, str]:
    """The source of every module, by name."""
    paths = sorted(_FOLDER.rglob("*.js"))
    return {path.relative_to(_FOLDER).as_posix(): path.read_text(encoding="utf-8") for path in paths}


@cache
def modules_version() -> str:
    """A short checksum that changes when any module does."""
    everything = json.dumps(modules()).encode()
    return hashlib.sha256(everything).hexdigest()[:12]


def modules_needed(entry: str) -> list[str]:
    """The names of a module and of all that it imports, directly or not."""
    needed = [entry]
    for name in needed:  # The list grows as it is read.
        for path in _IMPORTED_PATH.findall(modules()[name]):
            imported = _resolve(path, name)
            if imported not in needed:
                needed.append(imported)
    return needed


def embedded_scripts(entry: str) -> Markup:
    """Script tags that run a module with nothing to fetch: an import map holds each module as a data: URL."""
    imports = {f"simcore/{name}": _embedded_module(name) for name in modules_needed(entry)}
    import_map = tag("script", Markup(json.dumps({"imports": imports})), type="importmap")
    start = tag("script", Markup(f'import "simcore/{entry}";'), type="module")
    return import_map + start


def embedded_styles(name: str) -> Markup:
    """A style tag with nothing to fetch: the Latin font, the shared styles, and the stylesheet of this name."""
    font = (ASSETS / "fonts" / LATIN_FONT).read_bytes()
    return styles(name, {LATIN_FONT: _data_url("font/woff2", font)})


def styles(name: str, font_urls: Mapping[str, str]) -> Markup:
    """A style tag with the fonts at these URLs, the shared styles, and the stylesheet of this name."""
    font_faces = [_font_face(url, FONTS[font]) for font, url in font_urls.items()]
    sheets = [*font_faces, palette.stylesheet(), *map(_stylesheet, _SHARED_STYLES), _stylesheet(name)]
    return tag("style", Markup("\n".join(sheets)))


def _resolve(path: str, importer: str) -> str:
    """The module that an import means: "../focus.js" in "explorer/reader.js" is "focus.js"."""
    folder = posixpath.dirname(importer)
    return posixpath.normpath(posixpath.join(folder, path))


def _embedded_module(name: str) -> str:
    """Nothing is relative to a data: URL, so the module's imports take their names in the import map."""
    source = _IMPORTED_PATH.sub(lambda path: f"simcore/{_resolve(path[0], name)}", modules()[name])
    return _data_url("text/javascript", source.encode())


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


@cache
def _stylesheet(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _font_face(url: str, characters: str) -> str:
    return f'@font-face{{font-family:"EB Garamond";src:url("{url}");font-display:swap;unicode-range:{characters}}}'
