"""Start the app from the command line."""

import os
import socket
import sys
from argparse import Namespace
from dataclasses import replace
from typing import Any

import streamlit as st

from simcore.cli.flags import option_keywords
from simcore.cli.terminal import progress_bars, say
from simcore.corpus import Corpus
from simcore.editing.originals import contents_of_paths, name_of_project
from simcore.errors import SimcoreError
from simcore.options import Options
from simcore.projects.examples import EXAMPLES
from simcore.projects.launched import open_source
from simcore.projects.settings import settings_of
from simcore.request import SONNETS, Origin
from simcore.results.comparison import Comparison
from simcore.results.notes import coverage_notes, warnings_for_scripts
from simcore.runtime.paths import ROOT
from simcore.ui.launch import Launch, Opening
from simcore.ui.server import Server
from simcore.ui.store import Source

_LAST_PORT = 65535


def prepare(given: Namespace, origin: Origin, corpus: Corpus, options: Options) -> Launch:
    """Save the corpus as a project. If any option was given, the app is to open on `options`."""
    _streamlit_config(given)  # A bad port is refused before anything is saved.
    opening_options = None
    if option_keywords(given):
        opening_options = options
        with progress_bars():  # An option that cannot work is better reported here than in the browser.
            comparison = Comparison.build(corpus, options)
            for note in warnings_for_scripts(comparison) + coverage_notes(comparison):
                say(note)

    if origin.path == SONNETS and not origin.loading:
        return Launch(options=opening_options)
    if origin.path in EXAMPLES and not origin.loading:
        return Launch(options=opening_options, opening=Opening(str(origin.path), origin.path, {}))
    if opening_options:  # A new project has them from the start, for its link and its download.
        corpus = replace(corpus, settings=settings_of(opening_options, {}))
    try:
        opening = _open_project(origin, corpus)
    except SimcoreError as error:
        say(f"{error} The app opens on the files all the same. SIMCORE_HOME names another folder for projects.")
        return Launch(Source(corpus, origin.path, origin.loading), opening_options)
    return Launch(options=opening_options, opening=opening)


def _open_project(origin: Origin, corpus: Corpus) -> Opening:
    paths = [os.path.realpath(os.path.expanduser(path)) for path in origin.paths]
    contents = contents_of_paths(corpus, origin.paths, origin.loading)
    project, remark = open_source(contents, name_of_project(paths), [*paths, origin.loading])
    if remark:
        say(remark)
    return Opening(project.token, origin.path, origin.loading, remark)


def serve(given: Namespace, launch: Launch) -> None:
    """Run the app until the server is stopped."""
    config = _streamlit_config(given)
    server = Server(launch)
    # Streamlit reads .streamlit/config.toml beside the script that it takes to have started it.
    sys.argv = [str(ROOT / "app.py")]
    app = st.App(server.draw_page, routes=server.routes(), middleware=server.middleware(), lifespan=server.lifespan)
    try:
        app.run(config=config)
    except SystemExit:  # Streamlit has given up, perhaps over the port.
        _check_port(st.get_option("server.address"), st.get_option("server.port"))
        raise


def _check_port(address: str, port: int) -> None:
    """Raise an error that says how to choose another port, if this one cannot be listened on."""
    family = socket.AF_INET
    if ":" in address:
        family = socket.AF_INET6
    try:
        socket.create_server((address, port), family=family).close()
    except OSError as error:
        raise SimcoreError(
            f"Port {port} is in use, or closed to this user. Choose another with --port, or any free one with --port 0."
        ) from error


def _streamlit_config(given: Namespace) -> dict[str, Any]:
    config: dict[str, Any] = {}
    if given.port is not None:
        if not 0 <= given.port <= _LAST_PORT:
            raise SimcoreError(f"The port cannot be {given.port}. Give a number up to {_LAST_PORT}.")
        config["server.port"] = given.port
    if given.no_browser:
        config["server.headless"] = True
    if given.share_as:
        config["server.address"] = "0.0.0.0"
        config["server.allowedHosts"] = ["localhost", "127.0.0.1", *given.share_as]
        config["browser.serverAddress"] = given.share_as[0]
    return config
