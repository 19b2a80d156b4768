"""What Streamlit's App is made from: the page, the routes beside Streamlit's own, and what happens at the start."""

import asyncio
import sys
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import quote

import pyarrow as pa
import streamlit as st
from anyio import from_thread
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Route

from simcore.errors import SimcoreError
from simcore.projects.project import ProjectGone
from simcore.runtime import memory, progress
from simcore.ui import answers, cache, downloads, guards, shell, static
from simcore.ui.launch import Launch
from simcore.ui.privacy import shown_error
from simcore.ui.view import View
from simcore.ui.visitors import ANYONE, Door

_NO_STORE = {"Cache-Control": "no-store"}
_NOBODY_IS_WAITING = 499
_SECONDS_BETWEEN_LOOKS = 0.3


class Server:
    """The app, as one launch set it up."""

    def __init__(self, launch: Launch) -> None:
        cache.budget()  # A bad setting is refused at the start.
        self._launch = launch
        self._door = Door()

    def draw_page(self) -> None:
        """Streamlit runs this for every visit and click."""
        shell.main(self._launch.for_visit(self._door.visitor()))

    def routes(self) -> list[BaseRoute]:
        """The scripts and fonts, and the heatmap's questions."""
        host_check = Middleware(guards.refuse_unknown_hosts)
        questions = Route("/{base:path}_simcore/{question}", self._answer, middleware=[host_check])
        return [*static.ROUTES, questions]

    def middleware(self) -> list[Middleware]:
        """What every request passes before Streamlit sees it."""
        return [Middleware(guards.refuse_foreign_websockets), Middleware(self._door.middleware)]

    def _answer(self, request: Request) -> Response:
        """Routes only read, so they treat everyone as a visitor."""
        question = request.path_params["question"]
        view = View.of(request.query_params, self._launch.for_visit(ANYONE))
        try:
            with cache.visiting(_Watch(request), has_bar=False):
                return _respond(question, view)
        except _Left:
            return Response(status_code=_NOBODY_IS_WAITING)
        except Exception as error:
            if memory.has_run_out(error):
                return JSONResponse({"error": cache.after_running_out()}, 503, _NO_STORE)
            if isinstance(error, SimcoreError):
                return JSONResponse({"error": shown_error(error, view.launch)}, 400, _NO_STORE)
            raise

    @asynccontextmanager
    async def lifespan(self, app: Any) -> AsyncIterator[None]:
        """Open the browser, and compute the opening view meanwhile."""
        # Arrow's own allocator keeps memory for each thread, and Streamlit starts a thread for every run.
        pa.set_memory_pool(pa.system_memory_pool())
        threading.Thread(target=self._prepare, daemon=True).start()
        address = self._door.owner_link()
        print(f"Your own link, which lists and can change every project. Do not share it: {address}", file=sys.stderr)
        if not st.get_option("server.headless"):  # Streamlit opens no browser for an st.App.
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)
        yield

    def _prepare(self) -> None:
        with suppress(SimcoreError, MemoryError), cache.visiting(progress.ignore):  # The page will report an error.
            view = View.of({}, self._launch.for_visit(ANYONE))
            if not view.selection.is_too_large_to_draw:
                answers.ranks(view)


def _respond(question: str, view: View) -> Response:
    if _is_stale(view):
        return JSONResponse({"error": "The project has changed."}, 409, _NO_STORE)
    if question == "revision":
        return JSONResponse({}, headers=_NO_STORE)
    if question == "table":
        file_name, pieces = downloads.streamed_table(view)
        headers = _NO_STORE | {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file_name)}"}
        headers["Content-Encoding"] = "identity"  # Streamlit's compression would take longer than making the table.
        return StreamingResponse(pieces, headers=headers, media_type="text/csv")
    view = view.but(revision=None)  # Or the links in the answer would carry it.
    return JSONResponse(answers.answer(question, view), headers=_NO_STORE)


class _Left(BaseException):
    """The browser has stopped waiting. Like KeyboardInterrupt, it passes whatever catches errors."""


class _Watch:
    """A route's listener. It has no bar to show, but ends the work once the browser has gone."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._next_time = time.monotonic() + _SECONDS_BETWEEN_LOOKS

    def __call__(self, task: str, done: float) -> None:
        if time.monotonic() > self._next_time:
            self._next_time = time.monotonic() + _SECONDS_BETWEEN_LOOKS
            if from_thread.run(self._request.is_disconnected):
                raise _Left


def _is_stale(view: View) -> bool:
    """Whether the page that asks was drawn for a revision that its project has left, or for a deleted project."""
    drawn_for = view.params.text("revision")
    if not drawn_for:
        return False
    try:
        return view.launch.find_source(view.params.text("corpus")).revision != drawn_for
    except ProjectGone:
        return True
