"""What surrounds every page: navigation, progress, and errors that have a way out."""

import time
from urllib.parse import parse_qsl, urlsplit

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from simcore.errors import SimcoreError
from simcore.phrases import counted
from simcore.render.html import join, link, note, tag
from simcore.runtime import progress
from simcore.runtime.paths import ROOT
from simcore.ui import address
from simcore.ui.components import add_styles, notice, show
from simcore.ui.launch import Launch
from simcore.ui.params import Params
from simcore.ui.view import ModelMissing, View

PAGES = ("heatmap", "compare", "document", "structure", "learn", "corpus")
_QUIET_SECONDS = 0.4
_SECONDS_BETWEEN_UPDATES = 0.15


def main(launch: Launch) -> None:
    """Draw the page that the URL names."""
    st.session_state["launch"] = launch.for_visit(launch.visitor)  # A page is a script, and so takes no arguments.
    pages = [st.Page(ROOT / "pages" / f"{name}.py", title=name.title(), default=name == PAGES[0]) for name in PAGES]
    page = st.navigation(pages, position="hidden")
    st.set_page_config(f"{page.title} · simcore", ROOT / "assets" / "icon.svg", layout="wide")
    _follow_link(pages, page)

    add_styles()
    view = current_view()
    address.arrive(view)
    _masthead(view, pages, page)
    bar = st.container(key="progress").empty()
    with progress.listening(_ProgressBar(bar)):
        try:
            page.run()
        except ModelMissing as error:
            _offer_model(view, error)
        except SimcoreError as error:
            notice(str(error), is_error=True)
            _ways_out(view, page.url_path)
    bar.empty()


def current_view() -> View:
    """What this visitor's URL holds."""
    return View.of(st.query_params.to_dict(), st.session_state["launch"])


def _follow_link(pages: list[StreamlitPage], page: StreamlitPage) -> None:
    """Go where the link leads that a component has left in the session, if there is one."""
    followed = st.session_state.pop("link", None)
    if not followed:
        return
    url = urlsplit(followed)
    params = dict(parse_qsl(url.query))
    for target in pages:
        if f"./{target.url_path}" == url.path and target is not page:
            st.switch_page(target, query_params=params)
    st.query_params.from_dict(params)


def _masthead(view: View, pages: list[StreamlitPage], current: StreamlitPage) -> None:
    links = []
    for page in pages:
        is_current = None
        if page.url_path == current.url_path:
            is_current = "page"
        links.append(tag("a", page.title, href=view.link(page.url_path), aria_current=is_current))
    navigation = tag("nav", *links, aria_label="Pages")
    show("masthead", tag("div.masthead", tag("h1", "simcore"), navigation, note(_about_the_corpus(view))))


def _about_the_corpus(view: View) -> str:
    try:
        corpus = view.whole_corpus
    except SimcoreError:
        return ""  # The page will report it.
    if corpus.noun == "sonnet":
        return "Shakespeare’s 154 sonnets"
    about = counted(len(corpus), corpus.noun)
    if view.params.text("corpus"):
        about += ", reachable only through this page’s link"
    return about


class _ProgressBar:
    """Appears once the page has worked for a moment. Drawing it also lets a new click cancel the work."""

    def __init__(self, place: st.delta_generator.DeltaGenerator) -> None:
        self._place = place
        self._next_time = time.monotonic() + _QUIET_SECONDS
        self._is_showing = False

    def __call__(self, task: str, done: float) -> None:
        if done == 1 and self._is_showing:
            self._place.empty()
            self._is_showing = False
        elif done < 1 and time.monotonic() > self._next_time:
            self._place.progress(done, task)
            self._next_time = time.monotonic() + _SECONDS_BETWEEN_UPDATES
            self._is_showing = True


def _ways_out(view: View, here: str) -> None:
    corpus_alone = Params.of({"corpus": view.params.text("corpus")})
    ways = []
    if view.params != corpus_alone:
        ways.append(link("Open this page with its usual settings", corpus_alone.link(here)))
    ways.append(link("Load documents", corpus_alone.link("corpus")))
    show("ways-out", tag("p", join(ways, " · ")))


def _offer_model(view: View, error: ModelMissing) -> None:
    from simcore.embedding import hub

    name = str(view.request.options.model)
    notice(f"{error} It is fetched once from huggingface.co, and none of your text is sent there.")
    label = "Download the model"
    size = hub.download_size(name)
    if size:
        label += f" ({size / 1e6:,.0f} MB)"
    # The size may be known on one run and not on the next. Without a key, the changed label would lose the click.
    if st.button(label, key="download-model", type="primary"):
        try:
            hub.fetch(name)
            st.rerun()
        except SimcoreError as failure:
            notice(str(failure), is_error=True)
    show("ways-out", tag("p", link("Compare by words instead", view.link("", preset="standard", mix=None))))
