"""Files that are written whole or not at all."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from simcore.errors import SimcoreError

_ANYONE_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def write_whole(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Write a file, at once or piece by piece. If that fails, whatever was there stays as it was."""
    if isinstance(data, bytes):
        data = [data]
    with _plain_errors(path):
        if _is_a_stream(path):
            with path.open("ab") as stream:
                stream.writelines(data)
        else:
            _refuse_read_only(path)
            _replace(Path(os.path.realpath(path)), data)


def check_writable(path: Path) -> None:
    """Raise the error that `write_whole` would, as far as that can be known with nothing to write yet."""
    with _plain_errors(path):
        _refuse_read_only(path)
        if not _is_a_stream(path):
            with _draft_beside(Path(os.path.realpath(path))) as draft:
                draft.touch()


@contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # That is only a reader that has had enough.
        raise
    except OSError as error:
        raise SimcoreError(f"Cannot write {path}: {error.strerror or error}. Choose another place.") from None


def _refuse_read_only(path: Path) -> None:
    """The system would let such a file be replaced, and would let its administrator write to it."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return
    if not (mode & _ANYONE_MAY_WRITE and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only")


def _is_a_stream(path: Path) -> bool:
    """A device or a pipe cannot be replaced, nor can whatever /dev/stdout stands for."""
    if not os.path.exists(path):
        return False
    return not path.is_file() or str(path).startswith(("/dev/std", "/dev/fd/"))


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".simcore-{secrets.token_hex(8)}")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _replace(path: Path, pieces: Iterable[bytes]) -> None:
    with _draft_beside(path) as draft:
        with draft.open("wb") as stream:
            if path.exists():
                shutil.copymode(path, draft)  # First, so that a private file's draft is private too.
            stream.writelines(pieces)
            stream.flush()
            os.fsync(stream.fileno())  # Or a power cut could leave an empty file in the old one's place.
        draft.replace(path)
