"""A corpus that a test's links can name."""

from simcore.projects import store
from simcore.projects.project import OWNER


def kept(corpus):
    """Save the corpus as a project, and give its token."""
    return store.create(store.Contents(corpus), "Documents", OWNER, {}).token
