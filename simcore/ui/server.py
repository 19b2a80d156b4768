"""What Streamlit's App is made from: the page, the routes beside Streamlit's own, and what happens at the start."""

import asyncio
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import pyarrow as pa
import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from simcore.errors import SimcoreError
from simcore.ui import answers, guards, shell, static
from simcore.ui.launch import Launch
from simcore.ui.view import View


class Server:
    """The app, as one launch set it up."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch

    def draw_page(self) -> None:
        """Streamlit runs this for every visit and click."""
        shell.main(self._launch)

    def routes(self) -> list[BaseRoute]:
        """The scripts and fonts, and the heatmap's questions."""
        host_check = Middleware(guards.refuse_unknown_hosts)
        questions = Route("/{base:path}_simcore/{question}", self._answer, middleware=[host_check])
        return [*static.ROUTES, questions]

    def middleware(self) -> list[Middleware]:
        """What every request passes before Streamlit sees it."""
        return [Middleware(guards.refuse_foreign_websockets)]

    def _answer(self, request: Request) -> Response:
        view = View.of(request.query_params, self._launch.for_visit(self._launch.visitor))
        try:
            found = answers.answer(request.path_params["question"], view)
        except SimcoreError as error:
            return JSONResponse({"error": str(error)}, 400)
        return JSONResponse(found, headers={"Cache-Control": "no-store"})

    @asynccontextmanager
    async def lifespan(self, app: Any) -> AsyncIterator[None]:
        """Open the browser, and compute the opening view meanwhile."""
        # Arrow's own allocator keeps memory for each thread, and Streamlit starts a thread for every run.
        pa.set_memory_pool(pa.system_memory_pool())
        threading.Thread(target=self._prepare, daemon=True).start()
        if not st.get_option("server.headless"):  # Streamlit opens no browser for an st.App.
            address = f"http://127.0.0.1:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath')}"
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)
        yield

    def _prepare(self) -> None:
        with suppress(SimcoreError):  # The page will report it.
            view = View.of({}, self._launch.for_visit(self._launch.visitor))
            if not view.selection.is_too_large_to_draw:
                answers.ranks(view)
