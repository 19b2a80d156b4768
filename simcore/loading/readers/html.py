"""HTML: the text that a reader sees, without the site around it or the printer's marks in it."""

import re
from collections.abc import Iterator
from itertools import islice

from simcore.loading.notes import FILE, Note
from simcore.loading.prose import Prose
from simcore.loading.readers.html_article import keep_article
from simcore.loading.readers.html_tree import Node, Page, parse_html, with_hiding_tags_as_text
from simcore.loading.readers.markup import LINE, PARAGRAPH, SPACE, Omissions, Writer, decode_markup
from simcore.loading.readers.note_marks import is_note_mark

CUT_SHORT = f"Some text of {FILE} may be missing: a tag, a quote or a comment in it is never closed."

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_GAPS = {
    **dict.fromkeys(("p", "pre", "blockquote", "table", "ul", "ol", "dl", "hr", "hgroup", *_LEVELS), PARAGRAPH),
    **dict.fromkeys(("section", "article", "header", "footer", "nav", "aside", "main", "figure"), PARAGRAPH),
    **dict.fromkeys(("div", "li", "tr", "dt", "dd", "caption", "figcaption", "address", "center"), LINE),
    **dict.fromkeys(("details", "summary", "form", "fieldset", "legend"), LINE),
    **dict.fromkeys(("td", "th", "button", "label", "textarea", "select", "img", "text"), SPACE),
}
_BOOK = re.compile(r"epub:type=|\*\*\* ?START OF TH\w+ PROJECT GUTENBERG")
# The meanings of epub:type and role.
_NOUNS = {noun: noun for noun in ("volume", "part", "chapter")} | {
    "doc-chapter": "chapter",
    "doc-part": "part",
    "division": "part",
    "z3998:poem": "poem",
    "z3998:essay": "essay",
    "se:short-story": "story",
}
_ASIDES = {
    **dict.fromkeys(("toc", "doc-toc", "loi", "landmarks", "page-list"), "the contents"),
    **dict.fromkeys(("cover", "titlepage", "halftitlepage", "imprint", "z3998:dramatis-personae"), "the front matter"),
    **dict.fromkeys(("colophon", "copyright-page"), "the publisher's pages"),
}
_PAGE_NUMBERS = {"pagenum", "pageno", "page-number", "pagenumber", "pagebreak", "doc-pagebreak", "linenum", "lnum"}
_NOTE_MARKS = {"noteref", "doc-noteref", "fnanchor", "footnote-ref", "backlink", "doc-backlink", "headerlink"}
_PAGE_CLASS = re.compile(r"(?:new|x-ebookmaker-)?(?:page|pg|pb)[_-]?(?:num|no|marker|\d+)?")
_NUMBER = re.compile(r"\W?(?:p\. ?)?(?:\d{1,4}|[ivxl]{1,7})\W?")
_PAGE_LABEL = re.compile(r"(?i)[\[{](?:pg|page)\.? ?(?:\d{1,4}|[ivxl]{1,7})[\]}]")
_WEB_MARK = re.compile(r"[#¶↩]+|\[[\w ]{1,16}\]")  # Such as "[a]" and "[citation needed]".
_RAISING = re.compile(r"(?i)vertical-align\s*:\s*super")
_NEVER_SHOWN = {"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "material-icons"}
_HIDING = re.compile(
    r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|font-size\s*:\s*0(?:p[xt])?\s*(?:;|$))"
)
_LONGEST_MARK = 30


def read_html(data: bytes, encoding: str | None, note: Note) -> Prose:
    """The whole of a book, or the article of a web page."""
    html = decode_markup(data, encoding, note)
    note(f"Left out the tags, page title, scripts, styles and images of {FILE}.")
    page = parse_html(html)
    if page.is_cut_short:
        note(CUT_SHORT)
    omissions = Omissions()
    if not _BOOK.search(html):
        keep_article(page, omissions)
    writer = PageWriter(omissions)
    writer.add(page)
    omissions.report(note)
    return writer.prose()


def page_text(html: str) -> Prose:
    """All the text that a fragment shows."""
    page = parse_html(html)
    if page.is_cut_short:
        page = parse_html(with_hiding_tags_as_text(html))
    writer = PageWriter(Omissions())
    writer.add(page)
    return writer.prose()


