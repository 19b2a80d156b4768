"""The answers to questions about a corpus, as numbers and tables. Their wording and drawing are in render/."""
