"""Who is at the other end: the owner, or one of the visitors, who are told apart by a cookie.

A proxy's requests come from this machine, so an address proves nothing. The owner is whoever has opened the link
with this run's key or, on a server that is not set up for sharing, a browser that shows no sign of a go-between.
"""

import hashlib
import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from simcore.projects.project import OWNER, Visitor

ANYONE = Visitor("anyone")

_VISITOR_COOKIE = "simcore-visitor"
_COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow. Each visit renews it.
_LOCAL_NAMES = ("127.0.0.1", "localhost", "::1")
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip", "x-original-", "cf-connecting-ip")
# A page is told only its WebSocket's headers, so `Door` passes on in one of them what only it can see.
_DIRECT_HEADER = "simcore-direct"
_TCP_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))


class Door:
    """Gives each browser its cookie, and says who a page is drawn for."""

    def __init__(self) -> None:
        self._key = secrets.token_urlsafe(24)

    def owner_link(self) -> str:
        """The address that makes a browser the owner's, until the server stops."""
        base_path = st.get_option("server.baseUrlPath").strip("/")
        path = f"/{base_path}/".replace("//", "/")
        return f"http://127.0.0.1:{st.get_option('server.port')}{path}?owner={self._key}"

    def visitor(self) -> Visitor:
        """Who the page that is running is for."""
        cookies = st.context.cookies
        if self._is_key(cookies.get(_owner_cookie(), "")):
            return OWNER
        headers = st.context.headers
        if headers.get(_DIRECT_HEADER) == "yes" and _is_own_address(st.context.url or ""):
            return OWNER
        # A browser or a host that drops cookies has its projects for as long as the tab is open.
        secret = cookies.get(_VISITOR_COOKIE) or st.session_state.setdefault("visitor", secrets.token_urlsafe(24))
        return Visitor(hashlib.sha256(secret.encode(errors="replace")).hexdigest())

    def middleware(self, app: ASGIApp) -> ASGIApp:
        """Set cookies on the pages that browsers load, and mark the WebSockets that come directly."""

        async def admit(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] == "websocket":
                is_direct = _is_direct(HTTPConnection(scope))
                MutableHeaders(scope=scope)[_DIRECT_HEADER] = "yes" if is_direct else "no"
            elif scope["type"] == "http":
                request = HTTPConnection(scope)
                if self._is_key(request.query_params.get("owner", "")):
                    await self._welcome_owner()(scope, receive, send)
                    return
                if "text/html" in request.headers.get("accept", ""):
                    send = _with_visitor_cookie(send, request.cookies)
            await app(scope, receive, send)

        return admit

    def _is_key(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self._key.encode())

    def _welcome_owner(self) -> Response:
        """The key moves into a cookie, so that no link from the address bar holds it."""
        response = RedirectResponse("./", status_code=303, headers={"Cache-Control": "no-store"})
        response.set_cookie(_owner_cookie(), self._key, httponly=True, samesite="lax")
        return response


def is_shared() -> bool:
    """Whether the server's settings let in any browser but one on this machine, directly or through a proxy."""
    hosts = st.get_option("server.allowedHosts") or ["*"]
    names = [*hosts, st.get_option("server.address"), st.get_option("browser.serverAddress")]
    admits_other_pages = st.get_option("server.corsAllowedOrigins") or not st.get_option("server.enableCORS")
    return bool(admits_other_pages) or any(name not in _LOCAL_NAMES for name in names)


def _owner_cookie() -> str:
    """Browsers keep cookies by host, so two apps on one machine need two names."""
    return f"simcore-owner-{st.get_option('server.port')}"


def _with_visitor_cookie(send: Send, cookies: Mapping[str, str]) -> Send:
    carrier = Response()
    secret = cookies.get(_VISITOR_COOKIE) or secrets.token_urlsafe(24)
    carrier.set_cookie(_VISITOR_COOKIE, secret, _COOKIE_SECONDS, httponly=True, samesite="lax")

    async def send_with_cookie(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.append("Set-Cookie", carrier.headers["set-cookie"])
            headers["Cache-Control"] = "private, no-cache"  # Or a proxy could give two visitors one cookie.
        await send(message)

    return send_with_cookie


def _is_direct(connection: HTTPConnection) -> bool:
    headers = connection.headers
    client = connection.client
    if is_shared() or client is None or client.host not in _LOCAL_NAMES:
        return False
    if any(name.startswith(_PROXY_HEADERS) for name in headers):
        return False
    addresses = (f"//{headers.get('host', '')}", headers.get("origin", ""))
    return all(map(_is_own_address, addresses)) and not _is_another_user(client.port)


def _is_own_address(address: str) -> bool:
    try:
        url = urlsplit(address)
        return url.hostname in _LOCAL_NAMES and url.port == st.get_option("server.port")
    except ValueError:
        return False


def _is_another_user(client_port: int) -> bool:
    """Whether Linux says that the program at the other end is another account's, as a system's proxy would be.

    A row of its tables begins with a number, the two ends as ADDRESS:PORT in hexadecimal, and has the account eighth.
    """
    rows = [row for table in _TCP_TABLES if table.exists() for row in table.read_text().splitlines()]
    ports = [f"{client_port:04X}", f"{st.get_option('server.port'):04X}"]
    for row in rows:
        fields = row.split()
        if [end[-4:] for end in fields[1:3]] == ports:
            return int(fields[7]) != os.getuid()
    return False
