"""Loading some files with what was picked, once for each state of the controls."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from simcore.loading import ColumnChoice, Upload
from simcore.loading.preview import Preview, preview
from simcore.ui.cache import remember
from simcore.ui.components import notice
from simcore.ui.importing.encodings import encoding_control
from simcore.ui.importing.picks import Picks
from simcore.ui.importing.splitting import level_control
from simcore.ui.importing.tables import table_controls


@dataclass(frozen=True)
class Reading:
    """What came of loading, and the keywords with which a script would get the same."""

    preview: Preview
    keywords: dict[str, Any]
    metadata: Upload | None


def read(
    uploads: list[Upload], files_key: Hashable, picks: Picks, *, is_among_others: bool, metadata: Upload | None = None
) -> Reading:
    """`files_key` tells these files from any others. `metadata` is the one of them that describes the rest."""

    def remembered(keywords: dict[str, Any]) -> Preview:
        key = ("preview", files_key, repr(keywords), is_among_others, metadata is None)
        return remember(key, lambda: preview(uploads, is_among_others=is_among_others, metadata=metadata, **keywords))

    keywords: dict[str, Any] = picks.keywords()
    if picks.keeps_html:
        keywords["keep_html"] = True
    if picks.split != "auto":
        keywords["split"] = picks.split
    found = remembered(keywords)

    # A level holds only while its book is alone, which takes a load to know.
    level = picks.get("level", found.lone_file)
    if level and found.levels:
        keywords["split"] = f"headings:{level}"
        found = remembered(keywords)
    return Reading(found, _simplified(keywords, found), metadata)


def reading_controls(found: Preview, picks: Picks) -> None:
    """Show the choices that these files leave: levels of headings, encodings, sheets and columns."""
    level_control(found, picks)
    encoding_control(found, picks)
    table_controls(found, picks)


def report_failure(found: Preview, picks: Picks) -> None:
    """Say why there is no corpus, or what has to be chosen first."""
    if picks.awaits_sheet:
        notice("Choose at least one sheet.")
    elif isinstance(found.error, ColumnChoice):
        notice(f"Which column of {found.error.file} holds the texts? Choose it under “Column of texts”.")
    else:
        notice(str(found.error), is_error=True)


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
