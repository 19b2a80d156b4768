"""Start the app from the command line."""

import socket
import sys
from argparse import Namespace
from typing import Any

import streamlit as st

from simcore.cli.flags import option_keywords
from simcore.cli.terminal import progress_bars, say
from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.options import Options
from simcore.request import Origin
from simcore.results.comparison import Comparison
from simcore.results.notes import coverage_notes, warnings_for_scripts
from simcore.runtime.paths import ROOT
from simcore.ui.launch import Launch
from simcore.ui.server import Server
from simcore.ui.store import Source

_LAST_PORT = 65535


def launch(given: Namespace, origin: Origin, corpus: Corpus, options: Options) -> None:
    """Serve the corpus until the server is stopped. If any option was given, the app opens on `options`."""
    config = _streamlit_config(given)
    opening_options = None
    if option_keywords(given):
        opening_options = options
        with progress_bars():  # An option that cannot work is better reported here than in the browser.
            comparison = Comparison.build(corpus, options)
            for note in warnings_for_scripts(comparison) + coverage_notes(comparison):
                say(note)

    server = Server(Launch(Source(corpus, origin.path, dict(origin.loading)), opening_options))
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
