"""Taking results away: tables, the report, and the code that makes them again."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

import pandas as pd
import streamlit as st

from simcore.calls import Call
from simcore.corpus import Corpus
from simcore.phrases import counted
from simcore.render import captions, export, legend, templates
from simcore.render.long_answers import long_answer
from simcore.render.publishing import Publication
from simcore.render.script import command_line, python_script
from simcore.render.wording import pair_limit_suffix
from simcore.render.workbook import to_xlsx
from simcore.request import Origin
from simcore.results.alignments import scores_by_passages
from simcore.results.long_table import LongTable
from simcore.results.own_table import MOST_CHARACTERS, free_name
from simcore.selection import Selection
from simcore.ui import address
from simcore.ui.components import mount
from simcore.ui.privacy import shown_request
from simcore.ui.view import View

MOST_PAIRS = 1_000_000
MOST_ALIGNMENTS = 100_000
_USUAL_NEIGHBORS = 10
_CORPUS_FILE = "corpus.jsonl"


def csv_button(label: str, name: str, selection: Selection, make: Callable[[], pd.DataFrame]) -> None:
    """A table of the selection, which is made only when the button is pressed."""
    _file_button(label, _csv_name(name, selection), lambda: b"".join(export.csv_file(LongTable.of(make()))))


def _csv_name(name: str, selection: Selection) -> str:
    return f"{captions.file_stem(name, selection)}.csv"


def _file_button(label: str, file_name: str, make: Callable[[], bytes]) -> None:
    st.download_button(label, make, file_name, key=f"download-{file_name}", on_click="ignore")


def pairs_call(selection: Selection, *, with_texts: bool = False) -> Call:
    """The call that a download of the selection's pairs makes."""
    keywords: dict[str, Any] = {"shared_words": 5}
    most = MOST_PAIRS
    if with_texts:
        keywords["with_texts"] = True
        most = min(_rows_with_texts(selection.corpus), most)
    if selection.pair_count > most:
        keywords["limit"] = most
    return Call("pairs", own_keywords=keywords)


