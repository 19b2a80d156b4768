"""Metadata from outside the texts: from a table with a row for each document, or from the names of the files."""
