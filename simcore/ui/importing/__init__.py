"""The controls of the Corpus page. Each stands for a keyword of `simcore.load`."""
