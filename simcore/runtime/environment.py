"""Settings that come from environment variables."""

import os

from simcore.errors import SimcoreError


def whole_number_setting(name: str) -> int | None:
    """The number that a variable holds, which must be 1 or more, or None if it is unset or empty."""
    setting = os.environ.get(name)
    if not setting:
        return None
    if not setting.isdecimal() or not int(setting):
        raise SimcoreError(f"{name} cannot be {setting!r}. Give a whole number, 1 or more.")
    return int(setting)
