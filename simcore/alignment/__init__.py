"""Passages that texts share in spite of edits. docs/passages-method.md explains the steps.

sequences   texts as rows of term numbers
seeds       at each word, the shortest phrase that is rare in the corpus
hits        the places where two texts have the same seed
chains      each hit grown, both ways, into a chain of matching words
merging     chains that lie close, joined into passages
aligner     those steps in order, for many pairs
coverage    how many words of each text lie in them

The rest of simcore comes here through features/wording.py.
"""
