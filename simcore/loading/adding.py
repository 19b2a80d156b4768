"""One corpus after another, with a column that tells them apart."""

import re
from dataclasses import replace

import pandas as pd

from simcore.corpus import Corpus, Trace
from simcore.loading import limits
from simcore.loading.assembly import copies_notes, renaming_notes
from simcore.loading.parts import distinct
from simcore.phrases import counted

_ADDITION = re.compile(r"added(?: ([0-9]{1,9}))?")
_LOADED = re.compile(r"(.*)Loaded (.*)\.")


def appended(corpus: Corpus, added: Corpus, label: str = "") -> Corpus:
    """Both corpora. The added documents have `label` in the source column, or else "added", "added 2" and so on.

    The added corpus's report comes first, as it opens with what was left out.
    """
    column = source_column(corpus)
    if column:
        added = replace(added, metadata=added.metadata.set_axis(distinct(list(added.metadata), [column]), axis=1))
    else:
        column = distinct(["source"], [*corpus.metadata, *added.metadata])[0]
        first_label = "original"
        if corpus.noun != "document":
            first_label = f"{corpus.noun}s"
        corpus = _marked(corpus, column, first_label)
    both = joined_corpora(corpus, _marked(added, column, label or next_label(corpus)))

    new_ids = both.ids[len(corpus) :]
    id_of_text = dict(zip(reversed(corpus.texts), reversed(corpus.ids), strict=True))
    copies = [(name, id_of_text[text]) for name, text in zip(new_ids, added.texts, strict=True) if text in id_of_text]
    notes = [*_report(corpus, added), *renaming_notes(new_ids, added.ids), *copies_notes(copies)]
    if corpus.notes:
        notes += [f"Before that: {corpus.notes[0].removeprefix('Before that: ')}", *corpus.notes[1:]]
    return replace(both, notes=notes)


def joined_corpora(first: Corpus, second: Corpus) -> Corpus:
    """Both corpora, with the notes of the first. An id that is taken is numbered, and a missing value is ""."""
    size = len(first) + len(second)
    limits.check(size, "documents", "Load a part.")
    columns = {*first.metadata, *second.metadata}
    limits.check(len(columns) * size, "cells", "Remove the columns that you do not need.")

    metadata = _stacked(first.metadata, second.metadata)
    provenance = _stacked(first.provenance, second.provenance)
    noun = first.noun
    if first.noun != second.noun:
        noun = "document"
        provenance[Trace.NOUN.value] = pd.array([*first.nouns, *second.nouns], dtype="str")
    ids = first.ids + distinct(second.ids, first.ids)
    return replace(
        first, ids=ids, texts=first.texts + second.texts, metadata=metadata, noun=noun, provenance=provenance
    )


def source_column(corpus: Corpus) -> str | None:
    """The column that an earlier addition made, as against one of the user's with the same name."""
    for name in dict.fromkeys(corpus.traced(Trace.SOURCE_COLUMN)):
        if name in corpus.metadata:
            return str(name)
    return None


def next_label(corpus: Corpus) -> str:
    """What the next addition is called: "added", then "added 2"."""
    column = source_column(corpus)
    if column is None:
        return "added"
    matches = filter(None, map(_ADDITION.fullmatch, set(corpus.column(column))))
    numbers = [int(match[1] or 1) for match in matches]
    if not numbers:
        return "added"
    return f"added {max(numbers) + 1}"


def _report(corpus: Corpus, added: Corpus) -> list[str]:
    """The added corpus's report. "Loaded 2 documents." becomes "Added 2 documents to the 9 already there."."""
    ending = f" to the {len(corpus):,} already there."
    opening = _LOADED.fullmatch("".join(added.notes[:1]))
    if opening is None:
        return [f"Added {counted(len(added), added.noun)}{ending}", *added.notes]
    left_out, summary = opening.groups()
    return [f"{left_out}Added {summary}{ending}", *added.notes[1:]]


def _marked(corpus: Corpus, column: str, label: str) -> Corpus:
    metadata = corpus.metadata.copy()
    metadata[column] = label
    return replace(corpus, metadata=metadata).with_trace(Trace.SOURCE_COLUMN, column)


def _stacked(upper: pd.DataFrame, lower: pd.DataFrame) -> pd.DataFrame:
    both = pd.concat([upper.astype("str"), lower.astype("str")], ignore_index=True)
    return both.astype("str").fillna("")
