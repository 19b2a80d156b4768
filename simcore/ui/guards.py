"""Which requests the server refuses.

The guards are made before Streamlit has read its settings, so they look those up for each request.
"""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


def refuse_unknown_hosts(app: ASGIApp) -> ASGIApp:
    """Streamlit checks the host on its WebSocket only. Without this, DNS rebinding could read a corpus."""

    async def check_host(scope: Scope, receive: Receive, send: Send) -> None:
        allowed = st.get_option("server.allowedHosts") or ["*"]
        as_browsers_send_them = [name.lower() for name in allowed]
        await TrustedHostMiddleware(app, as_browsers_send_them, www_redirect=False)(scope, receive, send)

    return check_host


def refuse_foreign_websockets(app: ASGIApp) -> ASGIApp:
    """Streamlit would refuse another site's WebSocket too, but first ask a web service for this machine's address."""

    async def check_origin(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and _is_foreign(Headers(scope=scope)):
            await WebSocketClose()(scope, receive, send)
        else:
            await app(scope, receive, send)

    return check_origin


def _is_foreign(headers: Headers) -> bool:
    """Whether the page that sent a request is neither the app's own nor one that Streamlit's settings trust."""
    origin = headers.get("origin")
    if origin is None or not st.get_option("server.enableCORS"):
        return False
    try:
        page = urlsplit(origin)
    except ValueError:
        return True
    if page.netloc == headers.get("host"):
        return False
    return page.hostname not in _trusted_names()


def _trusted_names() -> list[str]:
    names = ["localhost", "127.0.0.1"]
    for setting in (st.get_option("browser.serverAddress"), *st.get_option("server.corsAllowedOrigins")):
        without_scheme = setting.strip().split("://")[-1]
        name = urlsplit(f"//{without_scheme}").hostname
        if name:
            names.append(name)
    return names
