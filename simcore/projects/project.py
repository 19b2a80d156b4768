"""What is known of a stored project without reading its texts, and who is asking for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from simcore.errors import SimcoreError
from simcore.projects.settings import Settings


class ProjectGone(SimcoreError):
    """No project has the token that was given."""

    def __init__(self) -> None:
        super().__init__(
            "This server no longer has the corpus that the link names. "
            "It was deleted, or the link is incomplete, or it was made on another computer."
        )


class ProjectChanged(SimcoreError):
    """A change was made to a revision that is not the latest."""

    def __init__(self) -> None:
        super().__init__(
            "The project was changed in another tab or window meanwhile, so this change was not saved. "
            "Look at it as it stands, and try again."
        )


@dataclass(frozen=True)
class Visitor:
    """Someone at the app. The owner is the person whose data folder it uses; `name` tells the others apart."""

    name: str

    @property
    def is_owner(self) -> bool:
        """Whether this is the owner."""
        return self == OWNER

    def may_change(self, project: "Project") -> bool:
        """Whether this visitor may edit, rename or delete the project. Anyone who has its token may read it."""
        return self.is_owner or project.creator == self.name

    def check_right(self, project: "Project") -> None:
        """Refuse a visitor who may not change the project."""
        if not self.may_change(project):
            raise SimcoreError("This link lets you read the project. Only the person who made it can change it.")


OWNER = Visitor("owner")


@dataclass(frozen=True)
class Step:
    """One state of a project's documents.

    `revision` is never used again, not even by an undo. `content` is the checksum of the corpus as a file, and
    `checksum` that of its ids and texts alone.
    `imports` has, by the key of each upload that documents came from, the keywords of `load` that it was read with.
    A script gets the same corpus from `path` with the keywords in `loading`, unless `path` is None.
    """

    revision: str
    description: str
    content: str
    documents: int
    imports: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    path: Any = None
    loading: Mapping[str, Any] = field(default_factory=dict)
    checksum: str = ""


@dataclass(frozen=True)
class Project:
    """A project as it was when it was read. `steps` go from the oldest that undo can reach to the present one.

    `saved` is when its documents last changed, in seconds since 1970. A project that was made from a source on the
    command line has a checksum of that source's name in `source_key`, and of what it held in `source_content`.
    `templates` has the digest of each template that it was ever used with, so that they can be deleted with it.
    """

    token: str
    name: str
    creator: str
    saved: float
    settings: Settings
    steps: tuple[Step, ...]
    source_key: str = ""
    source_content: str = ""
    templates: tuple[str, ...] = ()

    @property
    def latest(self) -> Step:
        """The present state."""
        return self.steps[-1]

    @property
    def revision(self) -> str:
        """It changes whenever the documents or their metadata do."""
        return self.latest.revision

    @property
    def is_as_in_source(self) -> bool:
        """Whether it holds just what its source on the command line did when that was last read."""
        return self.latest.content == self.source_content

    @property
    def undoable(self) -> str | None:
        """The description of the change that undo would take back, if there is one."""
        if len(self.steps) < 2:
            return None
        return self.latest.description
