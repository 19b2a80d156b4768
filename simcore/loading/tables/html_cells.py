"""Cells that hold HTML, as exports from forums, shops and rich-text boxes do."""

import html
import html.entities
import re

_ELEMENTS = (
    "a|abbr|article|b|big|blockquote|body|br|center|cite|code|dd|del|div|dl|dt|em|figcaption|figure|font|h[1-6]|"
    "head|hr|html|i|iframe|img|ins|kbd|li|link|mark|meta|o:p|ol|p|pre|q|s|script|section|small|span|strike|strong|"
    "style|sub|sup|table|tbody|td|tfoot|th|thead|title|tr|tt|u|ul"
)
# A text about HTML may mention "<div>" or "<p>". One that is written in it closes an element or breaks a line.
_SIGN_OF_TAGS = re.compile(rf"</(?:{_ELEMENTS})\s*>|<br\s*/?>|\A\s*<p>|<img\s[^<>]*src=[\"']", re.IGNORECASE)
_NOT_A_TAG = re.compile(
    rf"""<(?!/?(?:{_ELEMENTS})\s*/?>|(?:{_ELEMENTS})\s[^<>=]*+=[^<>]*+>|!--|!doctype)""", re.IGNORECASE
)
# Without its semicolon, the "&copy" of "?a=1&copy=2" is no entity.
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")


def holds_html(text: str) -> bool:
    """Whether a text has tags or entities."""
    if "<" in text and _SIGN_OF_TAGS.search(text):
        return True
    return "&" in text and _without_entities(text) != text


def as_plain_text(text: str) -> str:
    """The text as a browser shows it. What only looks like a tag, such as "<name>" or "a<b", stays."""
    if not _SIGN_OF_TAGS.search(text):
        return _without_entities(text)

    from simcore.loading.readers.html import page_text

    return page_text(_NOT_A_TAG.sub("&lt;", text)).text.strip()


def _without_entities(text: str) -> str:
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    if entity[0].startswith("&#"):
        return html.unescape(entity[0])
    return html.entities.html5.get(entity[0][1:], entity[0])
