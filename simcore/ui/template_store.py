"""The texts of templates, which are too long for a link. Each is kept in the user's data folder, under its digest.

The owner's lie in "templates" itself, and each visitor's in a folder of their own there, by which they are counted.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from simcore.errors import SimcoreError
from simcore.projects.project import OWNER, Visitor
from simcore.render.templates import as_bytes, digest
from simcore.runtime.paths import data_folder, data_path
from simcore.runtime.writing import write_whole

LONGEST = 5_000_000
MOST_IN_A_LINK = 20
EACH_VISITOR_BYTES = 25_000_000
ALL_VISITORS_BYTES = 200_000_000
# Each file counts as at least this large, which bounds their number.
_SMALLEST = 20_000
_FOLDER = "templates"
_DIGEST = re.compile(r"[0-9a-f]{32}")


def keep(texts: Iterable[str], visitor: Visitor = OWNER) -> str:
    """Keep these templates, new ones at the visitor's cost. Gives the value of a link's `template` that names them."""
    distinct = list(dict.fromkeys(texts))
    _check_count(len(distinct))
    for text in distinct:
        if not _files(digest(text)):
            _write(text, visitor)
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
    for path in _files():
        if path.stem in unwanted:
            path.unlink(missing_ok=True)
    for folder in (data_path() / _FOLDER).glob("*/"):
        with suppress(OSError):  # It still has some.
            folder.rmdir()


def _check_count(count: int) -> None:
    if count > MOST_IN_A_LINK:
        raise SimcoreError(f"A link holds up to {MOST_IN_A_LINK} templates. Put several texts into one.")


def _files(name: str = "*") -> list[Path]:
    """The files of all templates, or of the one with this digest."""
    return list((data_path() / _FOLDER).rglob(f"{name}.txt"))


def _write(text: str, visitor: Visitor) -> None:
    if len(text) > LONGEST:
        raise SimcoreError(f"The app takes a template of up to {LONGEST:,} characters. Give a shorter one.")
    data = as_bytes(text)
    try:
        folder = data_folder() / _FOLDER
        folder.mkdir(mode=0o700, exist_ok=True)
        if not visitor.is_owner:
            folder = folder / digest(visitor.name)
            _check_room(folder, len(data))
            folder.mkdir(mode=0o700, exist_ok=True)
        path = folder / f"{digest(text)}.txt"
        write_whole(path, data)
        path.chmod(0o600)
    except OSError as error:
        raise SimcoreError(f"The template cannot be kept: {error.strerror}. Set SIMCORE_HOME to a folder.") from None


def _check_room(own_folder: Path, size: int) -> None:
    """Refuse a visitor's template of so many bytes, if it would pass a quota."""
    if _bytes_of(own_folder.glob("*.txt")) + size > EACH_VISITOR_BYTES:
        raise SimcoreError(
            f"A visitor can keep {EACH_VISITOR_BYTES / 1e6:,.0f} MB of templates here, so there is no room for this "
            "one. Deleting a project of yours deletes its templates."
        )
    if _bytes_of(own_folder.parent.glob("*/*.txt")) + size > ALL_VISITORS_BYTES:
        raise SimcoreError("This server has no room left for visitors’ templates. Ask the person who runs it.")


def _bytes_of(files: Iterable[Path]) -> int:
    return sum(max(file.stat().st_size, _SMALLEST) for file in files)


def _read(name: str) -> str:
    if not _DIGEST.fullmatch(name):
        raise SimcoreError(f"In the link, template cannot be {name[:40]!r}. Name templates under Options.")
    try:
        return _files(name)[0].read_bytes().decode()
    except (IndexError, OSError, UnicodeDecodeError):
        raise SimcoreError(
            "The link names a template that this server does not have. Open the page with its usual settings, and "
            "name the template again under Options."
        ) from None
