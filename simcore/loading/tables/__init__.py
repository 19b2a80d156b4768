"""Readers of tables, and the choice of their header, texts and ids."""
