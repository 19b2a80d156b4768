"""What is asked for. The link, the flags, the shown script, the cache keys, exports and the report all come from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from simcore.options import Options
from simcore.results.order import Order
from simcore.results.pair_limit import PairLimit, sets_of
from simcore.results.sets import Sets


@dataclass(frozen=True)
class Origin:
    """Which corpus. A link names it by `token`; a script loads it from `path` with the keywords in `loading`.

    `path` is one source or several, or None where no path would give the corpus again. An edit keeps a project's
    token, and changes its `revision`.
    """

    path: str | tuple[str, ...] | None
    token: str = ""
    loading: Mapping[str, Any] = field(default_factory=dict, compare=False)
    revision: str = ""

    @property
    def paths(self) -> tuple[str, ...]:
        """The sources, however many there are."""
        if isinstance(self.path, str):
            return (self.path,)
        return self.path or ()


SONNETS = "sonnets"


class Only(NamedTuple):
    """Keep the documents with this value in this column. Values of one column mean either, and two columns both."""

    column: str
    value: str


@dataclass(frozen=True)
class Request:
    """`near` is the document whose neighbourhood the heatmap shows. `picked` are ids to keep, as a lasso gives."""

    origin: Origin
    options: Options
    only: tuple[Only, ...] = ()
    distinct: bool = False
    pair_limit: PairLimit | None = None
    top_n: int | None = None
    min_score: float | None = None
    order: Order = field(default_factory=Order)
    near: str | None = None
    picked: tuple[str, ...] = ()

    @property
    def is_filtered(self) -> bool:
        """Whether it may leave some documents out."""
        return bool(self.only or self.picked) or self.distinct

    @property
    def sets(self) -> Sets | None:
        """The rows and the columns, where one set is compared with another."""
        return sets_of(self.pair_limit)

    def filters(self) -> dict[str, list[str]]:
        """For each column that is filtered, the values that are kept."""
        values_of: dict[str, list[str]] = {}
        for column, value in self.only:
            values_of.setdefault(column, []).append(value)
        return values_of

    def keywords(self) -> dict[str, Any]:
        """The parts that are keywords of the library's calls."""
        keywords: dict[str, Any] = {"top_n": self.top_n, "min_score": self.min_score, "near": self.near}
        keywords |= self.order.keywords(self.top_n)
        if self.pair_limit and self.pair_limit.kind:
            keywords[self.pair_limit.kind] = self.pair_limit.column
        return {name: value for name, value in keywords.items() if value is not None}

    def narrowed(self, *parts: str) -> "Request":
        """The request with only what chooses and weighs the documents, and these further parts.

        It is the cache key of a result that depends on nothing else.
        """
        documents = Request(self.origin, self.options, self.only, self.distinct, picked=self.picked)
        return replace(documents, **{part: getattr(self, part) for part in parts})
