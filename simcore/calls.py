"""One call of the library, which is also a command. A download runs it, and the shown script prints it."""

import inspect
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from simcore.analysis import Analysis
from simcore.request import Request


@dataclass(frozen=True)
class Call:
    """A method of `Analysis`, with those of its arguments that no request has, such as k or two ids."""

    name: str
    arguments: tuple[str, ...] = ()
    own_keywords: Mapping[str, Any] = field(default_factory=dict)

    @property
    def parameters(self) -> Collection[str]:
        """The names of all that the call takes."""
        return inspect.signature(getattr(Analysis, self.name)).parameters

    @property
    def command(self) -> str:
        """The name of the command that makes the call."""
        return self.name

    def keywords(self, request: Request) -> dict[str, Any]:
        """The parts of the request that the method takes, then the call's own keywords."""
        keywords = {name: value for name, value in request.keywords().items() if name in self.parameters}
        keywords.update(self.own_keywords)
        return keywords

    def run(self, analysis: Analysis, request: Request) -> Any:
        """The method's answer."""
        method = getattr(analysis, self.name)
        return method(*self.arguments, **self.keywords(request))
