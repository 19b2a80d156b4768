"""One call of the library, which is also a command. A download runs it, and the shown script prints it."""

import inspect
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from simcore.analysis import Analysis
from simcore.request import Request
from simcore.results.pair_limit import PairLimit

# The calls, and figures, that follow `Analysis.compare`. The others are of single documents, or need every pair.
_FOLLOW_SETS = {"matrix", "pairs", "neighbors", "neighbors_of", "duplicates", "table", "passages", "alignments"}
_FOLLOW_SETS |= {"sources", "heatmap", "network", "histogram", "pair_chart", "pair_report", "report"}


@dataclass(frozen=True)
class Call:
    """A method of `Analysis`, with those of its arguments that no request has, such as k or two ids."""

    is_publication: ClassVar[bool] = False

    name: str
    arguments: tuple[str | int, ...] = ()
    own_keywords: Mapping[str, Any] = field(default_factory=dict)
    part: str | None = None  # Which table, of an answer that has several.

    @property
    def parameters(self) -> Collection[str]:
        """The names of all that the call takes."""
        return inspect.signature(getattr(Analysis, self.name)).parameters

    @property
    def command(self) -> str:
        """The name of the command that makes the call."""
        return self.name

    def followed(self, request: Request) -> Request:
        """The request with as much of its pair limit as this call follows."""
        sets = None
        if self.name in _FOLLOW_SETS:
            sets = request.sets
        keywords = self.keywords(request)
        return replace(request, pair_limit=PairLimit.of(keywords.get("across"), keywords.get("within"), sets))

    def keywords(self, request: Request) -> dict[str, Any]:
        """The parts of the request that the method takes, then the call's own keywords."""
        keywords = {name: value for name, value in request.keywords().items() if name in self.parameters}
        keywords.update(self.own_keywords)
        return keywords

    def run(self, analysis: Analysis, request: Request) -> Any:
        """The method's answer."""
        method = getattr(analysis, self.name)
        return method(*self.arguments, **self.keywords(request))
