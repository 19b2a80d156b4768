"""Which WebSockets count as a browser on this machine, with nothing between."""

import os

import pytest
import streamlit as st
from starlette.requests import HTTPConnection

from simcore.ui import visitors

LOCAL = {
    "server.port": 8501,
    "server.address": "127.0.0.1",
    "server.allowedHosts": ["localhost", "127.0.0.1"],
    "server.corsAllowedOrigins": [],
    "server.enableCORS": True,
    "browser.serverAddress": "localhost",
}


@pytest.fixture
def is_direct(monkeypatch, tmp_path):
    monkeypatch.setattr(visitors, "_TCP_TABLES", [tmp_path / "tcp"])

    def ask(settings=(), headers=(), client="127.0.0.1"):
        monkeypatch.setattr(st, "get_option", (LOCAL | dict(settings)).get)
        sent = {"host": "127.0.0.1:8501", "origin": "http://127.0.0.1:8501"} | dict(headers)
        raw = [(name.encode(), value.encode()) for name, value in sent.items()]
        return visitors._is_direct(HTTPConnection({"type": "websocket", "headers": raw, "client": (client, 50000)}))

    return ask


@pytest.mark.parametrize(
    "difference",
    [
        {"client": "192.0.2.7"},
        {"headers": {"x-forwarded-for": "192.0.2.7"}},
        {"headers": {"via": "1.1 proxy"}},
        {"headers": {"host": "localhost:8080"}},
        {"headers": {"origin": "http://localhost:8080"}},
        {"headers": {"origin": ""}},
        {"headers": {"origin": "http://["}},
        {"settings": {"server.address": "0.0.0.0"}},
        {"settings": {"server.allowedHosts": []}},
        {"settings": {"server.allowedHosts": ["localhost", "texts.test"]}},
        {"settings": {"server.corsAllowedOrigins": ["https://texts.test"]}},
        {"settings": {"server.enableCORS": False}},
        {"settings": {"browser.serverAddress": "texts.test"}},
    ],
    ids=str,
)
def test_any_sign_of_sharing_makes_a_visitor(is_direct, difference):
    assert is_direct()
    assert not is_direct(**difference)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such table")
def test_another_account_s_program_is_a_visitor(is_direct, tmp_path):
    for account in (os.getuid(), os.getuid() + 1):
        (tmp_path / "tcp").write_text(
            f"0: 0100007F:2135 0100007F:C350 01 0:0 0:0 0 {os.getuid()} 0 1\n"
            f"1: 0100007F:C350 0100007F:2135 01 0:0 0:0 0 {account} 0 2\n"
        )
        assert is_direct() == (account == os.getuid())
