"""Start the app from the command line."""

from argparse import Namespace
from typing import Any

from streamlit.web import cli

from simcore.analysis import Analysis
from simcore.cli.terminal import progress_bars, say
from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.options import Options
from simcore.runtime.paths import ROOT
from simcore.ui import store
from simcore.ui.view import as_params


def launch(given: Namespace, corpus: Corpus, loading: dict[str, Any], options: Options, chosen: bool) -> None:
    """`chosen` says whether any option was given, and so whether the app should open on `options`."""
    if given.port is not None and not 0 <= given.port <= 65535:
        raise SimcoreError(f"The port cannot be {given.port}. Give a number up to 65535.")
    if chosen:
        with progress_bars():  # An option that cannot work is better reported here than in the browser.
            for note in Analysis.build(corpus, options).notes:
                say(note)
    settings = {"preset": options.preset, **options.changes()} if chosen else {}
    sources: dict[str, str] = {name: settings.pop(name) for name in ("model", "vectors") if name in settings}
    if sources:
        settings["mix"] = options.mix
    store.LAUNCH = store.Launch(store.Source(corpus, given.source, loading), as_params(settings), sources)

    flags = [] if given.port is None else [f"--server.port={given.port}"]
    if given.no_browser:
        flags.append("--server.headless=true")
    if given.share_as:
        flags += ["--server.address=0.0.0.0", f"--browser.serverAddress={given.share_as[0]}"]
        flags += [f"--server.allowedHosts={name}" for name in ("localhost", "127.0.0.1", *given.share_as)]
    cli.main(["run", str(ROOT / "app.py"), *flags], prog_name="streamlit")
