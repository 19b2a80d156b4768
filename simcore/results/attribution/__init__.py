"""Who wrote it: learning labels from the documents that have one, testing that, and judging the rest."""
