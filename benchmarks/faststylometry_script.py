"""What `simcore matrix CORPUS.jsonl --preset style --measure burrows-delta -o OUT.csv` does, with faststylometry."""

import json
import sys

from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

corpus = Corpus()
with open(sys.argv[1], encoding="utf-8") as lines:
    for record in map(json.loads, lines):
        corpus.add_book(record["id"], "", record["text"])
corpus.tokenise(tokenise_remove_pronouns_en)
calculate_burrows_delta(corpus, corpus, vocab_size=500).to_csv(sys.argv[2])
