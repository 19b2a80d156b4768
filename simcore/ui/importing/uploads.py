"""The files that a visitor has dropped, and the texts that they have pasted."""

import re
from dataclasses import dataclass

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from simcore.loading import Upload
from simcore.loading.sources import tidy_name

LONGEST_PASTE = 5_000_000
_DIVIDER = re.compile(r"(?m)^[ \t]*-{3,}[ \t]*$")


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


def gather() -> Given:
    """Show the place to drop files and the place to paste texts."""
    turn = st.session_state.get("uploads", 0)
    kinds = "Text, Word, PDF, EPUB, HTML, TEI, subtitles, spreadsheets, CSV or JSON, or a zip of them"
    files = st.file_uploader(kinds, accept_multiple_files=True, key=f"files-{turn}")
    label = "Or paste texts, with a line of three dashes between them"
    pasted = st.text_area(label, key=f"pasted-{turn}", max_chars=LONGEST_PASTE, persist_state="session")
    st.button("Preview the pasted texts")  # Pressing it leaves the field, which is what sends the text.

    uploads = [Upload(file.name, file.getvalue()) for file in files]
    pieces = filter(str.strip, _DIVIDER.split(pasted))
    for number, piece in enumerate(pieces, 1):
        uploads.append(Upload(f"Pasted {number}.txt", piece.encode(errors="replace")))
    ids = tuple((tidy_name(file.name), file.file_id) for file in files)
    return Given(uploads, ids, pasted)


def clear() -> None:
    """Leave the page empty for the next upload. Streamlit would keep the files until the visitor leaves."""
    context = get_script_run_ctx()
    if context:
        context.uploaded_file_mgr.remove_session_files(context.session_id)
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
