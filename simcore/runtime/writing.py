"""Files that are written whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from simcore.errors import SimcoreError


def write_whole(path: Path, data: bytes) -> None:
    """Write a file. If that fails, whatever was there stays as it was."""
    try:
        if _is_a_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise SimcoreError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def _is_a_stream(path: Path) -> bool:
    """A device or a pipe cannot be replaced, nor can whatever /dev/stdout stands for."""
    if not os.path.exists(path):
        return False
    return not path.is_file() or str(path).startswith(("/dev/std", "/dev/fd/"))


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".simcore-{secrets.token_hex(8)}")
    try:
        draft.write_bytes(data)
        with draft.open("ab") as stream:
            os.fsync(stream.fileno())  # Or a power cut could leave an empty file in the old one's place.
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
