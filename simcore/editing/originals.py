"""Keeping the files that documents were read from, so that a project can read them another way."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from simcore.corpus import Corpus, Trace
from simcore.loading import Upload, sources
from simcore.loading.notes import Report
from simcore.projects.examples import EXAMPLES
from simcore.projects.file import is_project_file
from simcore.projects.store import Contents

# The metadata that these give is carried to another reading as the user's own.
_NOT_ABOUT_READING = ("metadata", "metadata_key", "name_pattern")


def name_of_project(files: Sequence[str]) -> str:
    """What to call a project of these files or folders: "essays", or "Ann and others"."""
    first = PurePath(files[0]).stem.strip() or "Documents"
    if len(files) == 1:
        return first
    return f"{first} and others"


def contents_of_uploads(corpus: Corpus, uploads: Sequence[Upload], keywords: Mapping[str, Any], key: str) -> Contents:
    """What a project saves of the corpus that these files gave with these keywords of `load`, under an unused key."""
    if any(is_project_file(upload.name) for upload in uploads):
        # It has been edited, and came without its files. Its own keys might be those of the project that it joins.
        return Contents(corpus.with_trace(Trace.IMPORT, [f"{key} {own}" for own in corpus.traced(Trace.IMPORT)]))
    reading = {name: value for name, value in keywords.items() if name not in _NOT_ABOUT_READING}
    files = [(upload.name, upload.data) for upload in uploads]
    return Contents(corpus.with_trace(Trace.IMPORT, key), {key: reading}, {key: files})


def contents_of_paths(corpus: Corpus, paths: Sequence[str], keywords: Mapping[str, Any]) -> Contents:
    """The same for a corpus that was loaded from these paths. The same files and keywords give the same contents."""
    if any(path in EXAMPLES or is_project_file(path) for path in paths):
        return Contents(corpus)
    uploads = files_of(corpus, paths)
    digest = hashlib.sha256(json.dumps(keywords, sort_keys=True).encode())
    for upload in uploads:
        digest.update(hashlib.sha256(upload.data).digest())
    return contents_of_uploads(corpus, uploads, keywords, digest.hexdigest()[:16])


def files_of(corpus: Corpus, given: Sequence[str | Upload]) -> list[Upload]:
    """Those of the files in these sources, and in their folders and zips, that the corpus has documents from."""
    used = set(corpus.traced(Trace.FILE))
    files = [file for file in sources.gather(list(given), Report()) if isinstance(file, sources.File)]
    return [Upload(file.name, file.read()) for file in files if file.name in used]


def is_mostly_whole_files(corpus: Corpus) -> bool:
    """Whether most documents are each a file, and not rows or chapters."""
    is_from_a_file = corpus.traced(Trace.FILE) != ""
    is_whole_file = is_from_a_file & (corpus.traced(Trace.PART) == "")
    return bool(2 * is_whole_file.sum() > len(corpus))


def usual_split(corpus: Corpus, imports: Mapping[str, Mapping[str, Any]]) -> str:
    """How to split files that join this corpus: as its own were, so that one more essay is not cut at its headings."""
    if is_mostly_whole_files(corpus):
        return "none"
    cuts = {keywords.get("split", "auto") for keywords in imports.values()} - {"auto", "none"}
    if len(cuts) == 1:
        return str(cuts.pop())
    return "auto"


def imports_in_use(corpus: Corpus, imports: Mapping[str, Mapping[str, Any]]) -> dict[str, Mapping[str, Any]]:
    """The imports that some document still comes from."""
    keys = set(corpus.traced(Trace.IMPORT))
    return {key: keywords for key, keywords in imports.items() if key in keys}
