"""Columns of dates or numbers as groups: created:month, age:10."""
