"""Markdown, by way of HTML."""

import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from simcore.errors import SimcoreError
from simcore.loading.notes import FILE, Note, described
from simcore.loading.prose import Prose
from simcore.loading.readers.html import page_text

_FRONT_MATTER = re.compile(  # YAML or TOML.
    r"(?:---|\+\+\+)[ \t]*\n((?:#.*\n){0,20}[\w-]+(?::| ?=).*\n(?:.*\n){0,100}?)(?:---|\.\.\.|\+\+\+)[ \t]*\n"
)
# What Pandoc and site generators add: {#id}, ::: fences, [@citations] and {{< shortcodes >}}.
_EXTENSIONS = re.compile(
    r"(?m)\{[#.][a-z][^{}\n]{0,200}\}|^:::.*| ?\[-?@[^\[\]]{1,200}\](?![(\[])|\{\{[<%][^{}]{0,300}\}\}"
)
# People write these straight under a paragraph, where CommonMark would read them as text.
_LINK_DEFINITION = re.compile(r"(?m)^(?=\[[^\[\]\n]{1,100}\]:[ \t]*<?https?://)")
_IMAGE_DATA = re.compile(r"data:[\w.+-]+/[\w.+-]+(?:;[\w=-]+){0,3};base64,[A-Za-z0-9+/=%]+")
_FOOTNOTE = re.compile(r"(?m)^\[\^([^\[\]\s]+)\]:[ \t]*")
_FOOTNOTE_MARK = re.compile(r"\[\^([^\[\]\s]+)\]")
_UNSEEN = re.compile(r"(?ims)^<!--.*?(-->|\Z)|^<(?:style|script)\b.*?(</(?:style|script)>|\Z)")
# Any other word in angle brackets, such as <your name>, is text.
_HTML_TAG = re.compile(
    r"(?i)<!--|</?(?:a|abbr|b|big|blockquote|br|center|cite|code|d[dlt]|del|details|div|em|figcaption|figure|font|"
    r"h[1-6r]|i|img|ins|kbd|li|mark|[ou]l|p|picture|r[pt]|ruby|s|small|source|span|strong|su[bp]|summary|table|"
    r"tbody|t[dhr]|thead|tt|u|iframe|svg|path|section|video|audio)(?:\s*/?>|\s[^<>=]*=)"
)
# markdown-it takes quadratic time over some inline markup, so a longer paragraph is read in pieces.
_PIECE = re.compile(r"(?s).{1,10000}\Z|.{1,10000}\n|.{1,10000} |.{10000}")
_MOST_UNCLOSED_BRACKETS = 50  # Each is tried as the start of a link. Past this, the piece stays as typed.
_LONGEST_ADDRESS = 200
# A table's rule would drop the extra cells of a row, and a quote's can take quadratic time.
_RULES_OFF = ["table", "blockquote", "html_block"]


def read_markdown(text: str, note: Note) -> Prose:
    """The text as it is shown, with its line breaks. A picture gives its caption."""
    header = _FRONT_MATTER.match(text)
    if header:
        note(f"Set aside the front matter of {FILE} ({described(header[1])}).")
        text = text[header.end() :]
    text = _IMAGE_DATA.sub("data:", text)
    text = _UNSEEN.sub(_nothing_if_closed, text)
    text = _without_footnote_marks(_EXTENSIONS.sub("", text))
    text = _LINK_DEFINITION.sub("\n", text)

    parser = _parser()
    links: dict[str, Any] = {}
    blocks = _parser().disable("inline").parse(text, links)
    for link in links.get("references", {}).values():  # It would be copied into each link that names it.
        link.update(href=link["href"][:_LONGEST_ADDRESS], title="")
    for block in blocks:
        if block.level >= parser.options["maxNesting"] - 1:
            raise SimcoreError("its lists are nested too deeply. End its name with .txt.")
        if block.type == "inline":
            pieces = [_inline_html(parser, piece, links) for piece in _PIECE.findall(block.content)]
            block.type = "html_block"
            block.content = "".join(pieces)
    note(f"Left out the Markdown marks, images and link addresses of {FILE}.")
    return page_text(parser.renderer.render(blocks, parser.options, links))


def _inline_html(parser: MarkdownIt, text: str, links: dict[str, Any]) -> str:
    if text.count("[") - text.count("]") > _MOST_UNCLOSED_BRACKETS:
        return escape(text).replace("\n", "<br>")
    return str(parser.renderInline(text, links))


def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"breaks": True, "html": True}).disable(_RULES_OFF)
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # No link is ever followed.
    parser.add_render_rule("image", _render_caption)
    parser.add_render_rule("html_inline", _render_tag)
    return parser


def _render_caption(renderer: Any, tokens: list[Token], index: int, options: Any, links: Any) -> str:
    caption = renderer.renderInlineAsText(tokens[index].children, options, links)
    return f"<img>{escape(caption)}<img>"


def _render_tag(renderer: Any, tokens: list[Token], index: int, options: Any, links: Any) -> str:
    markup = tokens[index].content
    if _HTML_TAG.match(markup):
        return markup
    return escape(markup)


def _nothing_if_closed(unseen: re.Match[str]) -> str:
    if unseen[1] or unseen[2]:
        return ""
    return unseen[0]


def _without_footnote_marks(text: str) -> str:
    """Each footnote stays where it is, as a paragraph. Otherwise "[^1]: Ibid." would be a link's address."""
    labels = set(_FOOTNOTE.findall(text))

    def unless_defined(mark: re.Match[str]) -> str:
        if mark[1] in labels:
            return ""
        return mark[0]

    return _FOOTNOTE_MARK.sub(unless_defined, _FOOTNOTE.sub("\n", text))
