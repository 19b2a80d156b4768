"""Projects in the app: saving, and the list on the Corpus page."""
