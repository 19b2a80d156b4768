"""Attribution beside Cosine Delta, in one run; and how honest its confidence is."""

import argparse
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity

import simcore

WORD_COUNTS = (100, 200, 300, 500, 1000, 2000, 3000, 5000)
NOVEL_WORDS = 30_000
SAMPLES = 5
SURE = 0.9


class Peer:
    """Cosine Delta as stylo classifies by it: z-scores of the known texts' commonest words, and the nearest text."""

    def __init__(self, texts: pd.Series) -> None:
        self.counts = CountVectorizer(token_pattern=r"[^\W\d_]+").fit_transform(texts).tocsr()
        self.lengths = np.asarray(self.counts.sum(axis=1))

    def labels(self, authors: np.ndarray, known: np.ndarray, unknown: np.ndarray, word_count: int) -> np.ndarray:
        """The authors of the known texts that are nearest to the unknown ones. Both are given by position."""
        uses = np.asarray(self.counts[known].sum(axis=0)).ravel()
        shares = self.counts[:, np.argsort(-uses, kind="stable")[:word_count]].toarray() / self.lengths
        z_scores = (shares - shares[known].mean(axis=0)) / shares[known].std(axis=0, ddof=1)
        nearest = cosine_similarity(z_scores[unknown], z_scores[known]).argmax(axis=1)
        return authors[known][nearest]


class Fold(NamedTuple):
    """Two novels of each author, and the third."""

    known: pd.DataFrame
    third: pd.DataFrame

    def samples(self, words: int) -> pd.DataFrame:
        """Five samples of each third novel, spread through it."""
        rows = []
        for name, author, text in self.third[["id", "author", "text"]].itertuples(index=False):
            all_words = text.split()
            for number in range(SAMPLES):
                start = number * len(all_words) // SAMPLES
                rows.append((f"{name} {words} {number}", author, " ".join(all_words[start : start + words])))
        return pd.DataFrame(rows, columns=["id", "author", "text"])


def read_novels(path: Path) -> pd.DataFrame:
    """JSON lines; or, of a folder of author_title.txt, the middles of three novels by each author who has so many."""
    if not path.is_dir():
        return pd.read_json(path, lines=True, dtype=str)
    rows = []
    for file in sorted(path.glob("*.txt")):
        words = file.read_text(encoding="utf-8").split()
        start = max(len(words) - NOVEL_WORDS, 0) // 2
        rows.append((file.stem, file.stem.split("_")[0], " ".join(words[start : start + NOVEL_WORDS])))
    novels = pd.DataFrame(rows, columns=["id", "author", "text"])
    has_three = novels.groupby("author").id.transform("size") >= 3
    return novels[has_three].groupby("author").head(3)


def folds(novels: pd.DataFrame) -> Iterator[Fold]:
    turns = novels.groupby("author").cumcount()
    for turn in range(3):
        yield Fold(novels[turns != turn], novels[turns == turn])


def predict(known: pd.DataFrame, unknown: pd.DataFrame) -> pd.DataFrame:
    """simcore's plain call, with the true authors beside its answers."""
    table = pd.concat([known, unknown.assign(author="")], ignore_index=True)
    corpus = simcore.Corpus(table.id.tolist(), table.text.tolist(), table[["author"]])
    found = simcore.analyze(corpus, preset="style").attribute("author").predictions
    return found.assign(actual=unknown.author.to_numpy(), wrong=found.label != unknown.author.to_numpy())


def accuracy(novels: pd.DataFrame) -> None:
    ours = []
    theirs: Counter[int] = Counter()
    seconds = 0.0
    for fold in folds(novels):
        samples = fold.samples(2000)
        start = time.process_time()
        ours.append(predict(fold.known, samples))
        seconds += time.process_time() - start

        table = pd.concat([fold.known, samples])
        authors = table.author.to_numpy()
        known, unknown = np.split(np.arange(len(table)), [len(fold.known)])
        peer = Peer(table.text)
        for word_count in WORD_COUNTS:
            theirs[word_count] += np.sum(peer.labels(authors, known, unknown, word_count) != authors[unknown])

    answers = pd.concat(ours)
    best = min(theirs, key=theirs.__getitem__)
    print(f"{novels.author.nunique()} authors, {len(answers)} samples of 2,000 words")
    print(f"  Cosine Delta at its best, {best:,} words: {theirs[best]} wrong ({theirs[best] / len(answers):.1%})")
    print(f"  simcore: {answers.wrong.sum()} wrong ({answers.wrong.mean():.1%}), {seconds / 3:.1f} s of CPU a fold")


