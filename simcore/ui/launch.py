"""What the person who started the app chose. A browser can name no path, model or vector file."""

from dataclasses import dataclass

from simcore.options import MEANING_SOURCES, Options
from simcore.request import SONNETS
from simcore.ui import store


@dataclass(frozen=True)
class Launch:
    """The corpus and the options that the app opens on. None leaves each as usual."""

    source: store.Source | None = None
    options: Options | None = None

    def find_source(self, token: str) -> store.Source:
        """The corpus that a link names; with no token, the opening one."""
        if not token and self.source:
            return self.source
        return store.find(token or SONNETS)

    def meaning_source(self) -> dict[str, str]:
        """The model or the vector file that was named, as a keyword of the options."""
        if self.options is None:
            return {}
        changes = self.options.changes()
        return {name: changes[name] for name in MEANING_SOURCES if name in changes}
