"""The app's views and pages, without a server or a browser."""

from lxml import html
from streamlit.testing.v1 import AppTest

from simcore.ui.launch import Launch
from simcore.ui.params import Params
from simcore.ui.view import View
from tests.serving import ROOT


def view_of(launch=None, **params):
    return View.of(Params.of(params).texts, launch or Launch())


def run_page(page, params):
    """Draw a page inside the shell, as a visit to its link does."""

    def script(path):
        from unittest.mock import patch

        import streamlit as st

        from simcore.ui import components, shell
        from simcore.ui.launch import Launch

        components._component.cache_clear()  # Each AppTest has its own registry of components.
        navigation = st.navigation
        with patch.object(st, "navigation", lambda pages, **_: navigation([st.Page(path)])):
            shell.main(Launch())

    app = AppTest.from_function(script, args=(str(ROOT / "pages" / f"{page}.py"),), default_timeout=60)
    app.query_params.update(params)
    return app.run()


def alerts(app):
    """The texts of the page's error messages."""
    bodies = [element.proto.body for element in app.get("html")]
    opening = '<div class="sc-notice" role="alert"'
    return [html.fromstring(body).text_content() for body in bodies if body.startswith(opening)]
