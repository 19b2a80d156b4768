"""Passages that texts share in spite of edits. docs/passages-method.md explains the method.

The steps, which `aligner` takes in order:

words         texts as rows of term numbers
sequences     the same, with each word's weight and seed
seeds         at each word, the shortest phrase that is rare in the corpus
hits          the places where two texts have the same seed, for the pairs that are `wanted`
glances       the hits that have enough matches around them
chains        each of those grown, both ways, into a chain of matching words
merging       chains that lie close, joined into passages
cores         which passages convince, and what is left of the others
abridgements  sentences from all over one text that follow each other in another

What is made of the alignments: `coverage`, `strength`, their `places` in characters, and the `shelf` that keeps them.
What is left out of them: `templates` and `quotations`; `widespread` suggests templates.
Runs that are shared word for word have a search of their own: `repeats` for a corpus, `longest_runs` for a pair.
`hashes`, `ranges`, `kernels` and `working` are tools.

The rest of simcore comes here through features/wording.py.
"""
