"""Compare simcore's embeddings with sentence-transformers': agreement and throughput.

    pip install ".[meaning]" sentence-transformers
    python -m benchmarks.embedding corpus.jsonl

Each line of the corpus is an object with a "text". sentence-transformers cuts long texts short, so both
are given the same work: texts of mixed length, made by cutting the corpus's to random lengths that fit.
"""

import argparse
import json
import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from simcore.embedding.files import locate, original
from simcore.embedding.model import SentenceModel, load_model
from simcore.runtime.threads import thread_count


def mixed_lengths(path: Path, number: int, fits: Callable[[str], bool]) -> list[str]:
    """Distinct texts of 5 to 200 words, log-uniform: many sentences and some paragraphs."""
    with path.open(encoding="utf-8-sig") as file:
        corpus = [json.loads(line)["text"] for line in file if line.strip()]
    chance = random.Random(0)
    texts: dict[str, None] = {}
    for _ in range(20 * number):
        text = " ".join(chance.choice(corpus).split()[: round(5 * 40 ** chance.random())])
        if text and len(texts) < number and fits(text):
            texts[text] = None
    return list(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--model", default="Xenova/all-MiniLM-L6-v2")
    parser.add_argument("--reference", help="the model for sentence-transformers (default: the original)")
    parser.add_argument("--texts", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[32, 8], help="theirs; 32 by default")
    arguments = parser.parse_args()

    limit = load_model(arguments.model).settings.max_tokens
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(thread_count())
    reference = arguments.reference or original(arguments.model) or arguments.model
    theirs = SentenceTransformer(reference, device="cpu")

    def length(text: str) -> int:
        return len(theirs.tokenizer(text, verbose=False)["input_ids"])

    texts = mixed_lengths(arguments.corpus, arguments.texts, lambda text: length(text) <= limit)
    lengths = [length(text) for text in texts]
    print(f"{len(texts):,} texts of {min(lengths)} to {max(lengths)} tokens, {sum(lengths):,} in all")
    print(f"{thread_count()} cores, best of {arguments.rounds}; token limits {limit} and {theirs.max_seq_length}")

    seconds: dict[str, float] = {}
    vectors: dict[str, np.ndarray] = {}
    for _ in range(arguments.rounds):
        # A new model each round, so that nothing comes from its cache.
        contenders = {"simcore": SentenceModel(locate(arguments.model)).embed} | {
            f"sentence-transformers, batch {size}": partial(theirs.encode, batch_size=size, normalize_embeddings=True)
            for size in arguments.batch_sizes
        }
        for name, embed in contenders.items():
            start = time.perf_counter()
            vectors[name] = embed(texts)
            seconds[name] = min(seconds.get(name, np.inf), time.perf_counter() - start)

    for name, best in seconds.items():
        line = f"{name:34} {len(texts) / best:7.1f} texts/s {sum(lengths) / best:7,.0f} tokens/s"
        if name != "simcore":
            difference = np.abs(vectors[name] - vectors["simcore"]).max()
            line += f"  simcore is {best / seconds['simcore']:.2f}x; largest difference {difference:.1e}"
        print(line)


if __name__ == "__main__":
    main()
