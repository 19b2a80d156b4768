"""The portable file, NAME.simcore: a zip of project.json and documents.jsonl. docs/projects.md defines it.

Every later release must read what this writes. The files tests/projects/format-1*.simcore hold them to it.
"""

import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar

import pandas as pd

from simcore.corpus import MAX_DOCUMENTS, Corpus
from simcore.errors import SimcoreError
from simcore.projects import columns
from simcore.projects.settings import Settings, usable
from simcore.runtime.writing import write_whole

SUFFIX = ".simcore"
VERSION = 1
LIMITS = {
    "bytes of notes and settings": 20_000_000,
    "values in notes, settings and categories": 250_000,
    "bytes of documents": 1_000_000_000,
    "documents": MAX_DOCUMENTS,
    "columns": 20_000,
    "cells": 40_000_000,
}

_HEADER = "project.json"
_DOCUMENTS = "documents.jsonl"
_TABLES = ("metadata", "provenance")
_MOST_ENTRIES = 100_000
_LONG_LINE = 1_000_000
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')
_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPED_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")
_NOUN = re.compile(r"[A-Za-z0-9 '\-\x80-\U0010ffff]{1,40}")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, OverflowError, RuntimeError)
_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode
# int refuses NaN and Infinity, which Python reads though they are not JSON.
_from_json = json.JSONDecoder(parse_constant=int).decode
T = TypeVar("T")


def is_project_file(name: str) -> bool:
    """Whether a file's name is that of a saved project."""
    return name.lower().endswith(SUFFIX)


def save(corpus: Corpus, path: str | os.PathLike[str]) -> None:
    """Write the corpus, with its settings, to a file. If that fails, whatever was there stays as it was."""
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() != SUFFIX:
        raise SimcoreError(f"Cannot save a project as {path!r}. Give a file name that ends in {SUFFIX}.")
    write_whole(Path(os.path.expanduser(path)), to_bytes(corpus, corpus.settings))


def to_bytes(corpus: Corpus, settings: Settings) -> bytes:
    """The file. The same corpus and settings give the same bytes."""
    _check_names(corpus)
    header: dict[str, Any] = {"format": "simcore", "version": VERSION, "documents": len(corpus), "noun": corpus.noun}
    header |= {"notes": list(corpus.notes), "settings": usable(settings)[0]}
    fields: dict[str, Any] = {"id": corpus.ids, "text": corpus.texts}
    for table in _TABLES:
        written = [columns.to_json(name, cells) for name, cells in getattr(corpus, table).items()]
        header[table] = [about for about, _ in written]
        if written:
            fields[table] = zip(*[values for _, values in written], strict=True)
    _check_size(header)
    header_bytes = _encoded(json.dumps(header, ensure_ascii=False, allow_nan=False, indent=1))
    _check(len(header_bytes), "bytes of notes and settings")
    _check_values(header_bytes)

    lines = io.BytesIO()
    for values in zip(*fields.values(), strict=True):
        lines.write(_encoded(_json(dict(zip(fields, values, strict=True)))))
        _check(lines.tell(), "bytes of documents")

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in ((_HEADER, header_bytes), (_DOCUMENTS, lines.getvalue())):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()


def _encoded(line: str) -> bytes:
    """UTF-8 cannot hold half of a surrogate pair. It becomes U+FFFD, as in any file that is loaded."""
    try:
        return line.encode() + b"\n"
    except UnicodeEncodeError:
        return _encoded(_SURROGATE.sub("\ufffd", line))


def _decoded(data: bytes) -> Any:
    """A JSON value. Another program may have written half of a surrogate pair as an escape."""
    value = _from_json(data.decode())
    if _ESCAPED_SURROGATE.search(data):
        return _from_json(_encoded(_json(value)).decode())
    return value


def from_bytes(data: bytes) -> Corpus:
    """The corpus in a file, with its settings. A refusal is worded to follow the file's name and a colon."""
    try:
        return _read(data)
    except _DAMAGE as error:
        raise SimcoreError("damaged, or not a simcore project. Save it again, or ask for a new copy.") from error


def check_together(files: Iterable[bytes]) -> None:
    """Refuse files whose documents, all together, unpack to more than one project's may. Nothing is unpacked."""
    size = 0
    for data in files:
        with suppress(*_DAMAGE):  # Reading it will report that.
            size += _opened(data).getinfo(_DOCUMENTS).file_size
    limit = LIMITS["bytes of documents"]
    if size > limit:
        raise SimcoreError(f"These projects unpack to {size:,} bytes, more than the limit of {limit:,}. Give fewer.")


def _opened(data: bytes) -> zipfile.ZipFile:
    # Counted by their signature, because merely listing millions of entries is slow.
    if data.count(b"PK\x01\x02") > _MOST_ENTRIES:
        raise ValueError("The zip has too many entries.")
    return zipfile.ZipFile(io.BytesIO(data))


