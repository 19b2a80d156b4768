"""The control for a file whose encoding had to be guessed."""

from functools import partial

import streamlit as st

from simcore.loading.decoding import ENCODINGS
from simcore.loading.notes import GuessedEncoding
from simcore.loading.preview import Preview
from simcore.ui.importing.picks import Picks, pick_file, pick_from

_GUESS = ""


def encoding_control(found: Preview, picks: Picks) -> None:
    """Offer other encodings for one file at a time. The report quotes its accented words as they are read."""
    files = [file for file in found.facts if found.about(file, GuessedEncoding) or picks.get("encoding", file)]
    if not files:
        return

    with st.container(horizontal=True):
        file = pick_file("File with a guessed encoding", files, is_shown=len(found.facts) > 1)
        picked = picks.get("encoding", file)
        options = {_GUESS: _guess_label(found, file, picked), **ENCODINGS}
        keep = partial(_keep, picks, file)
        pick_from(st.selectbox, "Encoding", options, picked or _GUESS, keep)


def _keep(picks: Picks, file: str, codec: str) -> None:
    picks.keep("encoding", [file], codec or None)


def _guess_label(found: Preview, file: str, picked: str | None) -> str:
    if picked:
        return "Guess it"
    codec = found.about(file, GuessedEncoding)[0].codec
    if codec is None:
        return "Not known"
    return f"Guessed: {ENCODINGS.get(codec, codec)}"
