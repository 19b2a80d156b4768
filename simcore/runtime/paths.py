"""Where the app's own files are, and where it keeps the user's.

Its own are inside the package when installed from a wheel, and beside it in a checkout.
"""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = ROOT / "assets"


def data_path() -> Path:
    """Where the user's data folder is, or would be: SIMCORE_HOME, or else the system's usual place."""
    import platformdirs

    named = os.environ.get("SIMCORE_HOME")
    if named:
        return Path(named).expanduser().absolute()
    return platformdirs.user_data_path("simcore", appauthor=False)


def data_folder() -> Path:
    """The user's data folder, made if need be so that only this user can open it. Raises OSError if it cannot be."""
    folder = data_path()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
