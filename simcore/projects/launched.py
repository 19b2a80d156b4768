"""The project of a source that is named on the command line, as in `simcore app essays/`.

Starting again on the same source gives the same project, and never costs an edit that was made in the app.
"""

import hashlib
import json
from dataclasses import replace
from typing import Any, NamedTuple

from simcore.projects import file, folders, store
from simcore.projects.project import OWNER, Project
from simcore.projects.store import Contents


class Opened(NamedTuple):
    """`remark` says how the project differs from the source, or from what it was, if it does."""

    project: Project
    remark: str = ""


def open_source(contents: Contents, name: str, identity: Any) -> Opened:
    """The project for what was just loaded. `identity` is the same JSON value whenever the source is the same."""
    key = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()
    content = hashlib.sha256(file.to_bytes(contents.corpus, {})).hexdigest()
    contents = replace(contents, source_key=key)
    with folders.locked("sources"):
        earlier = next((project for project in store.projects_of(OWNER) if project.source_key == key), None)
        if earlier is None:
            return Opened(store.create(contents, name, OWNER, contents.corpus.settings))

        if earlier.source_content == content and earlier.is_as_in_source:
            return Opened(earlier)
        if earlier.source_content == content:
            return Opened(earlier, f"Opened “{earlier.name}” with the edits that were made in the app.")
        if earlier.is_as_in_source:
            return Opened(store.commit(earlier, contents, "Read the changed files again", OWNER))

        edited = store.set_apart(earlier, f"{earlier.name} (edited)")
        remark = (
            "The files have changed, and their project was also edited in the app. This is a new project, of the "
            f"files as they are. The edits are in “{edited.name}”, on the Corpus page."
        )
        return Opened(store.create(contents, earlier.name, OWNER, earlier.settings), remark)
