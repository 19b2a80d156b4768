"""A list that cannot be changed."""

from typing import Any, NoReturn


class FixedList(list):
    """Holds a corpus's ids or texts, on which its checksum and its analyses rest. Unlike a tuple, it equals a list."""

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("A corpus cannot be changed. Copy its texts with list(), and give them to Corpus.from_texts.")

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = extend = insert = pop = remove = clear = sort = reverse = _refuse

    def __reduce__(self) -> tuple[type, tuple[list]]:
        # By default a list is unpickled, and copied, by appending to it.
        return FixedList, (list(self),)
