"""Clusters of documents: finding them, choosing their number, naming them, and testing them."""
