"""`functools.cached_property` as Python 3.12 has it.

In 3.11 all instances of a class share one lock, so one visitor's long work would stall every other visitor.
"""

import functools
from contextlib import nullcontext
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        def __init__(self, method: object) -> None:
            super().__init__(method)
            self.lock = nullcontext()
