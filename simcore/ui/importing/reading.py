"""Loading what was given with what was picked, once for each state of the controls."""

from dataclasses import dataclass
from typing import Any

from simcore.corpus import Corpus
from simcore.loading.preview import Preview, preview
from simcore.ui.cache import remember
from simcore.ui.importing.picks import Picks
from simcore.ui.importing.uploads import Given


@dataclass(frozen=True)
class Reading:
    """What came of loading, and the keywords with which a script would get the same."""

    preview: Preview
    keywords: dict[str, Any]


def read(given: Given, picks: Picks, split: str, add_to: Corpus | None, add_to_token: str) -> Reading:
    """`add_to_token` tells one corpus that might be added to from another."""

    def remembered(keywords: dict[str, Any]) -> Preview:
        key = ("preview", given.ids, given.pasted, repr(keywords), add_to is not None, add_to_token)
        return remember(key, lambda: preview(given.uploads, is_among_others=add_to is not None, **keywords))

    keywords: dict[str, Any] = picks.keywords()
    if picks.keeps_html:
        keywords["keep_html"] = True
    if split != "auto":
        keywords["split"] = split
    found = remembered(keywords)

    # A level holds only while its book is alone, which takes a load to know.
    level = picks.get("level", found.lone_file)
    if level and found.levels:
        keywords["split"] = f"headings:{level}"
        found = remembered(keywords)
    return Reading(found, _simplified(keywords, found))


def _simplified(keywords: dict[str, Any], found: Preview) -> dict[str, Any]:
    """{file: value} becomes the bare value where it is the same for every file that it could concern."""
    simplified = dict(keywords)
    for keyword, by_file in keywords.items():
        if not isinstance(by_file, dict):
            continue
        concerned = found.facts if keyword == "encoding" else found.tables
        first, *others = by_file.values()
        if by_file.keys() == set(concerned) and all(value == first for value in others):
            simplified[keyword] = first
    return simplified
