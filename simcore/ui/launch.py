"""What the person who started the app chose, and who is visiting it. A browser can name no path, model or file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from simcore.errors import SimcoreError
from simcore.options import MEANING_SOURCES, Options
from simcore.projects.project import OWNER, Visitor
from simcore.request import SONNETS
from simcore.ui import store


@dataclass(frozen=True)
class Opening:
    """The project or example that the command line named, and how: by `path`, with the keywords in `loading`.

    `remark` is what the owner should be told of it.
    """

    token: str
    path: Any
    loading: Mapping[str, Any]
    remark: str = ""


@dataclass(frozen=True)
class Launch:
    """The corpus and the options that the app opens on. None leaves each as usual.

    The corpus is `opening` or, if it could not be saved, `source`, which lasts as long as the server.

    Each run of a page, and each answer of a route, has a copy of its own from `for_visit`. A copy finds a project
    once, so that all of one run is about one revision, whatever another tab does meanwhile.
    """

    source: store.Source | None = None
    options: Options | None = None
    opening: Opening | None = None
    visitor: Visitor = OWNER
    _found: dict[str, store.Source] = field(default_factory=dict, init=False, compare=False, repr=False)

    def for_visit(self, visitor: Visitor) -> "Launch":
        """A copy that has found no project yet."""
        return replace(self, visitor=visitor)

    def opening_token(self) -> str:
        """The token of the project or example that the app opens on. "" for the sonnets, or once it is deleted."""
        if self.opening is None:
            return ""
        try:
            self.find_source(self.opening.token)
        except SimcoreError:
            return ""
        return self.opening.token

    def find_source(self, token: str) -> store.Source:
        """The corpus that a link names; with no token, the opening one."""
        if not token and self.source:
            return self.source
        if token not in self._found:
            self._found[token] = self._with_path(store.find(token or SONNETS))
        return self._found[token]

    def _with_path(self, source: store.Source) -> store.Source:
        """No path of this machine is stored, as its files may change. The one that was just read still holds."""
        project = source.project
        if project and self.opening and project.token == self.opening.token and project.is_as_in_source:
            return replace(source, path=self.opening.path, loading=self.opening.loading)
        return source

    def meaning_source(self) -> dict[str, str]:
        """The model or the vector file that was named, as a keyword of the options."""
        if self.options is None:
            return {}
        changes = self.options.changes()
        return {name: changes[name] for name in MEANING_SOURCES if name in changes}
