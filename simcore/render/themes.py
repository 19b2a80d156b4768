"""A card for each cluster."""

from collections.abc import Sequence

from markupsafe import Markup

from simcore.phrases import counted, shorten
from simcore.render.diagrams import swatch
from simcore.render.html import Linker, join, note, tag
from simcore.render.names import document_link
from simcore.render.palette import GROUPS
from simcore.render.templates import after_templates
from simcore.results.clustering.findings import stability_word
from simcore.results.clustering.found import Clusters

_TYPICAL = 3
_LONGEST_OPENING = 200


def cluster_card(
    clusters: Clusters, cluster: int, name: str, members: Markup, linker: Linker, templates: Sequence[str]
) -> Markup:
    """One cluster, counted from 0: its name, size and stability, its words, its typical texts, and its `members`."""
    corpus = clusters.corpus
    size = int(clusters.partition.sizes[cluster])
    facts = [counted(size, corpus.noun), f"{size / len(corpus):.0%}"]
    if clusters.k > 1:
        stability = clusters.stability[cluster]
        facts.append(f"{stability_word(stability)} ({stability:.2f})")

    heading = tag("h3", swatch(cluster % len(GROUPS)), f"{cluster + 1}: ", tag("bdi", name))
    words = []
    for word, share in clusters.words[cluster]:
        words.append(join([tag("bdi", word), tag("small", f"{share:.0%}")], "\N{NO-BREAK SPACE}"))
    return tag(
        "section.theme",
        heading,
        note(" · ".join(facts)),
        tag("p", join(words, ", ")),
        _openings(clusters, clusters.typical(cluster, _TYPICAL), linker, templates),
        tag("details", tag("summary", "Members, the most typical first"), members),
        data_testid="theme",
    )


def _openings(clusters: Clusters, documents: Sequence[str], linker: Linker, templates: Sequence[str]) -> Markup:
    corpus = clusters.corpus
    items = []
    for document in documents:
        text = after_templates(corpus.texts[corpus.position(document)], templates)
        opening = shorten(text, _LONGEST_OPENING)
        its_link = document_link(corpus, document, linker("document", doc=document))
        items.append(tag("li", tag("bdi", opening), " ", its_link))
    return tag("ul.typical", *items, aria_label="Typical texts")
