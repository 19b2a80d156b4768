"""The sources that a command is given: one or more paths, or the names of bundled examples."""

import os
from argparse import Namespace
from collections.abc import Sequence

from simcore.cli.loading_flags import loading_keywords
from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.projects.examples import EXAMPLES
from simcore.request import Origin

# For the commands whose ids may be left out: the names of those ids.
_OPTIONAL_IDS = {"terms": ("document",), "report": ("a", "b")}


def separate_ids(given: Namespace) -> None:
    """Move any optional ids from the end of `given.sources` to their own names.

    `terms essays/ Ann` ends in an id, and `terms essays/ more/` in a source. Where Ann is a file or a folder as
    well, it is an id if the first source has a document of that name.
    """
    names = _OPTIONAL_IDS.get(given.command, ())
    operands = [*given.sources, *filter(None, [getattr(given, name) for name in names])]
    loading = loading_keywords(given)
    count = min(len(names), len(operands) - 1)
    while count and not _are_ids(operands[:-count], operands[-count:], loading):
        count -= 1

    first_id = len(operands) - count
    given.sources = operands[:first_id]
    for name in names:
        setattr(given, name, None)
    for name, document in zip(names, operands[first_id:], strict=False):
        setattr(given, name, document)


def _are_ids(sources: list[str], last: list[str], loading: dict) -> bool:
    could_be_sources = [operand for operand in last if _exists(operand)]
    if not could_be_sources:
        return True
    if len(sources) > 1:
        return False
    try:
        corpus = _read(sources, loading)
    except SimcoreError:
        return False  # The flags may concern the other sources.
    return all(map(corpus.has, could_be_sources))


def load_origin(origin: Origin) -> Corpus:
    """The corpus in these sources."""
    return _read(origin.paths, dict(origin.loading))


def _read(paths: Sequence[str], loading: dict) -> Corpus:
    are_examples = all(path in EXAMPLES for path in paths)
    if are_examples and len(paths) == 1 and not loading:
        return EXAMPLES[paths[0]].load()
    if are_examples and loading.keys() - {"metadata", "metadata_key", "name_pattern"}:
        raise SimcoreError(f"The loading flags apply to files. For a folder named {paths[0]}, give ./{paths[0]}.")

    from simcore.loading import load

    sources: list[str | Corpus] = []
    for path in paths:
        if path in EXAMPLES:
            sources.append(EXAMPLES[path].load())
        elif len(paths) == 1 or _exists(path):
            sources.append(path)
        else:
            raise SimcoreError(
                f"There is no file or folder at {path}. Check the path, and put quotes around a text or an id "
                "that has spaces in it."
            )
    return load(sources, **loading)


def _exists(source: str) -> bool:
    return source in EXAMPLES or os.path.exists(os.path.expanduser(source))
