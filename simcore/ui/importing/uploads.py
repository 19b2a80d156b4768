"""The files that a visitor has dropped, and the texts that they have pasted."""

import threading
from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from simcore.loading import Upload
from simcore.loading.pasted import pasted_texts
from simcore.loading.sources import tidy_name
from simcore.phrases import counted, listed
from simcore.render.html import note, tag
from simcore.ui import address
from simcore.ui.components import show

LONGEST_PASTE = 5_000_000
WAITING = "import waiting"  # In the session, a phrase for the uploads that are not saved yet.
_TRAY = "import tray"


@dataclass(frozen=True)
class Given:
    """What is to be loaded. `ids` pairs each dropped file's name with an id that changes if it is dropped again."""

    uploads: list[Upload]
    ids: tuple[tuple[str, str], ...]
    pasted: str

    @property
    def path(self) -> str | None:
        """The one path that a script could load this from, if there is one."""
        if len(self.uploads) == len(self.ids) == 1:
            return self.uploads[0].name
        return None


@dataclass
class Tray:
    """One tab's files, by their ids, until they are saved. Streamlit forgets its own when the page is left.

    `shown` are those in Streamlit's list, and `earlier` those that were in it before. `turn` counts the times that
    it was emptied. `link` is where saving the files of `saved_turn` led.
    """

    turn: int = 0
    shown: dict[str, Upload] = field(default_factory=dict)
    earlier: dict[str, Upload] = field(default_factory=dict)
    link: str = ""
    saved_turn: int | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


def tray() -> Tray:
    """This tab's own."""
    own: Tray = st.session_state.setdefault(_TRAY, Tray())
    return own


def gather() -> Given:
    """Show the place to drop files and the place to paste texts."""
    held = tray()
    key = f"files-{held.turn}"

    def follow_list() -> None:
        held.shown = {file.file_id: Upload(file.name, file.getvalue()) for file in st.session_state[key]}
        names = {upload.name for upload in held.shown.values()}
        held.earlier = {file_id: upload for file_id, upload in held.earlier.items() if upload.name not in names}
        address.stay()

    kinds = "Text, Word, PDF, EPUB, HTML, TEI, subtitles, spreadsheets, CSV or JSON, a zip of them, or a .simcore file"
    if not st.file_uploader(kinds, accept_multiple_files=True, key=key, on_change=follow_list):
        held.earlier |= held.shown
        held.shown = {}
    with st.container(key="remarks-earlier-files"):
        if held.earlier:
            _earlier_files(held)

    label = "Or paste texts, with a line of three dashes between them"
    pasted = st.text_area(label, key=f"unsaved-paste-{held.turn}", max_chars=LONGEST_PASTE, persist_state="session")
    st.button("Preview the pasted texts")  # Pressing it leaves the field, which is what sends the text.

    files = held.earlier | held.shown
    texts = pasted_texts(pasted)
    waiting = [counted(len(some), noun) for some, noun in ((files, "file"), (texts, "pasted text")) if some]
    st.session_state[WAITING] = " and ".join(waiting)
    ids = tuple((tidy_name(upload.name), file_id) for file_id, upload in files.items())
    return Given([*files.values(), *texts], ids, pasted)


def _earlier_files(held: Tray) -> None:
    def forget() -> None:
        held.earlier = {}
        address.stay()

    names = listed([upload.name for upload in held.earlier.values()])
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="stretch"):
            show("earlier-files", note("Still here from before: ", tag("bdi", names)))
        st.button("Take them away", on_click=forget)


def clear() -> None:
    """Leave the page empty for the next upload. Streamlit would keep the files until the visitor leaves."""
    held = tray()
    held.turn += 1
    held.shown = {}
    held.earlier = {}
    st.session_state[WAITING] = ""
    context = get_script_run_ctx()
    if context:
        context.uploaded_file_mgr.remove_session_files(context.session_id)