def _neighbors_call(selection: Selection, *, with_texts: bool) -> Call:
    if not with_texts:
        return Call("neighbors")
    k = min(_rows_with_texts(selection.corpus) // len(selection.corpus), _USUAL_NEIGHBORS)
    return Call("neighbors", own_keywords={"k": k, "with_texts": True})


def _rows_with_texts(corpus: Corpus) -> int:
    """How many rows are sure to fit, with two texts in each."""
    return MOST_CHARACTERS // (2 * max(max(map(len, corpus.texts)), 1))


class Export(NamedTuple):
    """One file of the Export menu. The button and the shown script both come from its call."""

    call: Call
    file_name: str
    selection: Selection

    def to_bytes(self) -> bytes:
        """The file, as the shown command writes it."""
        if isinstance(self.call, Publication):
            return self.call.make(self.selection).html.encode()
        table = long_answer(self.selection, self.call)
        if self.file_name.endswith(".xlsx"):
            return to_xlsx(table)
        return b"".join(export.csv_file(table))

    def prepared_table(self) -> LongTable:
        """Its rows, with all the long work done, and kept for the request that fetches them."""

        def prepare() -> LongTable:
            table = long_answer(self.selection, self.call)
            table.prepare()
            return table

        parts = ["top_n", "min_score", "pair_limit", "order", "near"]
        return self.selection.remember(("table", str(self.call)), parts, prepare)

    def button(self, label: str) -> None:
        """The file is made only when the button is pressed."""
        _file_button(label, self.file_name, self.to_bytes)


def exports(view: View, *, with_texts: bool = False) -> dict[str, Export]:
    """The files of the view, by the labels of their buttons."""
    selection = view.selection
    drawn = selection.but(near=selection.centre)
    report = Publication("report", _open_pair(view), _report_keywords(view))
    pairs = pairs_call(selection, with_texts=with_texts)
    neighbors = _neighbors_call(selection, with_texts=with_texts)
    files = {
        "Matrix": Export(Call("matrix"), _csv_name("matrix", selection), drawn),
        "Pairs": Export(pairs, _csv_name("pairs", selection), selection),
        "Neighbours": Export(neighbors, _csv_name("neighbours", selection), selection),
        "Word weights": Export(Call("terms"), f"weights-{view.request.options.preset}.csv", selection),
        "Report": Export(report, f"{captions.file_stem('report', selection)}.html", drawn),
    }
    if scores_by_passages(selection.comparison):
        alignments = Call("alignments", own_keywords={"min_words": selection.top_n, "limit": MOST_ALIGNMENTS})
        files["Alignments"] = Export(alignments, _csv_name("alignments", selection), selection)
        del files["Word weights"]
        if _open_pair(view):
            files["Report of the open pair"] = pair_report_export(view)
    return files


def pair_report_export(view: View) -> Export:
    """The report of the open pair alone."""
    file_name = f"{captions.file_stem('pair', view.selection)}.html"
    return Export(Publication("pair_report", view.pair), file_name, view.selection)


def _open_pair(view: View) -> tuple[str, ...]:
    if len(view.selection.corpus) < 2:
        return ()
    return view.pair


def _heatmap_keywords(view: View) -> dict[str, Any]:
    """The bands and labels that the link gives the heatmap."""
    columns = {"group_column": view.params.text("group"), "label_column": view.params.text("label")}
    return {name: column for name, column in columns.items() if column}


def _window_keywords(view: View) -> dict[str, slice]:
    zoom = view.zoom
    if zoom is None:
        return {}
    return {"rows": zoom.places_from(zoom.row), "columns": zoom.places_from(zoom.column)}


def _report_keywords(view: View) -> dict[str, Any]:
    keywords = _heatmap_keywords(view)
    if view.params.text("min_words") and not scores_by_passages(view.selection.comparison):
        keywords["min_words"] = view.explanation().min_words
    return keywords


def downloads(view: View) -> None:
    """The Export menu."""
    corpus = view.selection.corpus
    with_texts = False
    if _rows_with_texts(corpus) >= len(corpus):
        with_texts = st.checkbox("Add the texts and metadata to Pairs and Neighbours", key="export-with-texts")
    files = exports(view, with_texts=with_texts)
    pressed = None
    with st.container(horizontal=True, gap="xsmall"):
        for label, file in files.items():
            if isinstance(file.call, Publication):
                file.button(label)
            elif st.button(label, key=f"download-{file.file_name}", on_click=address.stay):
                pressed = label
    st.text(_what_the_files_hold(view.selection, files["Pairs"].call))
    if "Alignments" in files:
        st.text(
            f"Alignments has up to {MOST_ALIGNMENTS:,} of the strongest passages, whatever the minimum score. "
            "The report of the open pair is for print, and names no other document."
        )

    # The heatmap has its own button for this one.
    matrix = files["Matrix"]
    figure = Publication("heatmap", own_keywords=_heatmap_keywords(view) | _window_keywords(view))
    files["Heatmap figure"] = Export(figure, f"{captions.file_stem('heatmap', view.selection)}.svg", matrix.selection)
    labels = list(files)
    chosen = files[st.selectbox("The same from a script", labels, labels.index("Pairs"), key="export-script")]
    script(chosen.selection, chosen.call, chosen.file_name)
    if pressed:
        files[pressed].prepared_table()  # Here the work has a progress bar, and an error has a page.
        _start_download(view, pressed, with_texts=with_texts)


def _start_download(view: View, label: str, *, with_texts: bool) -> None:
    """Streamlit's own button would hold the whole file in memory, so the browser is sent to a route that streams it."""
    query = dict(view.params.texts) | {"table": label, "revision": view.request.origin.revision}
    if with_texts:
        query["with_texts"] = "1"
    mount("download", "download-table", {"address": f"_simcore/table?{urlencode(query)}", "press": uuid4().hex})


def streamed_table(view: View) -> tuple[str, Iterator[bytes]]:
    """The name and the pieces of the file that such an address asks for."""
    files = exports(view, with_texts=bool(view.params.text("with_texts")))
    tables = [label for label, file in files.items() if not isinstance(file.call, Publication)]
    file = files[view.params.choice("table", tables)]
    return file.file_name, export.csv_file(file.prepared_table())


def _what_the_files_hold(selection: Selection, pairs_made_by: Call) -> str:
    pairs = counted(selection.pair_count, "pair") + pair_limit_suffix(selection.request)
    if "limit" in pairs_made_by.own_keywords:
        pairs = f"the closest {pairs_made_by.own_keywords['limit']:,} of {pairs}"
    threshold = selection.request.min_score
    if threshold is not None:
        pairs += f" at {legend.threshold_phrase(selection.comparison.scale, threshold)}"
    height, width = selection.drawn_grid.shape
    rows = counted(height, selection.corpus.noun)
    if selection.request.sets is not None:
        rows = f"{counted(height, 'row')} and {counted(width, 'column')}"
    return (
        f"Tables are CSV. Matrix has every score of the heatmap’s {rows}, in its order. Pairs has {pairs}. "
        "The report is one HTML file, with the heatmap and the open pair."
    )


def script(selection: Selection, call: Call, file_name: str | None = None) -> None:
    """Show the Python and the command for a call. A corpus that has no path is offered as a file for them to read."""
    request = shown_request(replace(selection.request, top_n=selection.top_n), address.drawn_view().launch)
    corpus = selection.whole_corpus
    has_path = request.origin.path is not None
    if not has_path:
        request = replace(request, origin=Origin(_CORPUS_FILE, loading=_columns_in_file(corpus) | {"keep_html": True}))

    st.code(python_script(request, call, file_name), "python", wrap_lines=True)
    st.code(command_line(request, call, file_name), "bash", wrap_lines=True)
    for text in request.options.template:
        name = templates.file_name(text)
        label = f"Download {name}, which the command reads"
        key = f"download-{name}-{call}-{file_name}"
        st.download_button(label, templates.as_bytes(text), name, key=key, on_click="ignore")
    if not has_path:
        label = f"Download {_CORPUS_FILE}, which this code reads"
        key = f"download-corpus-{call}-{file_name}"
        st.download_button(label, lambda: _as_json_lines(corpus), _CORPUS_FILE, key=key, on_click="ignore")


def folded_script(selection: Selection, *calls: Call) -> None:
    """The same for each of these calls, behind a fold."""
    fold = st.expander("The same from a script", key=f"recipe-{calls[0].name}", on_change="rerun")
    if fold.open:
        with fold:
            for call in calls:
                script(selection, call)


def _columns_in_file(corpus: Corpus) -> dict[str, str]:
    """Names for the ids and the texts that no metadata column has, as keywords of `load`."""
    id_column = free_name("id", corpus.metadata)
    text_column = free_name("text", corpus.metadata)
    return {"id_column": id_column, "text_column": text_column}


def _as_json_lines(corpus: Corpus) -> str:
    columns = _columns_in_file(corpus)
    table = corpus.metadata.copy()
    table[columns["id_column"]] = corpus.ids
    table[columns["text_column"]] = corpus.texts
    return table.to_json(orient="records", lines=True, force_ascii=False)
