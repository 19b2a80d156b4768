"""Documents as lists name them: by id and, where the ids say nothing, by their first words too."""

from collections.abc import Sequence

from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.phrases import shorten
from simcore.render.html import Linker, join, link, tag
from simcore.render.templates import after_templates
from simcore.results.comparison import Comparison
from simcore.results.neighbors import count_alike

_LONGEST_NAME = 40
_LONGEST_OPENING = 140


def first_words(corpus: Corpus, document: str, templates: Sequence[str] = ()) -> Markup | None:
    """The document's title or opening; None where its id says enough."""
    if corpus.has_telling_ids:
        return None
    position = corpus.position(document)
    words = shorten(corpus.titles[position] or after_templates(corpus.texts[position], templates), _LONGEST_OPENING)
    return tag("bdi.first-words", words)


def document_link(corpus: Corpus, document: str, href: str | None) -> Markup:
    """A link that has the document's name, and no more of it than a table has room for."""
    return link(corpus.short_name(document, _LONGEST_NAME), href, title=document)


def member_list(corpus: Corpus, documents: Sequence[str], linker: Linker, templates: Sequence[str] = ()) -> Markup:
    """Links to documents: a run of their ids or, where those say nothing, a line for each with its first words."""
    links = [link(corpus.short(document, _LONGEST_NAME), linker("document", doc=document)) for document in documents]
    if corpus.has_telling_ids:
        return tag("p", join(links, ", "))
    items = []
    for document, its_link in zip(documents, links, strict=True):
        items.append(tag("li", its_link, " ", first_words(corpus, document, templates)))
    return tag("ul.members", *items)


def neighborhood_phrase(neighborhood: Comparison, centre: str) -> str:
    """What a neighbourhood holds. Documents that only fill it up are not called near."""
    name = neighborhood.corpus.name(centre)
    alike = count_alike(neighborhood, centre)
    unlike = len(neighborhood) - 1 - alike
    if unlike == 0:
        return f"{name} and its {alike} nearest"
    rest = f"{unlike} with a score of {neighborhood.scale.farthest:g} against it"
    if alike == 0:
        return f"{name} and {rest}"
    return f"{name}, its {alike} nearest and {rest}"
