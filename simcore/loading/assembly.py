"""From batches to one corpus: distinct ids, and metadata that says where each document came from."""

import os
from collections import Counter
from itertools import chain

import pandas as pd

from simcore.corpus import Corpus
from simcore.loading import limits
from simcore.loading.notes import Report, quoted
from simcore.loading.parts import Batch, distinct
from simcore.loading.sources import shared_depth
from simcore.phrases import counted, listed

_EARLIER = ("sonnets", "original")


def assemble(batches: list[Batch], add_to: Corpus | None, report: Report) -> Corpus:
    earlier_ids, earlier_texts = (add_to.ids, add_to.texts) if add_to else ([], [])
    texts = earlier_texts + [text for batch in batches for text in batch.texts]
    limits.check(len(texts), "documents", "Load a part.")
    paths = _paths([batch.file for batch in batches])
    wanted = _ids(batches, paths, prefix=len(batches) > 1 or add_to is not None)
    new_ids = distinct(wanted, earlier_ids)
    if renamed := [new for new, old in zip(new_ids, wanted, strict=True) if new != old]:
        report.overall.append(f"Numbered {counted(len(renamed), 'repeated id')}: {_some(renamed)}.")
    ids = earlier_ids + new_ids
    _note_duplicates(ids, texts, len(earlier_ids), report)

    columns = _columns(batches, paths)
    metadata = pd.DataFrame(columns, index=pd.Index(new_ids, name="id"), dtype="str")
    summary = counted(len(new_ids), "document") + (f" from {len(set(paths)):,} files" * (len(set(paths)) > 1))
    if not add_to:
        return Corpus(ids, texts, metadata, report.sentences(f"Loaded {summary}."))
    notes = [*add_to.notes, *report.sentences(f"Added {summary} to the {len(add_to):,} already there.")]
    return Corpus(ids, texts, _appended(add_to, metadata), notes)


def _paths(files: list[str]) -> list[str]:
    """The names without the folder or zip that holds them all, or one that only wraps other folders."""
    folders = [file.split("/")[:-1] for file in files]
    shared = min(shared_depth(folders), max(1, max(map(len, folders)) - 1))
    return [file.split("/", shared)[-1] for file in files]


def _stem(path: str) -> str:
    stem, suffix = os.path.splitext(path)
    # In "Mr. Darcy" and "v1.2", what follows the dot is part of the name.
    return stem if suffix[1:].isalpha() else path


def _ids(batches: list[Batch], paths: list[str], prefix: bool) -> list[str]:
    """A file's id is the shortest of name, folder/name and folder/name.ext that is its alone."""
    forms = {path: (_stem(path.rpartition("/")[2]), _stem(path), path) for path in paths}
    counts = Counter(chain.from_iterable(map(set, forms.values())))
    ids: list[str] = []
    for batch, path in zip(batches, paths, strict=True):
        name = next((form for form in forms[path] if counts[form] == 1), path)
        if batch.whole:
            ids.append(name)
        elif prefix and batch.local_ids:
            name = f"{name} {batch.sheet}".strip() if len(forms) > 1 else batch.sheet or name
            ids += [f"{name} {local}" for local in batch.ids]
        else:
            ids += batch.ids
    return ids


def _columns(batches: list[Batch], paths: list[str]) -> dict[str, list[str]]:
    own = list(dict.fromkeys(name for batch in batches for name in batch.metadata))
    limits.check(len(own) * sum(len(batch.ids) for batch in batches), "cells", "Load fewer tables at once.")
    columns = [
        [cell for batch in batches for cell in batch.metadata.get(name) or [""] * len(batch.ids)] for name in own
    ]
    several = len(set(paths)) > 1 and not all(batch.whole for batch in batches)
    origins = {
        "file": paths if several else [],
        "sheet": [batch.sheet for batch in batches],
        "folder": [path.rpartition("/")[0] for path in paths],
    }
    for name, values in origins.items():
        if any(values):
            own.append(name)
            columns.append([value for batch, value in zip(batches, values, strict=True) for _ in batch.ids])
    return dict(zip(distinct(own, ["id"]), columns, strict=True))


def _appended(corpus: Corpus, added: pd.DataFrame) -> pd.DataFrame:
    """Both tables, with a column that tells the earlier documents from those of each addition."""
    earlier = corpus.metadata.copy()
    ours = [
        name
        for name in earlier.columns
        if str(name).startswith("source")
        and corpus.column(name)[0] in _EARLIER
        and corpus.column(name)[-1].startswith("added")
    ]
    if ours:
        source = ours[-1]
        added = added.set_axis(distinct(list(added.columns), [source]), axis="columns")
    else:
        source = distinct(["source"], [*earlier.columns, *added.columns])[0]
        earlier[source] = _EARLIER[corpus.noun != "sonnet"]
    additions = earlier[source].nunique()
    added = added.assign(**{source: "added" if additions == 1 else f"added {additions}"})
    names = list(dict.fromkeys([*earlier.columns, *added.columns]))
    limits.check(len(names) * (len(earlier) + len(added)), "cells", "Remove the columns that you do not need.")
    both = pd.concat([earlier.astype("str"), added])
    return both.astype("str").fillna("").rename_axis("id")


def _note_duplicates(ids: list[str], texts: list[str], first_new: int, report: Report) -> None:
    firsts = dict(zip(reversed(texts), reversed(range(len(texts))), strict=True))
    copies = [(n, firsts[text]) for n, text in enumerate(texts[first_new:], first_new) if firsts[text] < n]
    if copies:
        named = listed([f"{quoted(ids[copy])} (same as {quoted(ids[first])})" for copy, first in copies])
        report.overall.append(f"Kept {counted(len(copies), 'duplicate')} of an earlier text: {named}.")


def _some(ids: list[str]) -> str:
    return listed(list(map(quoted, ids)))
