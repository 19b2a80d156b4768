"""What surrounds every page: navigation, progress, and errors that have a way out."""

import time
from urllib.parse import parse_qsl, urlencode, urlsplit

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from simcore.errors import SimcoreError
from simcore.phrases import shorten
from simcore.render.html import join, link, note, tag
from simcore.request import SONNETS
from simcore.runtime import memory
from simcore.runtime.paths import ROOT
from simcore.ui import address, cache
from simcore.ui.components import add_styles, notice, show
from simcore.ui.editing import reminders
from simcore.ui.kinds import kind_of
from simcore.ui.launch import Launch
from simcore.ui.link_format import usual_preset
from simcore.ui.params import Params
from simcore.ui.privacy import shown_error
from simcore.ui.projects import last_used
from simcore.ui.projects.saving import source_of
from simcore.ui.store import Source
from simcore.ui.view import ModelMissing, View

PAGES = ("heatmap", "compare", "document", "structure", "authors", "learn", "corpus")
_AWAY = "The server has stopped, or cannot be reached. Projects are saved, and this page will go on once it is back."
_LONGEST_NAME = 40
_QUIET_SECONDS = 0.4
_SECONDS_BETWEEN_UPDATES = 0.15


def main(launch: Launch) -> None:
    """Draw the page that the URL names. `launch` is this run's own copy."""
    st.session_state["launch"] = launch  # A page is a script, and so takes no arguments.
    pages = [st.Page(ROOT / "pages" / f"{name}.py", title=name.title(), default=name == PAGES[0]) for name in PAGES]
    page = st.navigation(pages, position="hidden")
    st.set_page_config(f"{page.title} · simcore", ROOT / "assets" / "icon.svg", layout="wide")
    _follow_link(pages, page)

    add_styles()
    bar = _ProgressBar()
    try:
        with cache.visiting(bar):
            _draw(pages, page, launch, bar)
    except Exception as error:
        if not memory.has_run_out(error):
            raise
        notice(cache.after_running_out(), is_error=True)
        show("ways-out-of-memory", tag("p", link("See your projects", Params({}).link("corpus", corpus=SONNETS))))
    bar.clear()


def _draw(pages: list[StreamlitPage], page: StreamlitPage, launch: Launch, bar: "_ProgressBar") -> None:
    view = current_view()
    address.arrive(view)
    reminders.follow_edits(view)
    _masthead(view, pages, page)
    _remark_of_launch(view)
    reminders.show_reminders(view, page.url_path)
    bar.place = st.container(key="progress").empty()
    try:
        page.run()
    except ModelMissing as error:
        _offer_model(view, error)
    except SimcoreError as error:
        if memory.has_run_out(error):
            raise
        _leave_out_saved_view(view)
        notice(shown_error(error, launch), is_error=True)
        _ways_out(view, page.url_path)
    else:
        last_used.keep_settings(view)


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
        elif page.url_path == "authors" and not _is_on_style(view):
            continue
        links.append(tag("a", page.title, href=view.link(page.url_path), aria_current=is_current))
    navigation = tag("nav", *links, aria_label="Pages")
    masthead = tag("div.masthead", tag("h1", "simcore"), navigation, note(_about_the_corpus(view)), **_drawn_for(view))
    show("masthead", masthead, tag("p.sc-notice.away", _AWAY))


def _is_on_style(view: View) -> bool:
    try:
        return kind_of(view.request.options) == "style"
    except SimcoreError:
        return False  # The page will report it.


def _drawn_for(view: View) -> dict[str, str]:
    """The masthead's attributes, which assets/web/freshness.js reads."""
    attributes = {}
    source = _source_if_any(view)
    if source and source.project:
        asked = st.query_params.to_dict()
        attributes["data_revision"] = urlencode({"corpus": source.project.token, "revision": source.revision})
        if asked != view.params.texts:
            attributes["data_asked"] = urlencode(asked)
            attributes["data_completed"] = urlencode(view.params.texts)
    return attributes


def _source_if_any(view: View) -> Source | None:
    try:
        return source_of(view)
    except SimcoreError:
        return None  # The page will report it.


def _about_the_corpus(view: View) -> str:
    source = _source_if_any(view)
    if source is None:
        return ""
    if view.params.text("corpus") in ("", SONNETS):
        return source.corpus.description
    return f"{shorten(source.name, _LONGEST_NAME)}: {source.corpus.description}"


def _remark_of_launch(view: View) -> None:
    """Tell the owner, on the first page of a visit, how the opening project differs from the files that were named."""
    opening = view.launch.opening
    if opening is None or not opening.remark or not view.launch.visitor.is_owner:
        return
    is_first_page = st.session_state.setdefault("first view", view.params) == view.params
    with st.container(key="remarks-launch"):
        if is_first_page and view.params.text("corpus") == opening.token:
            notice(opening.remark)


def _leave_out_saved_view(view: View) -> None:
    """A file can bring a saved view that this release cannot draw. The project must open all the same."""
    plainer = last_used.without_saved_view(view, st.query_params.to_dict())
    if plainer:
        address.go_to(plainer)
        st.rerun()


class _ProgressBar:
    """Appears once the page has worked for a moment. Drawing it also lets a new click cancel the work."""

    def __init__(self) -> None:
        self.place: st.delta_generator.DeltaGenerator | None = None  # Set once the masthead is drawn.
        self._next_time = time.monotonic() + _QUIET_SECONDS
        self._is_showing = False

    def __call__(self, task: str, done: float) -> None:
        if done == 1:
            self.clear()
        elif self.place is not None and time.monotonic() > self._next_time:
            self.place.progress(done, task)
            self._next_time = time.monotonic() + _SECONDS_BETWEEN_UPDATES
            self._is_showing = True

    def clear(self) -> None:
        """Take the bar away."""
        if self.place is not None and self._is_showing:
            self.place.empty()
            self._is_showing = False


def _ways_out(view: View, here: str) -> None:
    source = _source_if_any(view)
    if source is None:
        sonnets = link("Go to the sonnets", Params({}).link("", corpus=SONNETS))
        projects = link("See your projects, or load documents", Params({}).link("corpus"))
        show("ways-out", tag("p", sonnets, " · ", projects))
        return

    usual = Params.of({"corpus": view.params.text("corpus")})
    if source.project:  # With no preset, the link would mean its last settings.
        usual = usual.but(preset=usual_preset(source.corpus))
    ways = []
    if view.params != usual:
        ways.append(link("Open this page with its usual settings", usual.link(here)))
    ways.append(link("Load documents", usual.link("corpus")))
    show("ways-out", tag("p", join(ways, " · ")))


def _offer_model(view: View, error: ModelMissing) -> None:
    from simcore.embedding import hub

    name = str(view.request.options.model)
    missing = shown_error(error, view.launch)
    notice(f"{missing} It is fetched once from huggingface.co, and none of your text is sent there.")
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
            notice(shown_error(failure, view.launch), is_error=True)
    show("ways-out", tag("p", link("Compare by words instead", view.link("", preset="standard", mix=None))))
