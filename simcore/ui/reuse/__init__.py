"""Passages in the app: naming templates, and the strongest alignments of the corpus."""
