"""`load`: the stages in order, with a failure in one file kept from the others."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import TypeAlias, TypeVar

import pandas as pd

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.loading import formats, limits, sources
from simcore.loading.adding import appended
from simcore.loading.assembly import assemble
from simcore.loading.cells import cells_of
from simcore.loading.choices import Choices, FileChoices
from simcore.loading.metadata.describing import Describing
from simcore.loading.metadata.reading import MetadataSource
from simcore.loading.notes import FILE, FileReport, Note, Report, either, quoted, worded_errors
from simcore.loading.outline.gutenberg import without_licence
from simcore.loading.outline.splitting import Split, split_prose, split_rows
from simcore.loading.parts import Batch, Table
from simcore.loading.prose import Prose
from simcore.loading.sources import File, Upload
from simcore.loading.tables.columns import ColumnChoice
from simcore.loading.tables.documents import batch_of, check_named, columns_found
from simcore.loading.tables.frames import read_frame
from simcore.loading.tables.reading import is_table, read_tables
from simcore.loading.tables.sheets import about_sheet
from simcore.phrases import counted
from simcore.runtime import progress
from simcore.words.spelling import LETTER_OR_DIGIT

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame | Upload | Corpus
_Value = TypeVar("_Value")
ByFile: TypeAlias = _Value | Mapping[str, _Value] | None


def load(
    source: Source | Sequence[Source],
    *,
    text_column: ByFile[str] = None,
    id_column: ByFile[str] = None,
    sheet: ByFile[str | Sequence[str]] = None,
    header_row: ByFile[int] = None,
    encoding: ByFile[str] = None,
    keep_html: bool = False,
    split: str = "auto",
    metadata: MetadataSource | None = None,
    metadata_key: str | None = None,
    name_pattern: str | None = None,
    add_to: Corpus | None = None,
) -> Corpus:
    """Read a file, folder, zip, project, DataFrame, `Upload` or `Corpus`, or a list. `notes` says what was done.

    text_column   The column of texts. `ColumnChoice` is raised if it is not given and not evident.
    id_column     The column of ids. "" numbers the rows.
    sheet         The sheet of a workbook to read, or a list of sheets.
    header_row    The row that names the columns, from 1. 0 says that none does.
    encoding      The encoding of text files, in place of detection.
    keep_html     Leave tags and entities in a table's texts as they were typed.
    split         "auto" (a lone file at its headings), "none", "headings", "headings:2", "paragraphs",
                  "words:500" or "marker:***".
    metadata      A table or DataFrame with a row for each document or file, matched by id or file name.
    metadata_key  Its column of ids or file names, where that is not evident.
    name_pattern  The columns that the parts of a file's name go to: "author_title_year".
    add_to        A corpus that the new documents follow.

    Each of the first five takes one value for all files, or {file name: value} for some:

        load("answers.xlsx", sheet="Responses", text_column="What would you change?")
        load("letters/", encoding={"kraków.txt": "cp1250"})
    """
    if not isinstance(add_to, Corpus | None):
        raise SimcoreError("add_to takes a Corpus, such as one that load returned.")
    choices = Choices(
        text_column=text_column, id_column=id_column, sheet=sheet, header_row=header_row, encoding=encoding
    )
    loader = Loader(choices, Split.parse(split), keep_html=keep_html)
    with worded_errors(in_app=False):
        describing = Describing.of(metadata, metadata_key, name_pattern)
        corpus = loader.load(source, describing, is_among_others=add_to is not None)
    if add_to:
        return appended(add_to, corpus)
    return corpus


@dataclass(slots=True)
class _Contents:
    """What one file holds: running text, or else tables."""

    report: FileReport
    choices: FileChoices
    prose: Prose | None = None
    tables: Sequence[Table] = ()


class Loader:
    """One load. Afterwards, even if it failed, `report` and `lone_book` say what was found."""

    def __init__(self, choices: Choices, way: Split, *, keep_html: bool = False, in_app: bool = False) -> None:
        self.report = Report(in_app)
        self.lone_book: tuple[str, Prose] | None = None  # Its name and its text.
        self._choices = choices
        self._way = way
        self._keep_html = keep_html

    def load(self, source: Source | Sequence[Source], describing: Describing, *, is_among_others: bool) -> Corpus:
        """The corpus in this source. Whole corpora come before any files.

        Among other documents, ids such as "3" get their file's name.
        """
        items = describing.without_own_file(sources.gather(source, self.report))
        corpora = [item for item in items if isinstance(item, Corpus)]
        others = [item for item in items if not isinstance(item, Corpus)]
        if others or not corpora or self.report.files:
            corpora.append(self._corpus_of(others, is_among_others or bool(corpora)))
        elif self._choices.are_given or self._keep_html or self._way.way not in ("auto", "none"):
            raise SimcoreError("These documents have been read already, so only metadata can be chosen for them.")

        return describing.applied_to(reduce(appended, corpora))

    def _corpus_of(self, items: Sequence[File | pd.DataFrame], is_among_others: bool) -> Corpus:
        contents = self._read_all(items)
        self._check_choices(contents)
        batches = self._batches(contents)
        if not batches:
            raise SimcoreError(self.report.failure())
        corpus = assemble(batches, self.report, is_among_others=is_among_others)

        summary = counted(len(corpus), "document")
        files = len({batch.file for batch in batches})
        if files > 1:
            summary += f" from {files:,} files"
        return replace(corpus, notes=self.report.sentences(f"Loaded {summary}."))

    def _read_all(self, items: Sequence[File | pd.DataFrame]) -> list[_Contents]:
        names = [item.name if isinstance(item, File) else "DataFrame" for item in items]
        self._choices.check_files(names)
        contents = []
        for done, (name, item) in enumerate(zip(names, items, strict=True), 1):
            content = _Contents(self.report.about(name), self._choices.for_file(name))
            try:
                self._read(item, content)
                contents.append(content)
            except SimcoreError as error:
                content.report.failure = str(error)
            progress.report("Reading files", done, len(items))
        # A picture or a damaged file beside a book leaves it as much alone as it was.
        if len(contents) == 1 and contents[0].prose:
            self.lone_book = (contents[0].report.name, contents[0].prose)
        return contents

    def _read(self, item: File | pd.DataFrame, content: _Contents) -> None:
        note = content.report.note
        if not isinstance(item, File):
            content.tables = [read_frame(item)]
        elif is_table(item):
            content.tables = read_tables(item, content.choices, note)
        else:
            content.prose = self._read_prose(item, content.choices.encoding, note)

        for table in content.tables:
            note(columns_found(table))
        if content.tables and not any(table.columns for table in content.tables):
            raise SimcoreError(formats.EMPTY)

    def _read_prose(self, file: File, encoding: str | None, note: Note) -> Prose:
        kind = formats.format_of(file)
        # A marker such as *** or ## is Markdown too, and would be gone from the rendered text.
        if kind == "markdown" and self._way.marker:
            kind = "text"
        prose = without_licence(formats.read(file, kind, encoding, note), note)
        if not LETTER_OR_DIGIT.search(prose.text):
            raise SimcoreError(formats.EMPTY)
        return prose

    def _check_choices(self, contents: list[_Contents]) -> None:
        """What is named for all files must be in one of them, and what is named for one file must be in it."""
        for_all = self._choices.for_all
        all_tables = []
        for content in contents:
            tables = [(content.report.name, table) for table in content.tables]
            all_tables += tables
            if tables and content.choices.text_column != for_all.text_column:
                check_named(tables, FileChoices(text_column=content.choices.text_column))
            if tables and content.choices.id_column != for_all.id_column:
                check_named(tables, FileChoices(id_column=content.choices.id_column))

        if all_tables:
            check_named(all_tables, for_all)
        elif for_all.named_columns:
            self.report.overall.append("There is no table, so the columns that were named were not used.")
        if for_all.sheet and not any(table.is_from_workbook for _, table in all_tables):
            self.report.overall.append("No workbook was read, so the sheet that was named was not used.")

    def _batches(self, contents: list[_Contents]) -> list[Batch]:
        way = self._settled_way(contents)
        batches: list[Batch] = []
        documents = 0
        for content in contents:
            try:
                if content.prose is None:
                    new_batches = self._table_batches(content, way)
                else:
                    new_batches = [split_prose(content.report.name, content.prose, way, content.report.note)]
            except ColumnChoice:
                raise
            except SimcoreError as error:
                content.report.failure = str(error)
                continue
            batches += new_batches
            for batch in new_batches:
                documents += len(batch.ids)
            limits.check(documents, "documents", "Load a part.")
        return batches

    def _settled_way(self, contents: list[_Contents]) -> Split:
        """What "auto" means for these files."""
        if self._way.way != "auto":
            return self._way
        if self.lone_book:
            return Split("headings")
        if any(content.prose for content in contents):
            way_out = either(script='give split="headings" (--split)', app="set “Split” to “At headings”")
            self.report.overall.append(f"Did not split any file, as there are several. To split them, {way_out}.")
        return Split("none")

    def _table_batches(self, content: _Contents, way: Split) -> list[Batch]:
        """A batch for each table. A workbook fails only if all of its sheets do."""
        batches = []
        failures = []
        for table in content.tables:
            # Kept back until the table is known to load.
            about_table = FileReport(content.report.name, facts=content.report.facts)
            note = about_sheet(table.sheet, about_table.note)
            try:
                batch = batch_of(content.report.name, table, content.choices, self._keep_html, note)
                batches.append(split_rows(_with_lists(batch, way), way, note))
                content.report.remarks += about_table.remarks
            except ColumnChoice:
                raise
            except SimcoreError as error:
                failures.append(error)
                content.report.note(f"Left out sheet {quoted(table.sheet)} of {FILE}: {error}")
        if not batches:
            raise failures[0]
        return batches


def _with_lists(batch: Batch, way: Split) -> Batch:
    """Splitting copies metadata a cell at a time, for which lists are quicker."""
    if way.way == "none":
        return batch
    metadata = {name: cells_of(cells).to_pylist() for name, cells in batch.metadata.items()}
    return replace(batch, metadata=metadata)
