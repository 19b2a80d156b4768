"""How well, and how fast, alignments find what was taken. Each job takes its data by path.

python -m benchmarks.reuse pan PAIRS.jsonl.xz              kind, suspicious, source, cases
python -m benchmarks.reuse quotations VERSES.jsonl QUOTATIONS.tsv
python -m benchmarks.reuse answers ANSWERS.csv             id, task, category, text
python -m benchmarks.reuse essays FOLDER PROMPT.txt
python -m benchmarks.reuse scale CORPUS
python -m benchmarks.reuse peer CORPUS                     needs pip install text-matcher
"""

import io
import json
import lzma
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import redirect_stdout
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

import simcore
from benchmarks.named_jobs import run_named_job
from benchmarks.plagdet import plagdet
from simcore.runtime import progress
from simcore.words.stop_words import stop_list

OLD_TESTAMENT_BOOKS = 39
PEER_PAIRS = 3000
_MEGABYTE = 1e6


def pan(path: str) -> None:
    """Each pair is a corpus of two. The defaults were chosen on the even lines."""
    with lzma.open(path) as lines:
        pairs = [json.loads(line) for line in lines]
    results = defaultdict(list)
    seconds = defaultdict(list)
    for number, pair in enumerate(pairs):
        start = time.process_time()
        corpus = simcore.Corpus.from_texts([pair["suspicious"], pair["source"]])
        analysis = simcore.analyze(corpus, "reuse")
        analyzed = time.process_time()
        found = analysis.alignments(min_words=30)
        end = time.process_time()
        seconds["analyze"].append(analyzed - start)
        seconds["alignments"].append(end - analyzed)
        seconds["both"].append(end - start)

        spans = found[["a_start", "a_end", "b_start", "b_end"]].to_numpy().tolist()
        for part in ("all", ("even lines", "odd lines")[number % 2], pair["kind"]):
            results[part].append((pair["cases"], spans))

    for part, its_results in results.items():
        print(f"{part:25}{plagdet(its_results)}  detections {sum(len(spans) for _, spans in its_results)}")
    for step, times in seconds.items():
        print(f"{step}: median {statistics.median(times) * 1000:.1f} ms, mean {statistics.fmean(times) * 1000:.1f} ms")


def quotations(verses_path: str, quotations_path: str) -> None:
    """A quotation is found if an alignment joins one of its verses to a chapter that it quotes."""
    verses = pd.read_json(verses_path, lines=True)
    is_old = verses.book.isin(verses.book.unique()[:OLD_TESTAMENT_BOOKS])
    metadata = pd.DataFrame({"testament": is_old.map({True: "old", False: "new"})})
    corpus = simcore.Corpus(verses.id.tolist(), verses.text.tolist(), metadata)
    start = time.process_time()
    found = simcore.analyze(corpus, "reuse").alignments(min_words=5, limit=500, across="testament")
    seconds = time.process_time() - start

    joined = {(new, old.partition(":")[0]) for old, new in zip(found.a, found.b, strict=True)}
    is_found: dict[tuple[str, str], bool] = defaultdict(bool)
    for row in pd.read_csv(quotations_path, sep="\t", dtype=str).itertuples():
        for verse in _verse_numbers(str(row.verses)):
            is_found[str(row.chapter), str(row.verses)] |= (f"{row.chapter}:{verse}", row.quotes) in joined
    share = statistics.fmean(is_found.values())
    print(f"{sum(is_found.values())} of {len(is_found)} quotations, {share:.1%}, in {seconds:.1f} s")


def _verse_numbers(written: str) -> list[int]:
    """From "3", "3-5" or "3,7"."""
    numbers: list[int] = []
    for part in written.split(","):
        first, _, last = part.partition("-")
        numbers += range(int(first), int(last or first) + 1)
    return numbers


def answers(path: str) -> None:
    """The share of each answer that lies in its task's source."""
    table = pd.read_csv(path)
    corpus = simcore.Corpus(table.id.tolist(), table.text.tolist(), table[["task"]])
    analysis = simcore.analyze(corpus, "reuse")
    is_source = ~table.category.isin(["cut", "light", "heavy", "non"])
    source_of_task = dict(zip(table.task[is_source], table.id[is_source], strict=True))
    table = table[~is_source]
    for min_words in (None, 5, 10, 15):
        whys = [analysis.explain(row.id, source_of_task[row.task], min_words=min_words) for row in table.itertuples()]
        shares = pd.Series([why.coverage.a_share for why in whys], index=table.index)
        copied = shares[table.category != "non"] >= 0.3
        print(
            f"min_words={min_words}: {copied.sum()} of {len(copied)} copied answers, {copied.mean():.0%}, reach 0.3; "
            f"the highest innocent share is {shares[table.category == 'non'].max():.2f}"
        )


