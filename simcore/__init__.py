"""Which of these texts are alike, and why?"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from simcore.errors import SimcoreError

if TYPE_CHECKING:
    from simcore.analysis import Analysis, analyze
    from simcore.corpus import Corpus, sonnets
    from simcore.loading import load
    from simcore.projects.federalist import federalist
    from simcore.render.publishing import (
        dendrogram,
        heatmap,
        histogram,
        network,
        pair_chart,
        pair_report,
        report,
        rolling_chart,
        scatter,
        trend_chart,
    )

__version__ = "0.1.0"
__all__ = ["Analysis", "Corpus", "SimcoreError", "analyze", "federalist", "load", "sonnets"]
__all__ += ["dendrogram", "heatmap", "histogram", "network", "pair_chart", "pair_report", "report", "trend_chart"]
__all__ += ["rolling_chart", "scatter"]

# Imported on first use, so that `simcore --help` does not wait for pandas and SciPy.
_HOMES = {"Analysis": "analysis", "analyze": "analysis", "Corpus": "corpus", "sonnets": "corpus", "load": "loading"}
_HOMES["federalist"] = "projects.federalist"
_PUBLISHING = ("dendrogram", "heatmap", "histogram", "network", "pair_chart", "pair_report", "report", "trend_chart")
_HOMES |= dict.fromkeys((*_PUBLISHING, "rolling_chart", "scatter"), "render.publishing")


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'simcore' has no attribute {name!r}")
    return getattr(import_module(f"simcore.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
