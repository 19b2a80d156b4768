"""Zips, and the Office files that are zips, opened within limits and only in memory."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from simcore.errors import SimcoreError
from simcore.loading import limits

# Bits of an entry's flags.
_LOCKED = 0x1
_UTF8_NAME = 0x800
# Windows names entries in the code pages of DOS, never in those that it saves text in.
_NAME_ENCODINGS = ("utf-8", "cp850", "cp852", "cp866", "cp874", "cp932", "gb18030", "cp949", "big5hkscs")


@dataclass
class Budget:
    """What one zip has unpacked to so far, with every archive inside it."""

    size: int = 0
    entries: int = 0


@contextmanager
def damaged(kind: str) -> Iterator[None]:
    """Parsers raise errors of every type on damaged files."""
    try:
        yield
    except BaseException as error:
        # A panic in a Rust library is not an Exception. Nor is whatever cancels the work, which must pass.
        is_failure = isinstance(error, Exception) or type(error).__name__ == "PanicException"
        if isinstance(error, SimcoreError | MemoryError) or not is_failure:
            raise
        raise SimcoreError(f"damaged, locked or not {kind}. Save a new copy with no password.") from error


def open_zip(data: bytes, budget: Budget, kind: str = "a zip") -> zipfile.ZipFile:
    """The archive, once its size and its entries have been charged to the budget."""
    # Counted by their signature, because merely listing millions of entries is slow.
    limits.check(budget.entries + data.count(b"PK\x01\x02"), "entries")
    with damaged(kind):
        archive = zipfile.ZipFile(io.BytesIO(data))
    size = sum(entry.file_size for entry in archive.infolist())
    limits.check(budget.size + size, "unpacked bytes")
    budget.size += size
    budget.entries += len(archive.infolist())
    return archive


def unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """The contents of one entry, never more than it claims to hold."""
    limits.check(entry.file_size, "bytes")
    if entry.flag_bits & _LOCKED:
        raise SimcoreError("locked with a password. Zip it again without one.")
    # Only these methods, read with a size, stop inflating where the entry said that it would end.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise SimcoreError("compressed by an unusual method. Unpack it, or zip it again with Deflate.")
    with damaged("a zip entry"), archive.open(entry) as stream:
        return stream.read(entry.file_size)


def entry_names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """The names of a zip's entries, with "/" after each folder.

    A name that is not marked as UTF-8 is UTF-8 all the same from macOS, and in the system's own encoding
    from Windows. One name is too short to tell that from, so they are judged together.
    """
    names = [entry.filename for entry in entries]
    # zipfile reads such a name as code page 437, which gives the bytes back unharmed.
    unmarked = {
        place: entry.orig_filename.encode("cp437")
        for place, entry in enumerate(entries)
        if not entry.flag_bits & _UTF8_NAME and not entry.orig_filename.isascii()
    }
    if unmarked:
        import chardet

        sample = b"\n".join(unmarked.values())
        encoding = chardet.detect(sample, include_encodings=_NAME_ENCODINGS)["encoding"] or "cp437"
        for place, name in unmarked.items():
            names[place] = name.decode(encoding, "replace")
    # Only now can a backslash be told from the second byte of a Japanese or Chinese character.
    return [name.replace("\\", "/") for name in names]


def office_parts(data: bytes, budget: Budget, kind: str) -> dict[str, bytes]:
    """The XML parts of an Office file, by name."""
    archive = open_zip(data, budget, kind)
    entries = [entry for entry in archive.infolist() if entry.filename.lower().endswith((".xml", ".rels"))]
    limits.check(sum(entry.file_size for entry in entries), "bytes", "It unpacks to that much; divide it.")
    return {name: unpack(archive, entry) for name, entry in zip(entry_names(entries), entries, strict=True)}
