"""Scores of rows against columns, computed a tile at a time, and the ways of reducing the tiles.

The engine knows no measure. A scorer gives it blocks of scores, a scale says which way is closer, and a region says
which pairs are wanted.
"""
