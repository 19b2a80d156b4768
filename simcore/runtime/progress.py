"""Long work reports how far it is to whoever listens: a terminal bar, the app, or nobody."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(task: str, done: float, total: float) -> None:
    """Call this from the thread that started the work. A listener may raise, to cancel it."""
    if listener := _listener.get():
        listener(task, _fraction(done, total))


def _fraction(done: float, total: float) -> float:
    if not total:
        return 1.0
    return min(float(done / total), 1.0)


def listener() -> Listener:
    """Whoever listens now, or else a listener that does nothing."""
    return _listener.get() or ignore


def ignore(task: str, done: float) -> None:
    """The listener of work that nobody watches."""


def is_heard() -> bool:
    return _listener.get() is not None


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Send each task's name and the fraction done to `listener` while the block runs."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def unheard() -> AbstractContextManager[None]:
    """Drop the reports of a block that is a small step of a larger task."""
    return listening(None)
