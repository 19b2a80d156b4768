"""An attribution and a rolling view, as sentences, tables and pictures."""
