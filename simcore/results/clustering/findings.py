"""How far clusters can be trusted, in sentences. The library, the command and the app all give these."""

import numpy as np

from simcore.phrases import counted
from simcore.results.clustering.clarity import Grade
from simcore.results.clustering.found import Clusters
from simcore.results.clustering.stability import SAMPLE_SHARE

STABLE = 0.75
FAIRLY_STABLE = 0.5

_MEANING_OF_GRADE = {
    Grade.NONE: "too faint to tell from chance, so they show nothing about the texts",
    Grade.FAINT: "faint: their borders could well lie elsewhere, so take them as a way to browse",
    Grade.FAIR: "fairly clear, though they overlap",
    Grade.CLEAR: "clear: they stand well apart",
}


def about_clarity(clusters: Clusters) -> str:
    """The verdict, and the figures behind it."""
    noun = clusters.corpus.noun
    if clusters.k == 1 and clusters.found_clarity is None:
        return f"One cluster was asked for, so it holds every {noun}."
    clarity = clusters.clarity
    if clusters.k == 1 and clarity.grade == Grade.NONE:
        return (
            f"No clusters were found: any that these {noun}s form are too faint to tell from chance, so all are left "
            "in one. Give a number of clusters to divide them anyway."
        )
    return (
        f"These {counted(clusters.k, 'cluster')} are {_MEANING_OF_GRADE[clarity.grade]}. "
        f"A {noun} is {clarity.silhouette:.1%} nearer to its own cluster than to the next, on average "
        f"(silhouette {clarity.silhouette:.2f}); scrambled {noun}s give {clarity.by_chance:.1%}."
    )


def about_outsiders(clusters: Clusters) -> str:
    """How many documents are in no cluster, or "" if none is."""
    if not clusters.outside_count:
        return ""
    return f"Left outside, for fitting no cluster: {counted(clusters.outside_count, clusters.corpus.noun)}."


def stability_word(stability: float) -> str:
    """What one cluster's stability is called."""
    if stability >= STABLE:
        return "stable"
    if stability >= FAIRLY_STABLE:
        return "fairly stable"
    return "unstable"


def about_stability(clusters: Clusters) -> str:
    """How many of the clusters come back, or "" if there is but one."""
    if clusters.k == 1:
        return ""
    stable = np.count_nonzero(clusters.stability >= STABLE)
    unstable = np.count_nonzero(clusters.stability < FAIRLY_STABLE)
    trial = f"When {SAMPLE_SHARE:.0%} of the {clusters.corpus.noun}s are clustered afresh"
    if stable == clusters.k:
        return f"{trial}, every cluster comes back much the same: they are stable."
    counts = {"stable": stable, "fairly stable": clusters.k - stable - unstable, "unstable": unstable}
    tally = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
    return f"{trial}, not every cluster comes back the same: {tally}."


def all_findings(clusters: Clusters) -> list[str]:
    """Clarity, stability and outsiders."""
    sentences = [about_clarity(clusters), about_stability(clusters), about_outsiders(clusters)]
    return [sentence for sentence in sentences if sentence]
