"""Markdown, by way of HTML."""

import re
from html import escape

from simcore.errors import SimcoreError
from simcore.loading.notes import FILE, Note, described
from simcore.loading.prose import Prose
from simcore.loading.readers.html import page_text

_YAML = re.compile(r"---[ \t]*\n([\w-]+:.*\n(?:.*\n){0,100}?)(?:---|\.\.\.)[ \t]*\n")
# markdown-it takes quadratic time over some inline markup, so a longer paragraph stays as typed.
_LONGEST_INLINE = 10_000


def read_markdown(text: str, note: Note) -> Prose:
    from markdown_it import MarkdownIt

    if header := _YAML.match(text):
        note(f"Set aside the front matter of {FILE} ({described(header[1])}).")
        text = text[header.end() :]
    # These rules would drop captions, footnotes and a row's extra cells; quotes can take quadratic time.
    off = ["image", "reference", "table", "blockquote"]
    parser = MarkdownIt("js-default", {"breaks": True}).disable(off)
    blocks = MarkdownIt("js-default").disable([*off, "inline"]).parse(text)
    for block in blocks:
        if block.level >= parser.options["maxNesting"] - 1:
            raise SimcoreError("its lists are nested too deeply. End its name with .txt.")
        if block.type == "inline":
            short = len(block.content) <= _LONGEST_INLINE
            html = parser.renderInline(block.content) if short else escape(block.content).replace("\n", "<br>")
            block.type, block.content = "html_block", html
    note(f"Left out the Markdown marks and link addresses of {FILE}.")
    return page_text(parser.renderer.render(blocks, parser.options, {}))
