"""From batches to one corpus: distinct ids, and metadata that says where each document came from."""

from collections import Counter, defaultdict

import pandas as pd

from simcore.corpus import Corpus
from simcore.loading import limits
from simcore.loading.cells import Cells, cells_of, joined
from simcore.loading.notes import Report, quoted
from simcore.loading.parts import Batch, distinct
from simcore.loading.sources import shared_depth
from simcore.phrases import counted, listed
from simcore.words.disguises import disguised


def assemble(batches: list[Batch], add_to: Corpus | None, report: Report) -> Corpus:
    """The documents of the batches, after those of `add_to`, with the finished report as their notes."""
    earlier_ids = add_to.ids if add_to else []
    earlier_texts = add_to.texts if add_to else []
    new_texts = [text for batch in batches for text in batch.texts]
    limits.check(len(earlier_texts) + len(new_texts), "documents", "Load a part.")

    paths = _paths([batch.file for batch in batches])
    wanted_ids = _ids(batches, paths, is_among_others=len(batches) > 1 or add_to is not None)
    new_ids = distinct(wanted_ids, earlier_ids)
    ids = earlier_ids + new_ids
    texts = earlier_texts + new_texts
    _note_renamed(new_ids, wanted_ids, report)
    _note_duplicates(ids, texts, len(earlier_ids), report)
    _note_disguises(new_ids, new_texts, report)

    columns = {name: pd.array(cells, dtype="str") for name, cells in _columns(batches, paths).items()}
    metadata = pd.DataFrame(columns, index=pd.RangeIndex(len(new_ids)), copy=False)
    summary = counted(len(new_ids), "document")
    files = len(set(paths))
    if files > 1:
        summary += f" from {files:,} files"
    if not add_to:
        return Corpus(ids, texts, metadata, report.sentences(f"Loaded {summary}."))
    notes = report.sentences(f"Added {summary} to the {len(add_to):,} already there.")
    return Corpus(ids, texts, _appended(add_to, metadata), notes + _earlier_notes(add_to))


def _earlier_notes(corpus: Corpus) -> list[str]:
    """The earlier report follows the new one, which has to open with what was left out."""
    if not corpus.notes:
        return []
    return [f"Before that: {corpus.notes[0]}", *corpus.notes[1:]]


def _paths(files: list[str]) -> list[str]:
    """The names without the folder or zip that holds them all, or one that only wraps other folders.

    all.zip/x.txt, all.zip/y.txt                x.txt, y.txt
    all.zip/wrap/a/x.txt, all.zip/wrap/b/y.txt  a/x.txt, b/y.txt
    all.zip/a/x.txt, all.zip/a/y.txt            a/x.txt, a/y.txt
    """
    folders = [folder.split("/")[:-1] for folder in {file[: file.rfind("/") + 1] for file in files}]
    deepest = max(map(len, folders))
    dropped = min(shared_depth(folders), max(1, deepest - 1))
    return [file.split("/", dropped)[-1] for file in files]


def _stem(path: str) -> str:
    stem, _, ending = path.rpartition(".")
    # In "Mr. Darcy" and "v1.2", what follows the dot is part of the name.
    return stem if stem and ending.isalpha() else path


def _file_ids(paths: list[str]) -> dict[str, str]:
    """For each file, the shortest of name, folder/name and folder/name.ext that is its alone."""
    forms = {}
    uses: list[str] = []
    for path in dict.fromkeys(paths):
        stem = _stem(path)
        forms[path] = (stem.rpartition("/")[2], stem, path)
        uses += set(forms[path])
    counts = Counter(uses)

    ids = {}
    for path, (name, stem, _) in forms.items():
        if counts[name] == 1:
            ids[path] = name
        elif counts[stem] == 1:
            ids[path] = stem
        else:
            ids[path] = path
    return ids


def _ids(batches: list[Batch], paths: list[str], is_among_others: bool) -> list[str]:
    file_ids = _file_ids(paths)
    ids: list[str] = []
    for batch, path in zip(batches, paths, strict=True):
        if batch.whole:
            ids.append(file_ids[path])
        elif is_among_others and batch.local_ids:
            prefix = f"{file_ids[path]} {batch.sheet}".strip()
            if batch.sheet and len(file_ids) == 1:
                prefix = batch.sheet
            ids += [f"{prefix} {local}" for local in batch.ids]
        else:
            ids += batch.ids
    return ids


