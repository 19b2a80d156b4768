"""What the person who started the app chose, and who is visiting it. A browser can name no path, model or file."""

from dataclasses import dataclass, field, replace

from simcore.options import MEANING_SOURCES, Options
from simcore.projects.project import OWNER, Visitor
from simcore.request import SONNETS
from simcore.ui import store


@dataclass(frozen=True)
class Launch:
    """The corpus and the options that the app opens on. None leaves each as usual.

    Each run of a page, and each answer of a route, has a copy of its own from `for_visit`. A copy finds a project
    once, so that all of one run is about one revision, whatever another tab does meanwhile.
    """

    source: store.Source | None = None
    options: Options | None = None
    visitor: Visitor = OWNER
    _found: dict[str, store.Source] = field(default_factory=dict, init=False, compare=False, repr=False)

    def for_visit(self, visitor: Visitor) -> "Launch":
        """A copy that has found no project yet."""
        return replace(self, visitor=visitor)

    def find_source(self, token: str) -> store.Source:
        """The corpus that a link names; with no token, the opening one."""
        if not token and self.source:
            return self.source
        if token not in self._found:
            self._found[token] = store.find(token or SONNETS)
        return self._found[token]

    def meaning_source(self) -> dict[str, str]:
        """The model or the vector file that was named, as a keyword of the options."""
        if self.options is None:
            return {}
        changes = self.options.changes()
        return {name: changes[name] for name in MEANING_SOURCES if name in changes}
