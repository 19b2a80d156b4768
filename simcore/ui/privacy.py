"""Keeping the server's paths from visitors. The owner is shown everything."""

import os
import sys
from dataclasses import replace
from pathlib import Path

from simcore.errors import SimcoreError
from simcore.projects.examples import EXAMPLES
from simcore.request import Origin, Request
from simcore.runtime.paths import ROOT, data_path
from simcore.ui.launch import Launch

_MODEL_FOLDERS = ("HF_HOME", "HF_HUB_CACHE", "XDG_CACHE_HOME")
_IN_PLACE_OF_A_PATH = "The server could not use one of its own files. Tell the person who runs it."


def shown_request(request: Request, launch: Launch) -> Request:
    """The request as a script may show it: with no path to its corpus, and only the name of a model or a file."""
    if launch.visitor.is_owner:
        return request
    origin = request.origin
    if origin.path not in EXAMPLES or origin.loading:
        origin = Origin(None)
    return replace(request, origin=origin, options=request.options.without_folders())


def shown_error(error: SimcoreError, launch: Launch) -> str:
    """An error's message, unless it names a place on the server and is for a visitor."""
    message = str(error)
    if launch.visitor.is_owner:
        return message
    as_typed_or_quoted = message + message.replace("\\\\", "\\")
    if any(place in as_typed_or_quoted for place in _places(launch)):
        return _IN_PLACE_OF_A_PATH
    return message


def _places(launch: Launch) -> list[str]:
    """Every file that the server reads for a visitor lies in one of these."""
    places = [ROOT, data_path(), os.path.expanduser("~"), sys.prefix, sys.base_prefix]
    places += [os.environ[name] for name in _MODEL_FOLDERS if name in os.environ]
    for name, named in launch.meaning_source().items():
        path = Path(os.path.expanduser(named))
        places += [path.absolute(), path.resolve()]
        if name == "vectors" or path.exists():
            places += [named, path]
    return [str(place) for place in places if len(Path(str(place)).parts) > 1]
