"""Files that are plainly UTF-8, for which detecting the encoding would take longer than all the rest of loading."""

import pyarrow as pa

_SMALL = 100_000  # Bytes. Python checks a small file sooner, but only by making a string of it.


def evident_encoding(data: bytes) -> str | None:
    """ASCII or UTF-8, if the bytes can hardly be anything else."""
    # UTF-16 and binary files have zeros, and the Japanese encoding of e-mail has escapes.
    if b"\0" in data or b"\x1b" in data:
        return None
    if data.isascii():
        return "ascii"
    try:
        if len(data) < _SMALL:
            data.decode()
        else:
            ends = pa.array([0, len(data)], pa.int64()).buffers()[1]
            pa.LargeStringArray.from_buffers(1, ends, pa.py_buffer(data)).validate(full=True)
    except (UnicodeDecodeError, pa.ArrowInvalid):
        return None
    return "utf-8"
