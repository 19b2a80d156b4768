"""A project's settings as the parameters of a link, and back."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from simcore.errors import SimcoreError
from simcore.options import Options
from simcore.projects.project import Visitor
from simcore.projects.settings import Settings, settings_of, usable
from simcore.render.templates import digest
from simcore.request import Request
from simcore.ui import template_store
from simcore.ui.launch import Launch
from simcore.ui.link_format import option_params, usual_preset
from simcore.ui.params import Params
from simcore.ui.set_params import SET_PARAMS
from simcore.ui.store import Source

# What is kept of a link beside its options. The open pair, the zoom and a search are not settings.
_NAMES = ("n", "min", "order", "order_by", "order_n", "group", "label", "across", "within", "distinct", *SET_PARAMS)
_OF_ONE_PAGE = ("min_words", "k", "names", "by", "work", "words_only")  # Of passages, clusters and authors.
_KEPT = re.compile("|".join([*_NAMES, *_OF_ONE_PAGE, r"only\d*", r"is\d*"]))


def settings_in(params: Params, request: Request) -> Settings:
    """The settings of a link that asks for this request."""
    view = {name: text for name, text in params.texts.items() if _KEPT.fullmatch(name)}
    return settings_of(request.options, view)


def completed(query: Mapping[str, str], launch: Launch) -> Params:
    """A link with what it leaves to the server filled in, so that it means the same from then on.

    A link that names no corpus gets the opening one. One that names no preset gets the settings that its corpus was
    last used with or, if it names no corpus either, the options that the app was started with.
    """
    token = query.get("corpus") or launch.opening_token()
    opening: dict[str, Any] = {}
    if "preset" not in query:
        if launch.options and not query.get("corpus"):
            opening = option_params(launch.options)
        else:
            with suppress(SimcoreError):  # The page will report it.
                opening = _last_used(launch.find_source(token), launch)
    return Params.of({**opening, **query, "corpus": token})


def digests_in(settings: Settings) -> list[str]:
    """The digests by which a link names the templates of these settings."""
    usable_options = usable(settings)[0].get("options", {})
    return [digest(text) for text in Options.create(**usable_options).template]


def saved_view_names(source: Source) -> list[str]:
    """The parameters that a corpus opens with beside its options."""
    return list(source.settings.get("view", {}))


def _last_used(source: Source, launch: Launch) -> dict[str, Any]:
    settings, _ = usable(source.settings)
    params: dict[str, Any] = {}
    if source.project:
        params["preset"] = usual_preset(source.corpus)
    if "options" in settings:
        options = Options.create(**settings["options"])
        if source.project:  # Templates that came in a file count against whoever brought it, not against the owner.
            template_store.keep(options.template, Visitor(source.project.creator))
        params |= option_params(options)
    if launch.meaning_source():  # Only beside a model or vectors can every preset have a mix.
        params["mix"] = source.settings.get("options", {}).get("mix")
    return params | {name: text for name, text in settings.get("view", {}).items() if _KEPT.fullmatch(name)}