def _columns(batches: list[Batch], paths: list[str]) -> dict[str, Cells]:
    """The batches' own metadata, and then where each document came from."""
    names = list(dict.fromkeys(name for batch in batches for name in batch.metadata))
    sizes = [len(batch.ids) for batch in batches]
    limits.check(len(names) * sum(sizes), "cells", "Load fewer tables at once.")
    columns = [_column(batches, name) for name in names]

    origins = {}
    if len(set(paths)) > 1 and not all(batch.whole for batch in batches):
        origins["file"] = paths
    origins["sheet"] = [batch.sheet for batch in batches]
    origins["folder"] = [path.rpartition("/")[0] for path in paths]
    for name, values in origins.items():
        if any(values):
            names.append(name)
            columns.append(cells_of([value for value, size in zip(values, sizes, strict=True) for _ in range(size)]))
    return dict(zip(distinct(names, ["id"]), columns, strict=True))


def _column(batches: list[Batch], name: str) -> Cells:
    """One column of metadata, which is blank for the batches that lack it."""
    parts = []
    blanks = 0
    for batch in batches:
        if name in batch.metadata:
            if blanks:
                parts.append(cells_of([""] * blanks))
            parts.append(cells_of(batch.metadata[name]))
            blanks = 0
        else:
            blanks += len(batch.ids)
    parts.append(cells_of([""] * blanks))
    return joined(parts)


def _appended(corpus: Corpus, added: pd.DataFrame) -> pd.DataFrame:
    """Both tables, with a column that tells the earlier documents from those of each addition."""
    earlier = corpus.metadata.copy()
    source = _source_column(corpus)
    if source:
        added = added.set_axis(distinct(list(added.columns), [source]), axis="columns")
    else:
        source = distinct(["source"], [*earlier.columns, *added.columns])[0]
        earlier[source] = "sonnets" if corpus.noun == "sonnet" else "original"

    addition = earlier[source].nunique()
    added[source] = "added" if addition == 1 else f"added {addition}"
    names = {*earlier.columns, *added.columns}
    limits.check(len(names) * (len(earlier) + len(added)), "cells", "Remove the columns that you do not need.")
    both = pd.concat([earlier.astype("str"), added], ignore_index=True)
    return both.astype("str").fillna("")


def _source_column(corpus: Corpus) -> str | None:
    """The column that an earlier addition made, as against one of the user's with the same name."""
    for name in reversed(corpus.metadata.columns):
        if str(name).startswith("source"):
            values = corpus.column(name)
            if values[0] in ("sonnets", "original") and values[-1].startswith("added"):
                return name
    return None


def _note_renamed(ids: list[str], wanted_ids: list[str], report: Report) -> None:
    if ids == wanted_ids:
        return
    renamed = [quoted(name) for name, wanted in zip(ids, wanted_ids, strict=True) if name != wanted]
    report.overall.append(f"Numbered {counted(len(renamed), 'repeated id')}: {listed(renamed)}.")


def _note_duplicates(ids: list[str], texts: list[str], first_new: int, report: Report) -> None:
    if len(set(texts)) == len(texts):
        return
    first_positions: dict[str, int] = {}
    copies = []
    for position, text in enumerate(texts):
        first = first_positions.setdefault(text, position)
        if first < position and position >= first_new:
            copies.append(f"{quoted(ids[position])} (same as {quoted(ids[first])})")
    if copies:
        report.overall.append(f"Kept {counted(len(copies), 'duplicate')} of an earlier text: {listed(copies)}.")


def _note_disguises(ids: list[str], texts: list[str], report: Report) -> None:
    documents_by_kind = defaultdict(list)
    for position, kind, example in disguised(texts):
        documents_by_kind[kind].append(f"{quoted(ids[position])} (in {quoted(example)})")
    for kind, documents in documents_by_kind.items():
        report.overall.append(
            f"Found {kind} inside the words of {counted(len(documents), 'document')}: {listed(documents)}. "
            "Such words are counted as they look."
        )
