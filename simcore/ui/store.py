"""The corpora that links name: the bundled examples and the projects, each read once for all visitors."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from simcore.corpus import Corpus
from simcore.projects import store as projects
from simcore.projects.examples import EXAMPLES
from simcore.projects.project import OWNER, Project, ProjectChanged
from simcore.projects.settings import Settings
from simcore.ui.cache import remember


@dataclass(frozen=True)
class Source:
    """A corpus, and how a script would load it: `path` is None where no path would. An example has no `project`."""

    corpus: Corpus
    path: Any
    loading: Mapping[str, Any] = field(default_factory=dict)
    name: str = "Documents"
    settings: Settings = field(default_factory=dict)
    project: Project | None = None

    @property
    def revision(self) -> str:
        """It changes whenever the corpus does, so it belongs in the key of whatever is computed from it."""
        if self.project is None:
            return ""
        return self.project.revision


def keep(source: Source) -> str:
    """Make a project of the owner's, and give its token."""
    contents = projects.Contents(source.corpus, path=source.path, loading=source.loading)
    return projects.create(contents, source.name, OWNER, source.settings).token


def find(token: str) -> Source:
    """The example, or the project as it stands."""
    if token in EXAMPLES:
        example = EXAMPLES[token]
        return Source(remember(("example", token), example.load), token, name=example.name, settings=example.settings)

    project = projects.find(token)
    try:
        corpus = remember(("project", token, project.revision), lambda: projects.read_corpus(project))
    except ProjectChanged:  # That revision was undone a moment ago.
        return find(token)
    path = project.latest.path
    if isinstance(path, list):
        path = tuple(path)
    return Source(corpus, path, project.latest.loading, project.name, project.settings, project)
