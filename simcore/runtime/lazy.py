"""`functools.cached_property` as Python 3.12 has it.

In 3.11 all instances of a class share one lock, so one visitor's long work would stall every other visitor.
"""

import functools
import weakref
from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, Generic, TypeVar

T = TypeVar("T")

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        def __init__(self, method: object) -> None:
            super().__init__(method)
            self.lock = nullcontext()


class weakly_cached_property(Generic[T]):
    """For a value that a cache holds. It is not looked up again while it lives, nor kept when the cache lets go."""

    def __init__(self, method: Callable[[Any], T]) -> None:
        self._method = method
        self._name = f"_weak_{method.__name__}"
        self.__doc__ = method.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        reference = vars(instance).get(self._name)
        value = reference and reference()
        if value is None:
            value = self._method(instance)
            vars(instance)[self._name] = weakref.ref(value)
        return value
