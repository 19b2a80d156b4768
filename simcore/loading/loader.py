"""`load`: the stages in order, with a failure in one file kept from the others."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.loading import formats, limits, sources
from simcore.loading.assembly import assemble
from simcore.loading.decoding import check_encoding
from simcore.loading.notes import FILE, FileReport, Note, Report, quoted
from simcore.loading.outline.gutenberg import without_licence
from simcore.loading.outline.splitting import Split, split_prose, split_rows
from simcore.loading.parts import Batch, Table
from simcore.loading.prose import Prose
from simcore.loading.sources import File, Upload
from simcore.loading.tables import columns
from simcore.loading.tables.columns import ColumnChoice
from simcore.loading.tables.frames import read_frame
from simcore.loading.tables.reading import is_table, read_tables
from simcore.phrases import counted, listed
from simcore.runtime import progress
from simcore.words.spelling import LETTER_OR_DIGIT

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame | Upload


def load(
    source: Source | Sequence[Source],
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    encoding: str | None = None,
    split: str = "auto",
    add_to: Corpus | None = None,
) -> Corpus:
    """Read a file, folder, zip, DataFrame or `Upload`, or a list of them. `notes` says what was done.

    `split` is "auto" (a lone file at its headings), "none", "headings", "paragraphs", "words:500" or
    "marker:***". With `add_to`, the new documents follow that corpus. Raises `ColumnChoice` when a
    table's text column is not evident.
    """
    way = Split.parse(split)
    if not isinstance(add_to, Corpus | None):
        raise SimcoreError("add_to takes a Corpus, such as one that load returned.")
    if encoding is not None:
        check_encoding(encoding)
    # A DataFrame's columns may be named by numbers.
    text_column, id_column = (None if name is None else str(name) for name in (text_column, id_column))
    named = [name for name in (text_column, id_column) if name is not None]
    report = Report()
    items = _items(source, report)
    contents: list[tuple[FileReport, Prose | Table]] = []
    tried = 0
    for done, item in enumerate(items, 1):
        name = item.name if isinstance(item, File) else "DataFrame"
        about = report.about(name)
        with _skipping(about):
            if isinstance(item, File) and is_table(item):
                tried += 1
                contents += [(about, table) for table in read_tables(item, encoding, named, about.note)]
            elif isinstance(item, File):
                kind = formats.format_of(item)
                tried += 1
                # A marker such as *** or ## is Markdown too, and would be gone from the rendered text.
                kind = "text" if kind == "markdown" and way.marker else kind
                contents.append((about, formats.read(item, kind, encoding, about.note)))
            else:
                tried += 1
                contents.append((about, read_frame(item)))
        progress.report("Reading files", done, len(items))
    if way.way == "auto":
        lone = tried == 1 and not add_to and all(isinstance(part, Prose) for _, part in contents)
        way = Split("headings" if lone else "none")
    batches = _batches(contents, text_column, id_column, way, report)
    if not batches:
        raise SimcoreError(report.failure())
    return assemble(batches, add_to, report)


def _items(source: Source | Sequence[Source], report: Report) -> list[File | pd.DataFrame]:
    given: list[Any] = list(source) if isinstance(source, list | tuple) else [source]
    for each in given:
        if not isinstance(each, str | os.PathLike | pd.DataFrame | Upload) or (isinstance(each, str) and not each):
            raise SimcoreError(
                f"Cannot load {repr(each)[:60]}. Give the path of a file, folder or zip, or a DataFrame. "
                "For texts in memory, use Corpus.from_texts."
            )
    if all(isinstance(each, Upload) for each in given):
        # A browser sends files in no dependable order.
        given.sort(key=lambda upload: sources.order(upload.name))
    given = [Path(os.path.expanduser(each)) if isinstance(each, str | os.PathLike) else each for each in given]
    names = sources.path_names([each for each in given if isinstance(each, Path)])
    items: list[File | pd.DataFrame] = []
    for each in given:
        if isinstance(each, Path):
            items += sources.from_path(each, names[each], report)
        else:
            items += sources.from_upload(each, report) if isinstance(each, Upload) else [each]
    return items


@contextmanager
def _skipping(about: FileReport) -> Iterator[None]:
    try:
        yield
    except ColumnChoice:
        raise
    except SimcoreError as error:
        about.failure = str(error)


def _batches(
    contents: list[tuple[FileReport, Prose | Table]],
    text_column: str | None,
    id_column: str | None,
    way: Split,
    report: Report,
) -> list[Batch]:
    tables = [(about.name, part) for about, part in contents if isinstance(part, Table) and part.columns]
    columns.check_named(tables, text_column, id_column)
    if not tables and (text_column or id_column):
        report.overall.append("There is no table, so the columns that were named were not used.")
    batches, total = [], 0
    for about, part in contents:
        file = about.name
        if isinstance(part, Table) and part.sheet:
            about = report.about(f"{file} (sheet {quoted(part.sheet)})")
            about.is_counted = False
        note = about.note
        with _skipping(about):
            if isinstance(part, Table):
                rows = columns.batch_of(file, part, text_column, id_column, note)
                batches.append(split_rows(_without_empty(rows, note), way, note))
            else:
                prose = without_licence(part, note)
                if not LETTER_OR_DIGIT.search(prose.text):
                    raise SimcoreError(formats.EMPTY)
                batches.append(split_prose(file, prose, way, note))
            total += len(batches[-1].ids)
        limits.check(total, "documents", "Load a part.")
    return batches


def _without_empty(batch: Batch, note: Note) -> Batch:
    keep = list(map(bool, map(LETTER_OR_DIGIT.search, batch.texts)))
    if not any(keep):
        raise SimcoreError("no letters or digits in its text column. Choose another.")
    if all(keep):
        return batch
    empty = [quoted(name) for name, kept in zip(batch.ids, keep, strict=True) if not kept]
    note(f"Skipped {counted(len(empty), 'empty row')} of {FILE}, with no letters or digits: {listed(empty)}.")
    metadata = {name: list(compress(cells, keep)) for name, cells in batch.metadata.items()}
    ids, texts = list(compress(batch.ids, keep)), list(compress(batch.texts, keep))
    return replace(batch, ids=ids, texts=texts, metadata=metadata)
