"""An HTML page as a tree. lxml's own tree takes quadratic time in the number of attributes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from lxml import etree

from simcore.loading import limits

_UNSEEN = {"title", "script", "style", "template", "noscript", "iframe", "rt", "rp", "select", "desc", "annotation"}
_END = "simcore-end"  # A tag that is put after the page, to see whether the parser gets there.
_PIECE = 2**16  # Bytes. The parser is fed in pieces, so that a refusal stops it at once.
# In XHTML any element may close itself. In HTML, <script/> would swallow the rest of the page.
_SELF_CLOSED = re.compile(r"(?i)<(title|script|style|iframe|textarea)\b[^<>]{0,500}/>")
# Browsers show what follows these closing tags, and libxml2 may not.
_PAGE_END = re.compile(r"(?i)</(?:body|html)>")


@dataclass(slots=True, eq=False)
class Node:
    """An element. Its lengths count the characters of all the text inside it."""

    name: str
    attributes: dict[str, str]
    children: list["Node | str"] = field(default_factory=list)
    length: int = 0
    link_length: int = 0  # Of the text of links to other pages.
    links: int = 0

    def tokens(self, *attributes: str) -> set[str]:
        """The words in these attributes, such as the element's classes."""
        return {word for name in attributes for word in self.attributes.get(name, "").lower().split()}

    def descendants(self) -> Iterator["Node | str"]:
        """All the elements and text inside this one, in order."""
        waiting = self.children[::-1]
        while waiting:
            child = waiting.pop()
            yield child
            if isinstance(child, Node):
                waiting += child.children[::-1]

    def elements(self) -> list["Node"]:
        """All the elements inside this one, in order."""
        return [child for child in self.descendants() if isinstance(child, Node)]

    def text(self, between: str = " ") -> str:
        """All the text inside, with no layout."""
        return between.join(child for child in self.descendants() if isinstance(child, str))

    def measure(self) -> None:
        """Work out the lengths from the children's."""
        self.length = self.link_length = self.links = 0
        for child in self.children:
            if isinstance(child, str):
                self.length += len(child.strip())
            else:
                self.length += child.length
                self.link_length += child.link_length
                self.links += child.links
        address = self.attributes.get("href")
        if self.name == "a" and address is not None and not re.match(r"#\w", address):
            self.link_length = self.length
            self.links = 1


@dataclass
class Page:
    """What a browser would show, with the page's style sheets."""

    root: Node
    styles: str
    has_scripts: bool
    is_cut_short: bool  # A tag, a comment or an unseen element is never closed, and hides all that follows it.


def parse_html(html: str) -> Page:
    """The page's tree. Scripts, styles and the like are in it as empty elements."""
    limits.check(html.count("<"), "tags")
    data = _SELF_CLOSED.sub("", _PAGE_END.sub("", html)).encode() + f"<{_END}>".encode()
    parser = etree.HTMLParser(target=_Builder(), encoding="utf-8", huge_tree=True, no_network=True)
    for start in range(0, len(data), _PIECE):
        parser.feed(data[start : start + _PIECE])
    return parser.close()


def with_hiding_tags_as_text(html: str) -> str:
    """For a fragment that is cut short, since its "<script>" or "<!--" is only mentioned."""
    return re.sub(rf"(?i)<(?=!--|/?(?:{'|'.join(_UNSEEN)})\b)", "&lt;", html)


class _Builder:
    """Takes the parser's events."""

    def __init__(self) -> None:
        self.open = [Node("", {})]
        self.styles: list[str] = []
        self.has_scripts = False
        self.unseen = 0
        self.is_at_end = False

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        limits.check(len(self.open), "unclosed tags", "Save the page as text.")
        node = Node(name, dict(attributes))
        self.has_scripts |= name == "script"
        if name == _END:
            self.is_at_end = not self.unseen
        elif not self.unseen:
            self.open[-1].children.append(node)
        self.unseen += name in _UNSEEN
        self.open.append(node)

    def data(self, text: str) -> None:
        node = self.open[-1]
        if node.name == "style" and node.attributes.get("media", "all") in ("all", "screen"):
            self.styles.append(text)
        if not self.unseen:
            node.children.append(text.removesuffix(f"<{_END}>"))

    def end(self, name: str) -> None:
        node = self.open.pop()
        self.unseen -= node.name in _UNSEEN
        node.measure()

    def close(self) -> Page:
        while len(self.open) > 1:
            self.end("")
        self.open[0].measure()
        return Page(self.open[0], "".join(self.styles), self.has_scripts, not self.is_at_end)
