"""What each command does."""

import json
import sys
from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

import pandas as pd

from simcore import export
from simcore.analysis import Analysis
from simcore.cli.loading_flags import loading_keywords
from simcore.cli.terminal import as_table, progress_bars, say
from simcore.corpus import Corpus, sonnets
from simcore.errors import SimcoreError
from simcore.explanation import Explanation
from simcore.options import Options, parse_merges, parse_words
from simcore.scoring.scorers import only_job

_KEYWORDS = "a b document text column top_n limit min_score across within shared_words min_words k".split()
_SCREENFUL = 60


def run(given: Namespace) -> None:
    chosen, loading = _chosen_options(given), loading_keywords(given)
    options = Options.create(**chosen)
    if given.command == "app":
        from simcore.cli.launch import launch

        with progress_bars():
            corpus = _load(given.source, loading)
        return launch(given, corpus, loading, options, bool(chosen))

    only_job.set(True)
    inputs = filter(None, (given.source != "sonnets" and given.source, given.vectors, given.model))
    if given.output and export.check_target(given.output, inputs):
        say(f"{given.output} is inside the input folder. Move it, or the next run will read it as a document.")
    with progress_bars():
        analysis = Analysis.build(_load(given.source, loading), options)
        if given.only:
            named = (name for name in analysis.corpus.metadata if given.only.startswith(f"{name}="))
            column = max(named, key=len, default=given.only.partition("=")[0])
            analysis = analysis.only(column, given.only[len(column) + 1 :])
        if given.distinct:
            analysis = analysis.distinct()
        for note in analysis.notes:
            say(note)
        output = _answer(analysis, given)
    if given.output:
        export.write_whole(given.output, output)
    else:
        sys.stdout.buffer.write(output)
        sys.stdout.flush()


def _present(given: Namespace, names: Any) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(given, name, None)) is not None}


def _chosen_options(given: Namespace) -> dict[str, Any]:
    chosen = _present(given, (field.name for field in fields(Options)))
    if isinstance(given.stop_words, str):
        chosen["stop_words"] = parse_words(given.stop_words)
    if given.ignore:
        chosen["ignore"] = parse_words(" ".join(given.ignore))
    if given.merge:
        chosen["merge"] = parse_merges(" ".join(given.merge))
    return chosen


def _load(source: str, loading: dict[str, Any]) -> Corpus:
    if source == "sonnets":
        if loading:
            raise SimcoreError("The loading flags apply to files. For a folder named sonnets, give ./sonnets.")
        return sonnets()
    from simcore.loading import load

    corpus = load(source, **loading)
    for note in corpus.notes:
        say(note)
    return corpus


def _answer(analysis: Analysis, given: Namespace) -> bytes:
    keywords = _present(given, _KEYWORDS)
    if given.command == "report":
        from simcore.render.report import report

        return report(analysis, **keywords).encode()

    answer = getattr(analysis, given.command)(**keywords)
    suffix = (given.output or Path()).suffix.lower().lstrip(".")
    if not given.format and suffix in ("xlsx", "xls", "tsv"):
        raise SimcoreError(f"simcore does not write .{suffix}. Name a .csv file, which Excel opens.")
    form = given.format or (suffix if suffix in ("csv", "json") else "table")
    if isinstance(answer, Explanation):
        if form != "csv":
            return _explanation(answer, form)
        answer = answer.terms
    if missing := answer.attrs.get("missing"):
        say(f"Not in the corpus: {', '.join(missing)}")
    return _table(export.with_ids(answer) if given.command == "matrix" else answer, form, bool(given.output))


def _table(table: pd.DataFrame, form: str, to_file: bool) -> bytes:
    if form == "csv":
        return export.BOM * to_file + export.to_csv(table)
    if form == "json":
        return export.to_json(table)
    if not to_file and sys.stdout.isatty() and len(table) > 10 * _SCREENFUL:
        say(f"Showing the first {_SCREENFUL} of {len(table):,} rows. For all, add -o FILE or pipe the output.")
        table = table[:_SCREENFUL]
    return as_table(table).encode()


def _explanation(why: Explanation, form: str) -> bytes:
    tables = {"terms": why.terms, "passages": why.passages, "matches": why.matches}
    if form == "json":
        records = {name: json.loads(export.to_json(table)) for name, table in tables.items()}
        return json.dumps({"a": why.a, "b": why.b, "score": why.score} | records, ensure_ascii=False).encode() + b"\n"
    tables["passages"] = why.passages[["words", "a_line", "b_line", "text"]]
    tables["matches"] = why.matches[["cosine", "a_text", "b_text"]][:10]
    head = pd.DataFrame({"a": [why.a], "b": [why.b], "score": [why.score]})
    return "\n".join(as_table(table) for table in (head, *tables.values()) if len(table)).encode()