def honesty(novels: pd.DataFrame) -> None:
    """Every fifth author is withheld. Unknown texts do not affect each other, so one call takes all the lengths."""
    lengths = (100, 500, 2000, 4000)
    authors = novels.author.unique()
    tables = []
    for turn, fold in enumerate(folds(novels)):
        withheld = authors[turn::5]
        samples = pd.concat([fold.samples(words).assign(size=words) for words in lengths])
        found = predict(fold.known[~fold.known.author.isin(withheld)], samples)
        tables.append(found.assign(size=samples["size"].to_numpy(), is_withheld=found.actual.isin(withheld)))

    print("  words   wrong   at 0.9 or more, wrong   like none: author known, withheld   withheld, at 0.9 or more")
    for words, answers in pd.concat(tables).groupby("size"):
        of_known = answers[~answers.is_withheld]
        sure = of_known[of_known.confidence >= SURE]
        of_withheld = answers[answers.is_withheld]
        sure_and_wrong = f"{sure.wrong.sum()} of {len(sure)}"
        alarms = f"{of_known.like_none.mean():.0%}, {of_withheld.like_none.mean():.0%}"
        misled = (of_withheld.confidence >= SURE).mean()
        print(f"  {words:5}{of_known.wrong.mean():8.0%}{sure_and_wrong:>24}{alarms:>36}{misled:27.0%}")


def fairness(novels: pd.DataFrame) -> None:
    """Half of the authors keep a tenth of their text, and then the other half do."""
    authors = novels.author.unique()
    tables = []
    for half, fold in zip((0, 1), folds(novels), strict=False):
        poor = authors[half::2]
        texts = [text[: len(text) // 10] for text in fold.known.text]
        known = fold.known.assign(text=fold.known.text.mask(fold.known.author.isin(poor), texts))
        found = predict(known, fold.samples(2000))
        tables.append(found.assign(is_by_poor=found.actual.isin(poor), names_poor=found.label.isin(poor)))
    answers = pd.concat(tables)
    of_rich, of_poor = answers.groupby("is_by_poor").wrong.mean()
    shares = f"wrote {answers.is_by_poor.mean():.0%} of the samples and get {answers.names_poor.mean():.0%}"
    print(f"  Authors with a tenth of the text {shares}; wrong on {of_poor:.0%} of theirs, {of_rich:.0%} of the others")


def federalist(path: str) -> None:
    corpus = simcore.load(path)
    authors = corpus.column("author")
    known = np.flatnonzero(np.isin(authors, ["Hamilton", "Madison", "Jay"]))
    disputed = np.flatnonzero(authors == "")
    peer = Peer(pd.Series(corpus.texts))
    right = sum(peer.labels(authors, known[known != paper], [paper], 100)[0] == authors[paper] for paper in known)
    to_madison = np.sum(peer.labels(authors, known, disputed, 100) == "Madison")
    print(f"The Federalist: right of {len(known)} held out; to Madison of {len(disputed)}")
    print(f"  Cosine Delta at 100 words: {right}; {to_madison}")

    without_joint = corpus.take(np.union1d(known, disputed))
    for name, chosen in {"simcore": corpus, "simcore, without the joint papers": without_joint}.items():
        result = simcore.analyze(chosen, preset="style").attribute("author")
        checks = result.checks[result.checks.document.isin(corpus.ids_at(known))]
        print(f"  {name}: {checks.correct.sum()}; {np.sum(result.predictions.label == 'Madison')}")

    print(f"  Like none, with the author known: {result.checks.like_none.sum()} of {len(result.checks)}")
    for author, papers in result.strangers.groupby("actual"):
        misled = np.sum(papers.confidence >= SURE)
        print(f"  {author} withheld: {papers.like_none.sum()} of {len(papers)} like none, {misled} at 0.9 or more")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    about_novels = "JSON lines of id, author and text, three an author; or a folder of author_title.txt"
    parser.add_argument("--novels", nargs="*", default=[], type=Path, help=about_novels)
    parser.add_argument("--federalist", help="a CSV whose author is empty for the disputed papers")
    parser.add_argument("--honesty", action="store_true", help="also confidence, withheld authors and unequal text")
    given = parser.parse_args()
    warnings.filterwarnings("ignore", ".*too short to show")
    if given.federalist:
        federalist(given.federalist)
    for path in given.novels:
        table = read_novels(path)
        accuracy(table)
        if given.honesty:
            honesty(table)
            fairness(table)