class PageWriter(Writer):
    """Writes pages one after another."""

    def __init__(self, omissions: Omissions) -> None:
        super().__init__()
        self.anchors: dict[str, int] = {}  # Where each id of the last page is in the text.
        self._omissions = omissions
        self._hidden: set[str] = set()
        self._page_length = 0
        self._preformatted = 0
        self._noun = ""  # Of the part whose heading is awaited.

    def add(self, page: Page) -> None:
        """Write one more page."""
        self.anchors = {}
        self._hidden = _hidden_selectors(page.styles)
        self._page_length = page.root.length
        self.gap(PARAGRAPH)
        visits = [self._visit(page.root)]
        while visits:
            child = next(visits[-1], None)
            if child is None:
                visits.pop()
            else:
                visits.append(self._visit(child))

    def _visit(self, node: Node) -> Iterator[Node]:
        for attribute in ("id", "name"):
            if attribute in node.attributes:
                self.anchors.setdefault(node.attributes[attribute], self.size)
        omitted = self._omitted_as(node)
        if omitted:
            self._omissions.add(omitted, node.text())
            return
        initial = node.attributes.get("alt", "").strip("“\"‘' ")
        if node.name == "img" and len(initial) == 1 and initial.isupper():
            self.write(initial)  # A chapter's decorated first letter.
            return
        if node.name == "br":
            self.line_break()

        meanings = node.tokens("epub:type", "role")
        noun = _meaning(meanings, _NOUNS)
        self._noun = noun or self._noun
        level = _heading_level(node)
        gap = _GAPS.get(node.name, "")
        self.gap(gap)
        self._preformatted += node.name == "pre"
        with self.aside(_meaning(meanings, _ASIDES)), self.heading(level, self._noun):
            yield from self._children(node)
        self._preformatted -= node.name == "pre"
        self.gap(gap)
        if level or noun:
            self._noun = ""

    def _children(self, node: Node) -> Iterator[Node]:
        for child in node.children:
            if isinstance(child, Node):
                yield child
            elif self._preformatted:
                self.verbatim(child)
            else:
                self.write(child)

    def _omitted_as(self, node: Node) -> str | None:
        """What the element is, if it is not the author's text."""
        if node.name == "del":
            return "the deleted text"
        if not node.attributes and node.name != "sup":
            return None
        classes = node.tokens("class", "epub:type", "role")
        if node.length <= _LONGEST_MARK:
            if _is_page_number(node, classes):
                return "the page and line numbers"
            if classes & _NOTE_MARKS or self._is_note_mark(node):
                return "the footnote marks"
        # A page that hides most of itself is shown by its scripts.
        if self._is_hidden(node, classes) and node.length < 0.9 * self._page_length:
            return "the hidden text"
        return None

    def _is_note_mark(self, node: Node) -> bool:
        is_link = node.name == "a" and "#" in node.attributes.get("href", "")
        is_raised = node.name == "sup" or _RAISING.search(node.attributes.get("style", "")) is not None
        if not is_raised and not is_link:
            return False
        text = _short_text(node)
        if not is_note_mark(text, before="") and not _WEB_MARK.fullmatch(text):
            return False
        inner_names = {child.name for child in islice(node.descendants(), _LONGEST_MARK) if isinstance(child, Node)}
        if is_link:
            return is_raised or "sup" in inner_names or (text[0] in "[*†‡#¶↩" and len(text) <= 6)
        return "a" in inner_names or not text.isdecimal() or is_note_mark(text, self.last_word())

    def _is_hidden(self, node: Node, classes: set[str]) -> bool:
        if node.attributes.get("hidden", "until-found") != "until-found" or classes & _NEVER_SHOWN:
            return True
        if _HIDING.search(node.attributes.get("style", "")):
            return True
        selectors = [f".{name}" for name in classes] + [f"#{name}" for name in node.tokens("id")]
        return any(selector in self._hidden or node.name + selector in self._hidden for selector in selectors)


def _short_text(node: Node) -> str:
    """The text of an element that may be a mark. Only its first few pieces are looked at."""
    return "".join(child for child in islice(node.descendants(), _LONGEST_MARK) if isinstance(child, str)).strip()


def _is_page_number(node: Node, classes: set[str]) -> bool:
    if node.name in _LEVELS:
        return False
    if classes & _PAGE_NUMBERS:
        return True
    text = _short_text(node)
    if any(map(_PAGE_CLASS.fullmatch, classes)) and _NUMBER.fullmatch(text):
        return True
    return _PAGE_LABEL.fullmatch(text) is not None


def _meaning(meanings: set[str], table: dict[str, str]) -> str:
    return min((table[meaning] for meaning in meanings if meaning in table), default="")


def _heading_level(node: Node) -> int | None:
    """An hgroup is one heading, of a number and a title."""
    if node.name == "hgroup" and node.length < 250:
        names = [child.name for child in node.children if isinstance(child, Node)]
        return min((_LEVELS[name] for name in names if name in _LEVELS), default=None)
    return _LEVELS.get(node.name)


def _hidden_selectors(styles: str) -> set[str]:
    """The selectors that the page's own styles hide on every screen, unless another rule may show them."""
    hidden, shown = set(), set()
    pieces = re.split(r"([{}])", re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", styles).lower())
    open_rules: list[str] = []
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            open_rules.append(text.rpartition(";")[2])
        elif open_rules:
            selectors = {selector.strip() for selector in open_rules.pop().split(",")}
            if not _HIDING.search(text):
                shown |= {selector.rpartition(" ")[2] for selector in selectors if "display" in text}
            elif not open_rules:
                hidden |= selectors
    return hidden - shown
