"""The routes beside Streamlit's own, and what happens when the server starts."""

import asyncio
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import pyarrow as pa
import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from simcore.errors import SimcoreError
from simcore.ui import answers, static
from simcore.ui.view import View
from simcore.ui.work import Work


def _answer(request: Request) -> Response:
    try:
        found = answers.answer(request.path_params["question"], Work(View.of(request.query_params)))
    except SimcoreError as error:
        return JSONResponse({"error": str(error)}, 400)
    return JSONResponse(found, headers={"Cache-Control": "no-store"})


def _allowed_hosts(app: ASGIApp) -> ASGIApp:
    """Streamlit checks the host on its WebSocket only. Without this, DNS rebinding could read a corpus."""
    return TrustedHostMiddleware(app, st.get_option("server.allowedHosts") or ["*"], www_redirect=False)


ROUTES = [*static.ROUTES, Route("/{base:path}_simcore/{question}", _answer, middleware=[Middleware(_allowed_hosts)])]


@asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    # Arrow's own allocator keeps memory for each thread, and Streamlit starts a thread for every run.
    pa.set_memory_pool(pa.system_memory_pool())
    threading.Thread(target=_prepare, daemon=True).start()
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an st.App.
        address = f"http://127.0.0.1:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath')}"
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)
    yield


def _prepare() -> None:
    """Compute the opening view while the browser starts."""
    with suppress(SimcoreError):  # The page will report it.
        work = Work(View.of({}))
        if not work.is_large:
            answers.ranks(work)
