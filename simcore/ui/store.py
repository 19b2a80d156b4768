"""The corpora that the server has: the sonnets, and visitors' uploads."""

import pickle
import secrets
import sqlite3
import threading
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from simcore.corpus import Corpus, sonnets
from simcore.errors import SimcoreError
from simcore.request import SONNETS
from simcore.ui.cache import remember, return_freed_memory

UPLOAD_BYTES = 4_000_000_000


@dataclass(frozen=True)
class Source:
    """A corpus, and how to load it again: `path` is None where no single path would."""

    corpus: Corpus
    path: str | None
    loading: dict[str, Any] = field(default_factory=dict)


_lock = threading.Lock()


@cache
def _uploads() -> sqlite3.Connection:
    """With no name, SQLite keeps a private file that vanishes with the process, however that ends."""
    database = sqlite3.connect("", check_same_thread=False, isolation_level=None)
    database.execute("create table uploads (token text primary key, size integer, source blob)")
    return database


def keep(source: Source) -> str:
    """Store an upload under a new unguessable token. Past UPLOAD_BYTES, the oldest go."""
    token, data = secrets.token_urlsafe(18), pickle.dumps(source)
    newer = "select token, sum(size) over (order by rowid desc) as total from uploads"
    try:
        with _lock:
            _uploads().execute("insert into uploads values (?, ?, ?)", (token, len(data), data))
            _uploads().execute(
                f"delete from uploads where token in (select token from ({newer}) where total > ?)", (UPLOAD_BYTES,)
            )
    except sqlite3.Error as error:
        raise SimcoreError(f"The server cannot keep this corpus ({error}). Use the command line.") from None
    return_freed_memory()
    return token


def find(token: str) -> Source:
    """The sonnets, or the upload that a link names."""
    if token == SONNETS:
        return remember(SONNETS, lambda: Source(sonnets(), SONNETS))
    return remember(("upload", token), lambda: _fetch(token))


def _fetch(token: str) -> Source:
    with _lock:
        row = _uploads().execute("select source from uploads where token = ?", (token,)).fetchone()
    if not row:
        raise SimcoreError(
            "This server no longer has the corpus that the link names. Uploads last until the server stops. "
            "Load the documents again on the Corpus page."
        )
    return pickle.loads(row[0])
