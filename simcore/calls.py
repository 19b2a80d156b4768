"""One call of the library, which is also a command. A download runs it, and the shown script prints it."""

import inspect
from collections.abc import Mapping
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

    def keywords(self, request: Request) -> dict[str, Any]:
        """The parts of the request that the method takes, then the call's own keywords."""
        taken = inspect.signature(getattr(Analysis, self.name)).parameters
        keywords = {name: value for name, value in request.keywords().items() if name in taken}
        keywords.update(self.own_keywords)
        return keywords

    def run(self, analysis: Analysis, request: Request) -> Any:
        """The method's answer."""
        method = getattr(analysis, self.name)
        return method(*self.arguments, **self.keywords(request))
