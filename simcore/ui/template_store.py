"""The texts of templates, which are too long for a link. Each is kept in the user's data folder, under its digest."""

import re
from collections.abc import Iterable
from pathlib import Path

from simcore.errors import SimcoreError
from simcore.render.templates import as_bytes, digest
from simcore.runtime.paths import data_folder, data_path
from simcore.runtime.writing import write_whole

LONGEST = 5_000_000
MOST_IN_A_LINK = 20
STORE_BYTES = 200_000_000
# Each file counts as at least this large, which bounds their number.
_SMALLEST = 20_000
_FOLDER = "templates"
_DIGEST = re.compile(r"[0-9a-f]{32}")


def keep(texts: Iterable[str]) -> str:
    """Keep these templates, and give the value of a link's `template` that names them."""
    distinct = list(dict.fromkeys(texts))
    _check_count(len(distinct))
    for text in distinct:
        if not _path(digest(text)).exists():
            _write(text)
    return ",".join(map(digest, distinct))


def find(named: str) -> list[str]:
    """The templates that a link's `template` names."""
    digests = [name for name in named.split(",") if name]
    _check_count(len(digests))
    return [_read(name) for name in digests]


def digests() -> set[str]:
    """The digests of all the templates that are kept."""
    return {path.stem for path in _files()}


def forget(unwanted: set[str]) -> None:
    """Delete the templates that have these digests."""
    for name in unwanted & digests():
        _path(name).unlink(missing_ok=True)


def _check_count(count: int) -> None:
    if count > MOST_IN_A_LINK:
        raise SimcoreError(f"A link holds up to {MOST_IN_A_LINK} templates. Put several texts into one.")


def _path(name: str) -> Path:
    return data_path() / _FOLDER / f"{name}.txt"


def _files() -> list[Path]:
    return list((data_path() / _FOLDER).glob("*.txt"))


def _write(text: str) -> None:
    if len(text) > LONGEST:
        raise SimcoreError(f"The app takes a template of up to {LONGEST:,} characters. Give a shorter one.")
    data = as_bytes(text)
    path = _path(digest(text))
    try:
        (data_folder() / _FOLDER).mkdir(mode=0o700, exist_ok=True)
        used = sum(max(file.stat().st_size, _SMALLEST) for file in _files())
        if used + len(data) > STORE_BYTES:
            raise SimcoreError("There is no room for another template. Delete some from the data folder’s “templates”.")
        write_whole(path, data)
        path.chmod(0o600)
    except OSError as error:
        raise SimcoreError(f"The template cannot be kept: {error.strerror}. Set SIMCORE_HOME to a folder.") from None


def _read(name: str) -> str:
    if not _DIGEST.fullmatch(name):
        raise SimcoreError(f"In the link, template cannot be {name[:40]!r}. Name templates under Options.")
    try:
        return _path(name).read_bytes().decode()
    except (OSError, UnicodeDecodeError):
        raise SimcoreError(
            "The link names a template that this server does not have. Open the page with its usual settings, and "
            "name the template again under Options."
        ) from None
