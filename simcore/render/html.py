"""HTML in which text stays text: a string is escaped unless it is already `Markup`."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from markupsafe import Markup, escape


class Linker(Protocol):
    def __call__(self, page: str, /, **changes: Any) -> str:
        """The address of a page, with these changes to the view."""


def tag(name: str, /, *children: Any, **attributes: Any) -> Markup:
    """`tag("p.note", "text", data_n=3)`. Children and attributes that are None are left out."""
    name, *classes = name.split(".")
    given = {"class": " ".join(classes) or None} | {key.replace("_", "-"): v for key, v in attributes.items()}
    opening = "".join(f' {key}="{escape(value)}"' for key, value in given.items() if value is not None)
    return Markup(f"<{name}{opening}>{join(children)}</{name}>")


def join(parts: Iterable[Any], between: str = "") -> Markup:
    return Markup(between).join(part for part in parts if part is not None)


def link(label: Any, href: str | None, **attributes: Any) -> Markup:
    return tag("a", label, href=href, dir="auto", **attributes) if href else tag("bdi", label)


def table(caption: str, head: Sequence[str], rows: Iterable[Sequence[Any]]) -> Markup:
    """Numbers are formatted and stand on the right. A long table scrolls."""
    rows = list(rows)
    kinds = [".number" if rows and isinstance(rows[0][i], int | float) else "" for i in range(len(head))]
    header = tag("tr", *(tag(f"th{kind}", name, scope="col") for name, kind in zip(head, kinds, strict=True)))
    body = (
        tag("tr", *(tag(f"td{kind}", _cell(value), dir="auto") for value, kind in zip(row, kinds, strict=True)))
        for row in rows
    )
    return scroller(caption, tag("table", tag("thead", header), tag("tbody", *body)))


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:.4f}" if value == value else "–"
    return f"{value:,}" if isinstance(value, int) else value


def scroller(label: str, *children: Any) -> Markup:
    return tag("div.scroll", *children, tabindex=0, role="group", aria_label=label)


def note(*children: Any) -> Markup:
    return tag("p.note", *children)
