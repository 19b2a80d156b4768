"""A project's settings as the parameters of a link, and back."""

import re
from typing import Any

from simcore.options import Options
from simcore.projects.settings import Settings, settings_of, usable
from simcore.request import Request
from simcore.ui.link_format import option_params
from simcore.ui.params import Params

# What is kept of a link beside its options. The open pair, the zoom and a search are not settings.
_KEPT = re.compile(r"n|min|order|order_by|order_n|group|label|across|within|distinct|(only|is)\d*")


def settings_in(params: Params, request: Request) -> Settings:
    """The settings of a link that asks for this request."""
    view = {name: text for name, text in params.texts.items() if _KEPT.fullmatch(name)}
    return settings_of(request.options, view)


def params_for(settings: Settings) -> dict[str, Any]:
    """The parameters that give these settings."""
    settings, _ = usable(settings)
    params = {name: text for name, text in settings.get("view", {}).items() if _KEPT.fullmatch(name)}
    if "options" in settings:
        params |= option_params(Options.create(**settings["options"]))
    return params
