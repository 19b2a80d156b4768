"""One reader for each format of running text."""
