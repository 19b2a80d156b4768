"""How many threads long work takes."""

import os

from simcore.errors import SimcoreError


def thread_count() -> int:
    """SIMCORE_THREADS, or one for each core that this process may use, up to 8."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    setting = os.environ.get("SIMCORE_THREADS") or str(min(cores, 8))
    if not setting.isdecimal() or not int(setting):
        raise SimcoreError(f"SIMCORE_THREADS cannot be {setting!r}. Give a whole number, 1 or more.")
    return int(setting)
