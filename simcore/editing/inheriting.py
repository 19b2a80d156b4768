"""What a document takes over from the one that it replaces: its id, and the metadata that it lacks."""

from dataclasses import replace

import pandas as pd

from simcore.corpus import Corpus, Trace
from simcore.editing.documents import all_ids
from simcore.loading.adding import source_column
from simcore.loading.parts import distinct

Succession = tuple[list[int], list[int]]  # The positions of some old documents, and of the new ones in their place.


def heirs_of(corpus: Corpus, added: Corpus, successions: list[Succession]) -> Corpus:
    """The added documents, with what they inherit. One with no partner gets the values that the whole old file had."""
    ids = list(added.ids)
    former_ids = added.traced(Trace.FORMER_IDS)
    renamed = added.traced(Trace.RENAMED)
    was_renamed = corpus.traced(Trace.RENAMED)
    old_parts = corpus.traced(Trace.PART).tolist()
    new_parts = added.traced(Trace.PART).tolist()
    inherited = [name for name in corpus.metadata if name != source_column(corpus)]
    old_cells = {name: corpus.column(name) for name in inherited}
    new_cells = {name: [""] * len(added) for name in inherited}
    new_cells |= {name: added.column(name).tolist() for name in added.metadata}

    for old, new in successions:
        partners = _partners(corpus, added, old, new, old_parts, new_parts)
        had_bare_ids = any(corpus.ids[position] == old_parts[position] for position in old)
        for position in new:
            partner = partners.get(position)
            if partner is not None and (len(old) == len(new) == 1 or old_parts[partner] == new_parts[position]):
                ids[position] = corpus.ids[partner]
                renamed[position] = was_renamed[partner]
            elif had_bare_ids and new_parts[position]:
                ids[position] = new_parts[position]
            if partner is not None:
                former_ids[position] = all_ids(corpus, [partner])
        if not partners:
            former_ids[new[0]] = all_ids(corpus, old)

        for name, cells in old_cells.items():
            shared = _shared_value([cells[position] for position in old])
            for position in new:
                if position in partners:
                    new_cells[name][position] = new_cells[name][position] or cells[partners[position]]
                elif name not in added.metadata:
                    new_cells[name][position] = shared

    metadata = pd.DataFrame(new_cells, index=range(len(added)), dtype="str")
    heirs = replace(added, ids=distinct(ids), metadata=metadata)
    return heirs.with_trace(Trace.FORMER_IDS, former_ids).with_trace(Trace.RENAMED, renamed)


def _partners(
    corpus: Corpus, added: Corpus, old: list[int], new: list[int], old_parts: list[str], new_parts: list[str]
) -> dict[int, int]:
    """For new documents, the old one with the same text or else the same id within its file.

    A bare number is such an id only if the texts that are unchanged have kept theirs: one more part shifts the rest.
    """
    if len(old) == len(new) == 1:
        return {new[0]: old[0]}
    by_part = {old_parts[position]: position for position in old}
    by_text = {corpus.texts[position]: position for position in old}
    partners = {}
    for position in new:
        text = added.texts[position]
        namesake = by_part.get(new_parts[position])
        if namesake is not None and corpus.texts[namesake] == text:
            partners[position] = namesake
        elif text in by_text:
            partners[position] = by_text[text]

    claimed = set(partners.values())
    have_moved = any(old_parts[partner] != new_parts[position] for position, partner in partners.items())
    numbers_hold = not have_moved and (bool(partners) or len(old) == len(new))
    for position in new:
        part = new_parts[position]
        namesake = by_part.get(part)
        is_free = position not in partners and namesake not in claimed
        if namesake is not None and is_free and (numbers_hold or not part.isdecimal()):
            partners[position] = namesake
    return partners


def _shared_value(values: list[str]) -> str:
    if len(set(values)) == 1:
        return values[0]
    return ""