def _read(data: bytes) -> Corpus:
    archive = _opened(data)
    header = _read_header(archive)
    widths = {table: len(header[table]) for table in _TABLES}
    whole_width = sum(widths.values())

    ids: list[str] = []
    texts = []
    cells: dict[str, list[Any]] = {table: [] for table in _TABLES}
    for line in _document_lines(archive):
        if len(ids) == header["documents"]:
            raise ValueError("There are more documents than were announced.")
        document = _parsed(line, whole_width)
        ids.append(_of_type(str, document["id"]))
        texts.append(_of_type(str, document["text"]))
        for table, width in widths.items():
            if width:
                cells[table].extend(_row(document[table], width))
    if len(ids) != header["documents"] or len(set(ids)) != len(ids):
        raise ValueError("Documents are missing, or repeated.")

    metadata, provenance = (_table(header[table], cells[table], len(ids)) for table in _TABLES)
    notes = [_of_type(str, note) for note in _of_type(list, header["notes"])]
    settings, remarks = usable(_of_type(dict, header["settings"]))
    corpus = Corpus(ids, texts, metadata, remarks + notes, _of_type(str, header["noun"]), provenance, settings)
    _check_names(corpus)
    return corpus


def _read_header(archive: zipfile.ZipFile) -> dict[str, Any]:
    with _entry(archive, _HEADER, "bytes of notes and settings") as stream:
        data = stream.read(LIMITS["bytes of notes and settings"])
    _check_values(data)
    header = _of_type(dict, _decoded(data))
    version = _of_type(int, header["version"])
    if header["format"] != "simcore" or version < 1:
        raise ValueError("It is another program's file.")
    if version > VERSION:
        raise SimcoreError(
            f"saved by a newer simcore, in format {version}. This one reads format {VERSION}. Upgrade simcore."
        )
    header = {"noun": "document", "notes": [], "settings": {}, "metadata": [], "provenance": []} | header
    _check_size(header)
    return header


def _entry(archive: zipfile.ZipFile, name: str, unit: str) -> IO[bytes]:
    """No more is unpacked than the entry claims to hold."""
    entry = archive.getinfo(name)
    _check(entry.file_size, unit)
    # Only these methods stop inflating where the entry said that it would end.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("It is compressed by another method.")
    return archive.open(entry)


def _document_lines(archive: zipfile.ZipFile) -> Iterator[bytes]:
    with _entry(archive, _DOCUMENTS, "bytes of documents") as stream:
        yield from io.BufferedReader(stream, _LONG_LINE)  # type: ignore[type-var]


def _parsed(line: bytes, width: int) -> Any:
    """A long line must be long for its strings. [[],[],[]... would take twenty times its size in memory."""
    if len(line) > _LONG_LINE:
        outside_strings = _STRING.sub(b"", line, count=width + 1000)
        if len(outside_strings) > _LONG_LINE:
            raise ValueError("A line holds far more than a document.")
    return _decoded(line)


def _row(values: Any, width: int) -> list[Any]:
    if len(_of_type(list, values)) != width or not columns.SCALARS.issuperset(map(type, values)):
        raise ValueError("A row does not fit the columns.")
    return values


def _table(described: list[dict[str, Any]], cells: list[Any], size: int) -> pd.DataFrame:
    """`cells` go row by row: of two columns, the second has cells 1, 3, 5 and so on."""
    if not described:
        return pd.DataFrame(index=range(size))
    names = [_of_type(str, about["name"]) for about in described]
    typed = [columns.from_json(about, cells[place :: len(described)]) for place, about in enumerate(described)]
    return pd.DataFrame(dict(enumerate(typed))).set_axis(names, axis="columns")


def _of_type(kind: type[T], value: Any) -> T:
    if type(value) is not kind:
        raise TypeError(f"A value is not of type {kind.__name__}.")
    return value


def _check_names(corpus: Corpus) -> None:
    """The app relies on these. A noun stands in its labels, which are Markdown."""
    if corpus.metadata.columns.has_duplicates or corpus.provenance.columns.has_duplicates:
        raise SimcoreError("Two columns have the same name. Give each its own.")
    for _, cells in corpus.provenance.items():
        if not pd.api.types.is_string_dtype(cells) or cells.hasnans:
            raise SimcoreError("The record of where its documents came from must be text.")
    for noun in {corpus.noun, *corpus.nouns}:
        if not isinstance(noun, str) or not noun.isprintable() or not _NOUN.fullmatch(noun):
            raise SimcoreError(f"A document cannot be called {repr(noun)[:60]}. Give a plain word, such as essay.")


def _check_size(header: dict[str, Any]) -> None:
    documents = _of_type(int, header["documents"])
    if documents < 1:
        raise ValueError("There are no documents.")
    width = sum(len(_of_type(list, header[table])) for table in _TABLES)
    _check(documents, "documents")
    _check(width, "columns")
    _check(documents * width, "cells")


def _check_values(header: bytes) -> None:
    """Count the keys and values by the marks between them. Parsed, they can take twenty times their size."""
    unit = "values in notes, settings and categories"
    outside_strings = _STRING.sub(b"", header, count=LIMITS[unit])
    _check(sum(map(outside_strings.count, b",:[{")), unit)


def _check(count: int, unit: str) -> None:
    if count > LIMITS[unit]:
        raise SimcoreError(f"{count:,} {unit} are more than a project's limit of {LIMITS[unit]:,}. Divide it.")
