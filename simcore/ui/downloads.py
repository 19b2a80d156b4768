"""Taking results away: tables, the report, and the code that makes them again."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd
import streamlit as st

from simcore.calls import Call
from simcore.corpus import Corpus
from simcore.render import export
from simcore.render.legend import threshold_phrase
from simcore.render.script import command_line, python_script
from simcore.request import Origin
from simcore.results.levels import MAX_HEATMAP
from simcore.selection import Selection
from simcore.ui.view import View

MOST_PAIRS = 1_000_000
_CORPUS_FILE = "corpus.jsonl"


def csv_button(label: str, name: str, make: Callable[[], pd.DataFrame], refusal: str | None = None) -> None:
    """The table is made only when the button is pressed. With a `refusal`, the button is disabled and says why."""
    file_button(label, f"{name}.csv", lambda: export.BOM + export.to_csv(make()), refusal)


def file_button(label: str, name: str, make: Callable[[], bytes], refusal: str | None = None) -> None:
    """The same for any file."""
    is_disabled = refusal is not None
    st.download_button(label, make, name, key=f"download-{name}", on_click="ignore", disabled=is_disabled, help=refusal)


def pairs_call(selection: Selection) -> Call:
    """The call that a download of the selection's pairs makes."""
    keywords = {"shared_words": 5}
    if selection.survey.spread.reaching(selection.request.min_score) > MOST_PAIRS:
        keywords["limit"] = MOST_PAIRS
    return Call("pairs", own_keywords=keywords)


def downloads(view: View) -> None:
    """The Export menu."""
    selection = view.selection
    pairs = pairs_call(selection)

    def report() -> bytes:
        from simcore.render.report import report

        return report(selection).encode()

    too_large = None
    if selection.is_too_large_to_draw:
        too_large = f"A matrix download takes up to {MAX_HEATMAP:,} documents."
    with st.container(horizontal=True, gap="xsmall"):
        csv_button("Matrix", "matrix", lambda: export.with_ids(selection.run(Call("matrix"))), too_large)
        csv_button("Pairs", "pairs", lambda: selection.run(pairs))
        csv_button("Neighbours", "neighbours", lambda: selection.run(Call("neighbors")))
        csv_button("Word weights", "weights", lambda: selection.run(Call("terms")))
        file_button("Report", "report.html", report)

    which = "all pairs"
    if "limit" in pairs.own_keywords:
        which = f"the best {MOST_PAIRS:,} pairs"
    if view.request.min_score is not None:
        which += f" that score {threshold_phrase(selection.comparison.scale, view.request.min_score)}"
    st.text(f"Tables are CSV. Pairs has {which}. The report is one HTML file. The same from a script:")
    script(selection, pairs)


def script(selection: Selection, call: Call) -> None:
    """Show the Python and the command for a call. A corpus that has no path is offered as a file for them to read."""
    request = replace(selection.request, top_n=selection.top_n)
    corpus = selection.whole_corpus
    has_path = request.origin.path is not None
    if not has_path:
        request = replace(request, origin=Origin(_CORPUS_FILE, loading=_columns_in_file(corpus) | {"keep_html": True}))

    st.code(python_script(request, call), "python", wrap_lines=True)
    st.code(command_line(request, call), "bash", wrap_lines=True)
    if not has_path:
        label = f"Download {_CORPUS_FILE}, which this code reads"
        key = f"download-corpus-{call.name}"
        st.download_button(label, lambda: _as_json_lines(corpus), _CORPUS_FILE, key=key, on_click="ignore")


def folded_script(selection: Selection, call: Call) -> None:
    """The same, behind a fold."""
    fold = st.expander("The same from a script", key=f"recipe-{call.name}", on_change="rerun")
    if fold.open:
        with fold:
            script(selection, call)


def _columns_in_file(corpus: Corpus) -> dict[str, str]:
    """Names for the ids and the texts that no metadata column has, as keywords of `load`."""
    id_column = export.free_name("id", corpus.metadata)
    text_column = export.free_name("text", corpus.metadata)
    return {"id_column": id_column, "text_column": text_column}


def _as_json_lines(corpus: Corpus) -> str:
    columns = _columns_in_file(corpus)
    table = corpus.metadata.copy()
    table[columns["id_column"]] = corpus.ids
    table[columns["text_column"]] = corpus.texts
    return table.to_json(orient="records", lines=True, force_ascii=False)
