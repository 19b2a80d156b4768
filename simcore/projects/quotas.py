"""How much visitors may store. Past a quota, what is new is refused, and nothing old is dropped. The owner has none."""

from typing import NamedTuple

from simcore.errors import SimcoreError
from simcore.projects import folders
from simcore.projects.project import OWNER, Project


class Amount(NamedTuple):
    """A number of projects, and their bytes on the disk, with their originals and their earlier revisions."""

    projects: int
    size: int


EACH_VISITOR = Amount(50, 500_000_000)
ALL_VISITORS = Amount(2_000, 4_000_000_000)


def used_by_visitors() -> Amount:
    """What all visitors have stored."""
    return _amount([path.stem for path in folders.files_in(folders.VISITORS)])


def check(project: Project, size: int) -> None:
    """Refuse to let a project's file grow to this size, if that would pass a quota."""
    if project.creator == OWNER.name:
        return
    others = [path for path in folders.files_in(folders.VISITORS) if path.stem != project.token]
    if not _has_room(ALL_VISITORS, _amount([path.stem for path in others]), size):
        raise SimcoreError(
            "This server has no room left for visitors’ projects, so nothing was saved. "
            "Delete one of yours, or ask the person who runs it to make room."
        )

    own = [other.token for other in folders.projects_in(others) if other.creator == project.creator]
    if not _has_room(EACH_VISITOR, _amount(own), size):
        raise SimcoreError(
            f"A visitor can keep {EACH_VISITOR.projects:,} projects here, of {EACH_VISITOR.size / 1e6:,.0f} MB in all, "
            "so nothing was saved. Delete one of yours, or give fewer files."
        )


def _amount(tokens: list[str]) -> Amount:
    return Amount(len(tokens), sum(map(folders.bytes_of, tokens)))


def _has_room(quota: Amount, used: Amount, size: int) -> bool:
    return used.projects < quota.projects and used.size + size <= quota.size
