"""What surrounds every page: navigation, progress, and errors that have a way out."""

import time
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from simcore.errors import SimcoreError
from simcore.phrases import counted
from simcore.render.html import join, link, note, tag
from simcore.runtime import progress
from simcore.runtime.paths import ROOT
from simcore.ui.components import add_styles, notice, show
from simcore.ui.view import View
from simcore.ui.work import ModelMissing, Work

PAGES = ("heatmap", "compare", "document", "structure", "learn", "corpus")


def main() -> None:
    pages = [st.Page(ROOT / "pages" / f"{name}.py", title=name.title(), default=name == PAGES[0]) for name in PAGES]
    page = st.navigation(pages, position="hidden")
    st.set_page_config(f"{page.title} · simcore", ROOT / "assets" / "icon.svg", layout="wide")

    if followed := st.session_state.pop("link", None):
        address = urlsplit(followed)
        params = dict(parse_qsl(address.query))
        target = next((each for each in pages if f"./{each.url_path}" == address.path), page)
        if target is not page:
            st.switch_page(target, query_params=params)
        st.query_params.from_dict(params)

    add_styles()
    view = current().view
    _masthead(view, page.url_path, [(each.title, each.url_path) for each in pages])
    bar = st.container(key="progress").empty()
    with progress.listening(_progress_bar(bar)):
        try:
            page.run()
        except ModelMissing as error:
            _offer_model(view, error)
        except SimcoreError as error:
            notice(str(error), is_error=True)
            _ways_out(view, page.url_path)
    bar.empty()


def current() -> Work:
    return Work(View.of(st.query_params.to_dict()))


def _masthead(view: View, here: str, pages: list[tuple[str, str]]) -> None:
    links = (
        tag("a", title, href=view.link(path), aria_current="page" if path == here else None) for title, path in pages
    )
    try:
        corpus = view.corpus
        about = "Shakespeare’s 154 sonnets" if view.is_sonnets else counted(len(corpus), corpus.noun)
        about += ", reachable only through this page’s link" if view.text("corpus") and not view.is_sonnets else ""
    except SimcoreError:
        about = ""
    show("masthead", tag("div.masthead", tag("h1", "simcore"), tag("nav", *links, aria_label="Pages"), note(about)))


def _progress_bar(place: st.delta_generator.DeltaGenerator) -> progress.Listener:
    """Appears once the page has worked for a moment. Drawing it also lets a new click cancel the work."""
    next_time, showing = time.monotonic() + 0.4, False

    def update(task: str, done: float) -> None:
        nonlocal next_time, showing
        if done == 1 and showing:
            place.empty()
            showing = False
        elif done < 1 and time.monotonic() > next_time:
            place.progress(done, task)
            next_time, showing = time.monotonic() + 0.15, True

    return update


def _ways_out(view: View, here: str) -> None:
    ways = [link("Load documents", View({}).link("corpus", corpus=view.text("corpus")))]
    if set(view.params) - {"corpus"}:
        ways.insert(0, link("Open this page with its usual settings", View({}).link(here, corpus=view.text("corpus"))))
    show("ways-out", tag("p", join(ways, " · ")))


def _offer_model(view: View, error: ModelMissing) -> None:
    from simcore.embedding import hub

    name = str(view.options.model)
    size = hub.download_size(name)
    notice(f"{error} It is fetched once from huggingface.co, and none of your text is sent there.")
    if st.button(f"Download the model ({size / 1e6:,.0f} MB)" if size else "Download the model", type="primary"):
        try:
            hub.fetch(name)
            st.rerun()
        except SimcoreError as failure:
            notice(str(failure), is_error=True)
    show("ways-out", tag("p", link("Compare by words instead", view.link("", preset="standard", mix=None))))