def essays(folder: str, prompt_path: str) -> None:
    """The closest pairs, with the prompt left out."""
    analysis = simcore.analyze(simcore.load(folder), "reuse", template=[Path(prompt_path).read_text("utf-8")])
    pairs = analysis.pairs(min_score=0.001)
    pairs["passages"] = [len(analysis.explain(a, b).alignments) for a, b in zip(pairs.a, pairs.b, strict=True)]
    print(pairs.round(3).to_string())


def scale(source: str) -> None:
    """All pairs of a corpus, from its texts: the time, the memory, and the longest wait for a report of progress."""
    corpus = simcore.load(source)
    process = psutil.Process()
    moments = [time.perf_counter()]
    start = time.process_time()
    with progress.listening(lambda task, done: moments.append(time.perf_counter())):
        analysis = simcore.analyze(corpus, "reuse")
        analysis.pairs(limit=100)
        found = analysis.alignments()
    moments.append(time.perf_counter())

    words = sum(len(text.split()) for text in corpus.texts)
    print(f"{len(corpus):,} documents, {words:,} words, {len(found):,} alignments")
    print(f"{moments[-1] - moments[0]:.1f} s, of which {time.process_time() - start:.1f} s on the processor")
    print(f"longest wait for progress {max(later - earlier for earlier, later in pairwise(moments)):.1f} s")
    print(f"peak memory {_peak_bytes(process) / _MEGABYTE:,.0f} MB")


def peer(source: str) -> None:
    """All pairs of a corpus, against text-matcher at its defaults. Its time is scaled up from a sample of the pairs."""
    corpus = simcore.load(source)
    start = time.perf_counter()
    found = simcore.analyze(corpus, "reuse").alignments(min_words=8)
    our_seconds = time.perf_counter() - start
    our_pairs = set(zip(found.a, found.b, strict=True))

    random = np.random.default_rng(0)
    sample = [sorted(random.choice(len(corpus), 2, replace=False)) for _ in range(PEER_PAIRS)]
    reading_seconds, matching_seconds, matched = _text_matcher(corpus.texts, sample)
    pair_count = len(corpus) * (len(corpus) - 1) // 2
    its_seconds = reading_seconds + matching_seconds * pair_count / PEER_PAIRS
    print(f"simcore: {our_seconds:.1f} s for {pair_count:,} pairs")
    print(f"text-matcher: {reading_seconds:.1f} s to read, and {matching_seconds / PEER_PAIRS * 1000:.2f} ms a pair")
    print(f"so about {its_seconds:,.0f} s, {its_seconds / our_seconds:.0f} times as long")

    ours = {(a, b) for a, b in sample if (corpus.ids[a], corpus.ids[b]) in our_pairs}
    print(f"pairs of the sample with a match: simcore {len(ours)}, its {len(matched)}, both {len(ours & matched)}")


def _text_matcher(texts: list[str], pairs: list[list[int]]) -> tuple[float, float, set[tuple[int, int]]]:
    """Its seconds to read each text once and to match the pairs, and the pairs in which it finds a match."""
    import nltk
    from text_matcher.matcher import Matcher, Text

    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        # It reads NLTK's stop list, which is a separate download. Ours stands in for that.
        stop_file = Path(folder, "corpora", "stopwords", "english")
        stop_file.parent.mkdir(parents=True)
        stop_file.write_text("\n".join(stop_list("en")), "utf-8")
        nltk.data.path.insert(0, folder)

        start = time.perf_counter()
        read = [Text(text, "") for text in texts]
        have_been_read = time.perf_counter()
        matched = {(a, b) for a, b in pairs if Matcher(read[a], read[b]).numMatches}
    return have_been_read - start, time.perf_counter() - have_been_read, matched


def _peak_bytes(process: psutil.Process) -> int:
    if psutil.WINDOWS:
        return process.memory_info().peak_wset
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if psutil.MACOS:
        return peak
    return peak * 1024


if __name__ == "__main__":
    run_named_job(__doc__, pan, quotations, answers, essays, scale, peer)
