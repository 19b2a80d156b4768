"""The embeddings of documents, kept in the data folder under a checksum of each text. No text is kept.

Whatever it holds can be made again, so a full disk or a damaged file only costs time.
"""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress

from simcore.runtime.paths import data_folder, data_path

FILE_NAME = "embeddings.sqlite"
# About a gigabyte under the default model. Past it, the oldest go.
MOST_ENTRIES = 500_000
_SECONDS_TO_WAIT = 10
_FAILURES = (sqlite3.Error, OSError)

_TABLE = "create table if not exists embeddings (text blob, model blob, numbers blob, unique (text, model))"


def checksum(text: str) -> bytes:
    """What a text is kept under."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()


def exists() -> bool:
    """Whether anything was ever kept."""
    return (data_path() / FILE_NAME).exists()


def recall(model: bytes, texts: Iterable[str]) -> dict[str, bytes]:
    """The numbers that are kept for each of these texts under this model, as far as there are any."""
    found = {}
    with suppress(*_FAILURES), _transaction() as database:
        for text in texts:
            query = "select numbers from embeddings where text = ? and model = ?"
            row = database.execute(query, (checksum(text), model)).fetchone()
            if row:
                found[text] = row[0]
    return found


def keep(model: bytes, numbers_of_text: Mapping[str, bytes]) -> None:
    """Store these texts' numbers."""
    if not numbers_of_text:
        return
    rows = [(checksum(text), model, numbers) for text, numbers in numbers_of_text.items()]
    with suppress(*_FAILURES), _transaction() as database:
        database.executemany("insert or replace into embeddings values (?, ?, ?)", rows)
        oldest = "delete from embeddings where rowid <= (select max(rowid) from embeddings) - ?"
        database.execute(oldest, (MOST_ENTRIES,))


def forget(texts: Iterable[str]) -> None:
    """Erase the embeddings of these texts, under every model. If they cannot be picked out, all go."""
    if not exists():
        return
    try:
        with _transaction() as database:
            database.executemany("delete from embeddings where text = ?", [(checksum(text),) for text in texts])
    except sqlite3.Error:
        (data_path() / FILE_NAME).unlink(missing_ok=True)


@contextmanager
def _transaction() -> Iterator[sqlite3.Connection]:
    path = data_folder() / FILE_NAME
    path.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT)) as database:
            database.execute("pragma secure_delete = on")
            if not path.stat().st_size:
                database.execute("pragma auto_vacuum = full")  # The file shrinks as entries go.
            with database:
                database.execute(_TABLE)
                yield database
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            path.unlink(missing_ok=True)
        raise
