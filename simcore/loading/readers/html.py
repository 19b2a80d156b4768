"""HTML."""

import re
from contextlib import ExitStack

from lxml import etree

from simcore.loading import limits
from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Prose
from simcore.loading.readers.markup import LINE, PARAGRAPH, SPACE, Writer, decode_markup

_UNSEEN = {"title", "script", "style", "template", "noscript", "iframe", "rt", "rp"}
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_GAPS = {
    **dict.fromkeys(("p", "pre", "blockquote", "table", "ul", "ol", "dl", "hr", *_LEVELS), PARAGRAPH),
    **dict.fromkeys(("section", "article", "header", "footer", "nav", "aside", "main", "figure"), PARAGRAPH),
    **dict.fromkeys(("div", "li", "tr", "dt", "dd", "caption", "figcaption", "address", "center"), LINE),
    **dict.fromkeys(("details", "summary", "form", "fieldset", "legend", "option"), LINE),
    **dict.fromkeys(("td", "th", "button", "label", "textarea", "img", "text"), SPACE),
}


def read_html(data: bytes, encoding: str | None, note: Note) -> Prose:
    text = decode_markup(data, encoding, note)
    note(f"Left out the tags, page title, scripts, styles and images of {FILE}.")
    # Browsers show what follows these closing tags, and libxml2 may not.
    return page_text(re.sub(r"(?i)</(?:body|html)>", "", text))


def page_text(html: str) -> Prose:
    limits.check(html.count("<"), "tags")
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True, no_network=True)
    data = html.encode() or b" "
    # In pieces, so that a refusal stops the parser at once.
    for start in range(0, len(data), 2**16):
        parser.feed(data[start : start + 2**16])
    return parser.close()


class _Page:
    """Takes the parser's events. Building a tree takes quadratic time in the number of attributes."""

    def __init__(self) -> None:
        self.writer = Writer()
        self.open: list[ExitStack] = []
        self.unseen = self.preformatted = 0

    def start(self, name: str, attributes: object) -> None:
        self.open.append(ExitStack())
        limits.check(len(self.open), "unclosed tags", "Save the page as text.")
        self.unseen += name in _UNSEEN
        self.preformatted += name == "pre"
        if not self.unseen:
            self.writer.gap(_GAPS.get(name, ""))
            if name == "br":
                self.writer.line_break()
            elif name in _LEVELS:
                self.open[-1].enter_context(self.writer.heading(_LEVELS[name]))

    def data(self, text: str) -> None:
        if not self.unseen:
            (self.writer.verbatim if self.preformatted else self.writer.write)(text)

    def end(self, name: str) -> None:
        self.open.pop().close()
        if not self.unseen:
            self.writer.gap(_GAPS.get(name, ""))
        self.unseen -= name in _UNSEEN
        self.preformatted -= name == "pre"

    def close(self) -> Prose:
        return self.writer.prose()
