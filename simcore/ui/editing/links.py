"""Links that were made before an edit, and name a document, a column or a value that is no longer there."""

from simcore.corpus import Corpus
from simcore.editing.documents import current_id
from simcore.errors import SimcoreError
from simcore.phrases import shorten
from simcore.ui.link_format import filter_params, read_filters
from simcore.ui.params import Params
from simcore.ui.projects.saving import own_project
from simcore.ui.set_params import SET_PARAMS, read_sets
from simcore.ui.view import View

_DOCUMENTS = ("a", "b", "near")
_COLUMNS = ("group", "label", "order_by", "across", "within")


def mended(view: View) -> tuple[View, list[str]]:
    """The view with each renamed document's new id, and without what is gone; and a sentence for each change."""
    corpus = view.whole_corpus
    if own_project(view) is None:  # Or a reader could try names, and learn whose a renamed document is.
        corpus = corpus.without_its_past()
    params, sentences = _with_documents_followed(view.params, corpus)

    for name in _COLUMNS:
        if params.text(name) and not _values_in(corpus, params.text(name)):
            sentences.append(f"The column {_quoted(params.text(name))} is gone.")
            params = params.but(**{name: None})

    filters = read_filters(params)
    values = {column: _values_in(corpus, column) for column in dict(filters)}
    lost = [only for only in filters if only.value not in values[only.column]]
    if lost:
        params = params.but(**filter_params([only for only in filters if only not in lost], params), zoom=None)
    for column, value in lost:
        sentences.append(f"No document has {_quoted(value)} as its {_quoted(column)}, so that filter is off.")

    try:
        read_sets(params, corpus)
    except SimcoreError:
        params = params.but(**dict.fromkeys(SET_PARAMS), zoom=None)
        sentences.append("A set that was compared has changed, so all documents are compared with all.")
    return View(params, view.launch), list(dict.fromkeys(sentences))


def _with_documents_followed(params: Params, corpus: Corpus) -> tuple[Params, list[str]]:
    sentences = []
    for name in _DOCUMENTS:
        old_id = params.text(name)
        if not old_id or corpus.has(old_id):
            continue
        new_id = current_id(corpus, old_id)
        params = params.but(**{name: new_id})
        if new_id is None:
            sentences.append(f"{_quoted(old_id)} is not in this project, so the link goes on without it.")
        else:
            sentences.append(f"{_quoted(old_id)} has become {_quoted(new_id)}.")
    return params, sentences


def _values_in(corpus: Corpus, column: str) -> set[str]:
    """There are none if the column is gone."""
    try:
        return set(corpus.column(column))
    except SimcoreError:
        return set()


def _quoted(name: str) -> str:
    return f"“{shorten(name, 80)}”"
