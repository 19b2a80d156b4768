"""How many threads long work takes."""

import os

from simcore.runtime.environment import whole_number_setting


def thread_count() -> int:
    """SIMCORE_THREADS, or one for each core that this process may use, up to 8."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return whole_number_setting("SIMCORE_THREADS") or min(cores, 8)
