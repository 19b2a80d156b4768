"""The list of documents, from which they are opened for editing or removed."""

from functools import partial
from typing import Any

from markupsafe import Markup

from simcore import editing
from simcore.corpus import Corpus
from simcore.phrases import counted, first_line, shorten
from simcore.projects.project import ProjectChanged
from simcore.render.html import link, note, scroller, tag
from simcore.ui import address
from simcore.ui.components import mount, show
from simcore.ui.editing import changes
from simcore.ui.editing.document_form import document_form
from simcore.ui.editing.paging import Page, page_of
from simcore.ui.view import View

_ON_A_PAGE = 100
_LONGEST_NAME = 48


def documents_tab(view: View, corpus: Corpus) -> None:
    """Draw the list, or else the document that is open."""
    opened = changes.desk().opened
    if opened and opened.token == view.params.text("corpus") and corpus.has(opened.document):
        document_form(view, corpus, opened)
        return

    page = page_of(view, corpus, "documents", _ON_A_PAGE)
    if not len(page.found):
        show("none-found", note("No name, value or text has that."))
        return
    data = {"html": str(_markup(view, corpus, page)), "drawn": repr((changes.version_of(view), page.typed))}
    mount("document-list", "document-list", data, partial(_act, view, corpus, page, data["drawn"]))


def _markup(view: View, corpus: Corpus, page: Page) -> Markup:
    tick_all = tag("input", type="checkbox", data_part="all", aria_label="Tick all on this page")
    headings = [tag("th", heading, scope="col") for heading in (tick_all, "Name", "First line")]
    headings += [tag("th.number", "Characters", scope="col"), tag("td")]
    rows = [_row(view, corpus, int(position)) for position in page.shown]
    table = tag("table", tag("thead", tag("tr", *headings)), tag("tbody", *rows))

    buttons = [tag("button.tool", "Remove the ticked ones", data_action="remove", data_part="remove", disabled="")]
    if page.typed and len(page.shown) < len(page.found) < len(corpus):
        buttons.append(tag("button.tool", f"Remove all {len(page.found):,} found", data_action="remove found"))
    return tag("div.document-list", scroller("Documents", table), tag("p.tools", *buttons))


def _row(view: View, corpus: Corpus, position: int) -> Markup:
    document = corpus.ids[position]
    name = shorten(corpus.name(document), _LONGEST_NAME)
    text = corpus.texts[position]
    box = tag("input", type="checkbox", data_position=position, aria_label=f"Tick {name}")
    edit = tag("button.tool", "Edit", data_action="edit", data_position=position, aria_label=f"Edit {name}")
    cells = [
        tag("td", box),
        tag("td", link(name, view.link("document", doc=document), title=document)),
        tag("td", first_line(text), dir="auto"),
        tag("td.number", f"{len(text):,}"),
        tag("td", edit),
    ]
    return tag("tr", *cells)


def _act(view: View, corpus: Corpus, page: Page, drawn: str, pressed: dict[str, Any]) -> None:
    """The browser sends positions, which hold only for the list that it had."""
    address.stay()
    if pressed["drawn"] != drawn:
        changes.desk().refusal = str(ProjectChanged())
        return
    positions = [position for position in page.shown if position in pressed["positions"]]
    if pressed["action"] == "remove found":
        positions = list(page.found)
    documents = [corpus.ids[position] for position in positions]
    if not documents:
        return

    if pressed["action"] == "edit":
        desk = changes.desk()
        desk.turn += 1
        desk.opened = changes.Opened(view.params.text("corpus"), documents[0], corpus.texts[positions[0]], desk.turn)
        return
    what = counted(len(documents), "document")
    if len(documents) == 1:
        what = f"“{corpus.name(documents[0])}”"
    changes.apply(view, partial(editing.remove, documents=documents), f"Removed {what}")
