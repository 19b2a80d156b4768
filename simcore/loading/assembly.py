"""From batches to one corpus: distinct ids, and metadata that says where each document came from."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd
import pyarrow as pa

from simcore.corpus import Corpus, Trace
from simcore.loading import limits
from simcore.loading.cells import TEXT, Cells, cells_of, joined
from simcore.loading.notes import Report, quoted
from simcore.loading.parts import Batch, distinct
from simcore.loading.sources import shared_depth
from simcore.phrases import counted, listed
from simcore.words.disguises import disguised


def assemble(batches: list[Batch], report: Report, *, is_among_others: bool) -> Corpus:
    """The documents of the batches. Among others, ids such as "3" get their file's name."""
    texts = [text for batch in batches for text in batch.texts]
    paths = _paths([batch.file for batch in batches])
    wanted_ids = _ids(batches, paths, is_among_others=is_among_others or len(batches) > 1)
    ids = distinct(wanted_ids)
    report.overall += renaming_notes(ids, wanted_ids)
    report.overall += duplicate_notes(ids, texts)
    _note_disguises(ids, texts, report)

    columns = {name: pd.array(cells, dtype="str") for name, cells in _columns(batches, paths).items()}
    metadata = pd.DataFrame(columns, index=pd.RangeIndex(len(ids)), copy=False)
    return Corpus(ids, texts, metadata, provenance=_provenance(batches))


def _provenance(batches: list[Batch]) -> pd.DataFrame:
    sizes = [len(batch.ids) for batch in batches]
    batch_numbers = np.repeat(np.arange(len(batches)), sizes)
    parts: list[str] = []
    row_ids: list[str] = []
    rows_below: list[int | None] = []
    for batch in batches:
        parts += batch.ids
        row_ids += batch.row_ids or [""] * len(batch.ids)
        rows_below += batch.rows_below or [None] * len(batch.ids)

    columns = {
        Trace.FILE: cells_of([batch.file for batch in batches]).take(batch_numbers),
        Trace.SHEET: cells_of([batch.own_sheet for batch in batches]).take(batch_numbers),
        Trace.LAYOUT: cells_of([batch.layout for batch in batches]).take(batch_numbers),
        Trace.PART: pa.array(parts, TEXT),
        Trace.ROW: pa.array(row_ids, TEXT),
        Trace.ROWS_BELOW: pa.array(rows_below, pa.int64()).cast(TEXT).fill_null(""),
    }
    return pd.DataFrame({trace.value: pd.array(cells, dtype="str") for trace, cells in columns.items()}, copy=False)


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


def renaming_notes(ids: list[str], wanted_ids: list[str]) -> list[str]:
    """A sentence about the ids that had to be numbered, if any had."""
    if ids == wanted_ids:
        return []
    renamed = [quoted(name) for name, wanted in zip(ids, wanted_ids, strict=True) if name != wanted]
    return [f"Numbered {counted(len(renamed), 'repeated id')}: {listed(renamed)}."]


def duplicate_notes(ids: list[str], texts: list[str]) -> list[str]:
    """A sentence about the texts that have come before, if any have."""
    if len(set(texts)) == len(texts):
        return []
    first_ids: dict[str, str] = {}
    copies = []
    for name, text in zip(ids, texts, strict=True):
        first = first_ids.setdefault(text, name)
        if first != name:
            copies.append((name, first))
    return copies_notes(copies)


def copies_notes(copies: list[tuple[str, str]]) -> list[str]:
    """A sentence about these ids, each given with that of the earlier document that has the same text."""
    if not copies:
        return []
    described = [f"{quoted(name)} (same as {quoted(first)})" for name, first in copies]
    return [f"Kept {counted(len(copies), 'duplicate')} of an earlier text: {listed(described)}."]


def _note_disguises(ids: list[str], texts: list[str], report: Report) -> None:
    documents_by_kind = defaultdict(list)
    for position, kind, example in disguised(texts):
        documents_by_kind[kind].append(f"{quoted(ids[position])} (in {quoted(example)})")
    for kind, documents in documents_by_kind.items():
        report.overall.append(
            f"Found {kind} inside the words of {counted(len(documents), 'document')}: {listed(documents)}. "
            "Such words are counted as they look."
        )
