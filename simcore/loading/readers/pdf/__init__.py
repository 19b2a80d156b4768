"""The text layer of a PDF.

worker (lines, in a process of its own) → glyphs (each line's words) → margins (running heads) → document (prose)
"""

from simcore.loading.readers.pdf.document import read_pdf

__all__ = ["read_pdf"]
