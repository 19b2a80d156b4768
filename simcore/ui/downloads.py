"""Taking results away: tables, the report, and the code that makes them again."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from simcore import export
from simcore.render.reproduce import Recipe
from simcore.scoring.formulas import millionths
from simcore.scoring.survey import MAX_HEATMAP
from simcore.ui.work import Work

MOST_PAIRS = 1_000_000
_CORPUS_FILE = "corpus.jsonl"


def csv_button(label: str, name: str, make: Callable[[], pd.DataFrame], refusal: str | None = None) -> None:
    """The table is made only when the button is pressed."""
    file_button(label, f"{name}.csv", lambda: export.BOM + export.to_csv(make()), refusal)


def file_button(label: str, name: str, make: Callable[[], bytes], refusal: str | None = None) -> None:
    st.download_button(
        label, make, name, key=f"download-{name}", on_click="ignore", disabled=bool(refusal), help=refusal
    )


def pair_keywords(work: Work, min_score: float) -> dict[str, Any]:
    """The call of `Analysis.pairs` that a download makes."""
    wanted = {"top_n": work.top_n, "min_score": min_score or None, **work.view.pair_limits, "shared_words": 5}
    too_many = work.survey(work.top_n).spread.reaching(millionths(min_score)) > MOST_PAIRS
    return wanted | {"limit": MOST_PAIRS} if too_many else wanted


def downloads(work: Work) -> None:
    analysis, top_n, view = work.analysis, work.top_n, work.view
    wanted = pair_keywords(work, view.minimum)

    def report() -> bytes:
        from simcore.render.report import report

        return report(analysis, top_n, 10, **view.pair_limits).encode()

    with st.container(horizontal=True, gap="xsmall"):
        too_large = f"A matrix download takes up to {MAX_HEATMAP:,} documents." if work.is_large else None
        csv_button("Matrix", "matrix", lambda: export.with_ids(analysis.matrix(top_n)), too_large)
        csv_button("Pairs", "pairs", lambda: analysis.pairs(**wanted))
        csv_button("Neighbours", "neighbours", lambda: analysis.neighbors(10, top_n))
        csv_button("Word weights", "weights", analysis.terms)
        file_button("Report", "report.html", report)
    which = f"the best {MOST_PAIRS:,}" if "limit" in wanted else "all"
    floor = f" that score {view.minimum:.2f} or more" if view.minimum else ""
    st.text(f"Tables are CSV. Pairs has {which} pairs{floor}. The report is one HTML file. The same from a script:")
    recipe(work, "pairs", **wanted)


def recipe(work: Work, method: str, *arguments: str, **keywords: Any) -> None:
    """Show the Python and the command for one call on the view's analysis."""
    view, source = work.view, work.view.source
    table = source.corpus.metadata
    columns = {f"{name}_column": export.free_name(name, table) for name in ("id", "text")}
    loading = source.loading if source.path else columns
    steps = Recipe(
        source.path or _CORPUS_FILE, loading, view.options, view.only, view.distinct, method, arguments, keywords
    )
    st.code(steps.python(), "python", wrap_lines=True)
    st.code(steps.command(), "bash", wrap_lines=True)
    if not source.path:
        documents = {columns["id_column"]: source.corpus.ids, columns["text_column"]: source.corpus.texts}
        st.download_button(
            f"Download {_CORPUS_FILE}, which this code reads",
            lambda: table.assign(**documents).to_json(orient="records", lines=True, force_ascii=False),
            _CORPUS_FILE,
            key=f"download-corpus-{method}",
            on_click="ignore",
        )


def folded_recipe(work: Work, method: str, *arguments: str, **keywords: Any) -> None:
    with (fold := st.expander("The same from a script", key=f"recipe-{method}", on_change="rerun")):
        if fold.open:
            recipe(work, method, *arguments, **keywords)
