"""One project on disk: an SQLite file with its record, the corpus of each step, and the files that were uploaded.

SQLite makes each change whole or absent, whatever ends the process. What is dropped is overwritten with zeros.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path

from simcore.errors import SimcoreError
from simcore.projects.project import Project, ProjectChanged, ProjectGone, Step

EMPTY_BYTES = 4096  # SQLite's own first page.

_LAYOUT = 1
_PATIENCE_SECONDS = 60
_TABLES = (
    "record (json text)",
    "corpora (content text primary key, file blob)",
    "originals (import_key text, name text, data blob)",
)


class Database:
    """One transaction on a project's file. Get one from `reading` or `writing`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def project(self) -> Project:
        """The record. A file whose first save was cut short has none."""
        [layout] = self._run("pragma user_version").fetchone()
        if layout == 0:
            raise ProjectGone
        if layout > _LAYOUT:
            raise SimcoreError("This project was saved by a newer simcore. Upgrade simcore to open it.")
        [text] = self._run("select json from record").fetchone()
        record = json.loads(text)
        steps = tuple(Step(**step) for step in record.pop("steps"))
        templates = tuple(record.pop("templates", ()))
        return Project(steps=steps, templates=templates, **record)

    def corpus_file(self, step: Step) -> bytes:
        """The step's corpus, as a portable file."""
        row = self._run("select file from corpora where content = ?", (step.content,)).fetchone()
        if row is None:
            raise ProjectChanged
        return row[0]

    def originals(self, import_key: str) -> list[tuple[str, bytes]]:
        """The name and the contents of each file of an upload."""
        query = "select name, data from originals where import_key = ? order by rowid"
        return self._run(query, (import_key,)).fetchall()

    def size(self) -> int:
        """The bytes that the file will take if the transaction is committed."""
        query = "select (page_count - freelist_count) * page_size"
        [size] = self._run(f"{query} from pragma_page_count, pragma_freelist_count, pragma_page_size").fetchone()
        return size

    def create_tables(self) -> None:
        """Lay out a new file."""
        for table in _TABLES:
            self._run(f"create table {table}")
        self._run("create index originals_by_import on originals (import_key)")
        self._run(f"pragma user_version = {_LAYOUT}")

    def add_corpus_file(self, content: str, data: bytes) -> None:
        """Keep a corpus under its checksum."""
        self._run("insert or ignore into corpora values (?, ?)", (content, data))

    def add_originals(self, import_key: str, files: Iterable[tuple[str, bytes]]) -> None:
        """Keep the files of an upload. A key always stands for the same files."""
        self._run("delete from originals where import_key = ?", (import_key,))
        for name, data in files:
            self._run("insert into originals values (?, ?, ?)", (import_key, name, data))

    def put(self, project: Project) -> None:
        """Replace the record, and drop whatever none of its steps needs."""
        self._run("delete from record")
        self._run("insert into record values (?)", (json.dumps(asdict(project)),))
        contents = [step.content for step in project.steps]
        keys = [key for step in project.steps for key in step.imports]
        listed = "select value from json_each(?)"
        self._run(f"delete from corpora where content not in ({listed})", (json.dumps(contents),))
        self._run(f"delete from originals where import_key not in ({listed})", (json.dumps(keys),))


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """All that is read in the block is of one moment."""
    with _connected(path) as connection:
        connection.execute("begin")
        yield Database(connection)


@contextmanager
def writing(path: Path) -> Iterator[Database]:
    """The block's changes are kept only if it ends without an error. The file must exist, though it may be empty."""
    with _connected(path) as connection:
        connection.execute("pragma secure_delete = on")
        if not path.stat().st_size:
            connection.execute("pragma auto_vacuum = full")  # The file shrinks when something is dropped.
        connection.execute("begin immediate")
        yield Database(connection)
        connection.execute("commit")


def remove(path: Path) -> None:
    """Remove a project's file, and the journal that a change leaves beside it if it is cut short."""
    path.unlink(missing_ok=True)
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def _connected(path: Path) -> closing[sqlite3.Connection]:
    """mode=rw keeps SQLite from making a new file in the place of one that has just been deleted."""
    try:
        address = f"{path.as_uri()}?mode=rw"
        return closing(sqlite3.connect(address, _PATIENCE_SECONDS, isolation_level=None, uri=True))
    except sqlite3.OperationalError:
        if path.exists():
            raise
        raise ProjectGone from None
