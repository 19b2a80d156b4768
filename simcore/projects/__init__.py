"""Keeping people's work: the portable file, and the store of the app's projects.

file (with columns and settings) → database (one project's revisions) → store (all projects, and who may change them)
"""
