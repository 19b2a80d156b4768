"""What the map asks for while the visitor points and clicks."""

from typing import Any

from simcore.phrases import shorten
from simcore.render.html import join, note, tag
from simcore.render.templates import after_templates
from simcore.ui.view import View

_LONGEST_OPENING = 400
_LONGEST_VALUE = 80


def dot(view: View) -> dict[str, Any]:
    """The card of the document that is `at` a position of the map, and the link's `changes` that open it."""
    corpus = view.selection.unpicked.corpus
    position = view.params.whole_number("at", 0, 0, len(corpus) - 1)
    document = corpus.ids[position]
    parts = [tag("p", tag("b", tag("bdi", corpus.name(document))))]
    column = view.params.text("colour")
    if column:
        values = view.selection.unpicked.remember(("column", column), [], lambda: corpus.column(column))
        value = values[position]
        parts.append(note(tag("bdi", column), ": ", tag("bdi", shorten(value, _LONGEST_VALUE) or "none")))
    else:
        parts.append(note(tag("bdi", _cluster_at(view, position))))
    opening = after_templates(corpus.texts[position], view.request.options.template)
    parts.append(tag("p", shorten(opening, _LONGEST_OPENING), dir="auto"))

    changes = view.params.with_first(document)
    if not view.selection.corpus.has(document):  # It is outside the lasso.
        changes["pick"] = None
    return {"html": join(parts), "changes": changes}


def _cluster_at(view: View, position: int) -> str:
    """Colours repeat, so the card names the dot's cluster. The opening screen does not wait for these imports."""
    from simcore.render.theme_colours import theme_colouring
    from simcore.ui.structure.cluster_choices import linked_keywords

    around = view.selection.unpicked
    keywords = linked_keywords(view, around)
    colouring = theme_colouring(around, keywords.get("k"), keywords.get("names"))
    group = colouring.groups[position]
    if group < 0:
        return "In no cluster"
    return f"Cluster {colouring.names[group]}"
