"""Knowing that memory has run out, whichever library says so, and giving freed memory back."""

import ctypes
import errno
import platform

# Libraries that raise no MemoryError. A thread needs memory for its stack, and an import for its code.
_SIGNS = (
    "can't start new thread",
    "can't allocate lock",
    "Failed to launch worker thread",
    "failed to map segment",
    "Cannot allocate memory",
    "Failed to allocate memory",
    "bad_alloc",
    "bad allocation",
)


def has_run_out(error: BaseException) -> bool:
    """Whether this error, or one that led to it, came of a lack of memory."""
    if isinstance(error, MemoryError):
        return True
    if isinstance(error, OSError) and error.errno == errno.ENOMEM:
        return True
    earlier = error.__cause__ or error.__context__
    if earlier is not None and has_run_out(earlier):
        return True
    may_quote_the_user = type(error).__module__.startswith("simcore")
    return not may_quote_the_user and any(sign in str(error) for sign in _SIGNS)


def return_freed_memory() -> None:
    """glibc keeps the gaps that freed objects leave, so without this a process stays as large as it has ever been."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
