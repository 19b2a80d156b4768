"""Passages in the app: naming templates, and the strongest alignments of the corpus."""

from simcore.ui import template_store  # noqa: F401
