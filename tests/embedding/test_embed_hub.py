"""Downloads from a hub on loopback. The client reads its settings on import, hence the subprocesses."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from packaging.tags import mac_platforms

from simcore.embedding.extra import runtime_obstacle
from simcore.embedding.files import locate
from simcore.embedding.hub import fetch, is_ready
from simcore.embedding.repository import revision_of
from simcore.options import DEFAULT_MODEL

MAIN_COMMIT = "a" * 40
SIGN_IN_PAGE = b"<!doctype html><title>Guest Wi-Fi</title><form>Accept the terms</form>"
PRELUDE = """
from simcore.embedding.files import locate
from simcore.embedding.hub import *
from simcore.embedding.model import load_model
from simcore.runtime.progress import listening
"""


@pytest.fixture(scope="module")
def repositories():
    """Only test/real has weights that run."""
    fetch(DEFAULT_MODEL)
    files = locate(DEFAULT_MODEL)
    real = {"onnx/model.onnx": files.graph.read_bytes(), "tokenizer.json": files.tokenizer.read_bytes()}
    weights = {"onnx/model.onnx": b"graph" * 1000, "tokenizer.json": b"tokenizer"}
    original = {
        "1_Pooling/config.json": b'{"pooling_mode_cls_token": true}',
        "sentence_bert_config.json": b'{"max_seq_length": 77}',
    }
    card = {"README.md": b"---\nbase_model: test/original\n---\n"}
    config = {"config.json": b'{"max_position_embeddings": 512}'}
    unwanted = {"onnx/model_quantized.onnx": b"unwanted", "model.onnx": b"unwanted", "model.safetensors": b"unwanted"}
    return {
        DEFAULT_MODEL: weights | {"config.json": b'{"_name_or_path": "sentence-transformers/all-MiniLM-L6-v2"}'},
        "test/original": original | {"model.safetensors": b"unwanted"},
        "test/real": real | card | unwanted,
        "test/onnx": weights | card | config,
        "test/whole": weights | original | config | {"onnx/model.onnx_data": b"weights"},
        "test/orphan": weights | {"README.md": b"---\nbase_model: test/private\n---\n"},
        "test/dense": weights | original | {"modules.json": b'[{"type": "models.Dense"}]'},
    }


class Handler(BaseHTTPRequestHandler):
    """Answers as the hub does, unless the server's `intercept(handler)` has answered first."""

    def do_GET(self):
        self.server.requests.append(f"{self.command} {self.path}")
        if self.server.intercept(self):
            return
        address = re.fullmatch(r"(?:/api/models)?/([^/]+/[^/]+)/(\w+)/(\w+)/?(.*)", self.path.partition("?")[0])
        name, kind, revision, file = address.groups() if address else (None,) * 4
        files = self.server.repositories.get(name)
        if files is None:
            return self.answer(404, b"{}", {"X-Error-Code": "RepoNotFound"})
        commit = MAIN_COMMIT if revision == "main" else revision
        if kind == "revision":
            return self.answer(200, json.dumps({"id": name, "sha": commit}).encode())
        if kind == "tree":
            tree = [{"type": "file", "path": path, "size": len(data), "oid": "0"} for path, data in files.items()]
            return self.answer(200, json.dumps(tree).encode())
        self.answer(200, files[file], {"X-Repo-Commit": commit, "ETag": hashlib.sha256(files[file]).hexdigest()})

    do_HEAD = do_GET

    def answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)
        return True

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(repositories):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.repositories, server.requests, server.intercept = repositories, [], lambda handler: False
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def run(hub, tmp_path):
    def run(code, **variables):
        environment = {key: value for key, value in os.environ.items() if not key.startswith(("HF_", "ORT_"))}
        environment |= {
            "HF_HOME": str(tmp_path),
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "no_proxy": "127.0.0.1",
            "PYTHONIOENCODING": "utf-8",
        }
        return subprocess.run(
            [sys.executable, "-c", PRELUDE + code],
            env=environment | variables,
            cwd=Path(__file__).parents[2],
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    yield run
    shutil.rmtree(tmp_path)


def message_of(result):
    last_line = result.stderr.splitlines()[-1]
    assert re.match(r"[\w.]*(SimcoreError|UnknownModel): ", last_line)
    return last_line


def downloads(hub):
    return [request for request in hub.requests if request.startswith("GET") and "/resolve/" in request]


def cache_one_by_one(name, files):
    """Code that caches files from the main branch, with no listing beside them."""
    return f"from huggingface_hub import hf_hub_download\nfor file in {files!r}: hf_hub_download({name!r}, file)\n"


def test_a_model_is_downloaded_once_with_its_originals_settings(hub, run, repositories):
    size = sum(len(repositories["test/real"][file]) for file in ("onnx/model.onnx", "tokenizer.json", "README.md"))
    assert run("print(is_ready('test/real'))").stdout == "False\n"
    assert hub.requests == []
    sized = run("print(download_size('test/real'))")
    assert (sized.stdout, sized.stderr, downloads(hub)) == (f"{size}\n", "", [])

    assert "Downloading test/real (91 MB): 100%" in run("load_model('test/real')").stderr
    assert len(downloads(hub)) == 5

    hub.requests.clear()
    again = run(
        "import os\n"
        "settings = load_model('test/real').settings\n"
        "print(is_ready('test/real'), settings.pooling, settings.max_tokens)\n"
        "print(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    assert (again.stdout, again.stderr) == ("True cls 77\n1\n", "")
    assert hub.requests == []


def test_the_default_model_is_fetched_at_its_pinned_commit(hub, run):
    commit = revision_of(DEFAULT_MODEL)
    assert re.fullmatch("[0-9a-f]{40}", commit)
    assert run(f"fetch({DEFAULT_MODEL!r}); print(is_ready({DEFAULT_MODEL!r}))").stdout == "True\n"
    assert all(commit in request for request in hub.requests)


def test_a_model_that_was_cached_file_by_file_needs_no_network(hub, run, repositories):
    names = [DEFAULT_MODEL, "test/whole"]
    run("".join(cache_one_by_one(name, list(repositories[name])) for name in names))
    hub.requests.clear()
    result = run(f"for name in {names}: fetch(name); print(locate(name).settings.max_tokens)")
    assert (result.stdout, hub.requests) == ("256\n77\n", [])


def test_a_partly_cached_model_is_completed_or_explained(hub, run):
    run(cache_one_by_one("test/whole", ["onnx/model.onnx", "config.json"]))
    assert "not wholly downloaded" in message_of(run("load_model('test/whole')", HF_HUB_OFFLINE="1"))
    hub.requests.clear()
    assert run("fetch('test/whole'); print(locate('test/whole').settings.max_tokens)").stdout == "77\n"
    assert len(downloads(hub)) == 4


def test_a_model_that_lacks_any_one_file_is_not_ready(run):
    """Without sentence_bert_config.json, say, it would run, and read 512 tokens in place of 77."""
    result = run("""
import os, pathlib
for name in ("test/whole", "test/onnx"):
    fetch(name)
for path in list(pathlib.Path(os.environ["HF_HOME"]).glob("hub/*/snapshots/*/**/*.*")):
    name = "test/whole" if "--whole" in str(path) else "test/onnx"
    path.unlink()
    was_ready = is_ready(name)
    fetch(name)
    print(was_ready, is_ready(name), locate(name).settings.max_tokens)
""")
    assert result.stdout == "False True 77\n" * 12


HTML = {"Content-Type": "text/html"}


def redirect_to_sign_in(handler):
    if handler.path == "/sign-in":
        return handler.answer(200, SIGN_IN_PAGE, HTML)
    return handler.answer(302, b"", {"Location": "/sign-in"})


def sign_in_page_for(start):
    return lambda handler: f"{handler.command} {handler.path}".startswith(start) and handler.answer(200, SIGN_IN_PAGE)


SIGN_IN_NETWORKS = {
    "a page": sign_in_page_for(""),
    "a redirect": redirect_to_sign_in,
    "status 511": lambda handler: handler.answer(511, SIGN_IN_PAGE, HTML),
    "status 401": lambda handler: handler.answer(401, SIGN_IN_PAGE, HTML),
    "after the listing": sign_in_page_for(("HEAD", "GET /Xenova")),
    "in place of the weights": sign_in_page_for(f"GET /{DEFAULT_MODEL}/resolve/{revision_of(DEFAULT_MODEL)}/onnx"),
}


@pytest.mark.parametrize("network", SIGN_IN_NETWORKS)
def test_a_sign_in_page_is_explained_and_never_cached(hub, run, repositories, network):
    hub.intercept = SIGN_IN_NETWORKS[network]
    assert "sign-in page" in message_of(run(f"download_size({DEFAULT_MODEL!r}); fetch({DEFAULT_MODEL!r})"))
    hub.intercept = lambda handler: False
    signed_in = run(f"fetch({DEFAULT_MODEL!r}); print(locate({DEFAULT_MODEL!r}).graph.read_text())")
    assert signed_in.stdout.strip().encode() == repositories[DEFAULT_MODEL]["onnx/model.onnx"]


def test_a_hub_that_never_answers_is_given_up(hub, run):
    finished = threading.Event()
    hub.intercept = lambda handler: finished.wait(60) or True
    result = run("from simcore.embedding import download; download.LOOKUP_SECONDS = 0.2; fetch('test/onnx')")
    finished.set()
    assert "does not answer" in message_of(result)


def test_a_listener_can_cancel_a_download_and_follow_the_next(hub, run, repositories):
    def send_slowly(handler):
        if handler.command != "GET" or not handler.path.endswith(".onnx"):
            return False
        graph = repositories["test/real"]["onnx/model.onnx"]
        handler.answer(200, b"", {"Content-Length": str(len(graph))})
        with suppress(ConnectionError):
            for start in range(0, len(graph), 10**7):
                handler.wfile.write(graph[start : start + 10**7])
                time.sleep(0.1)
        return True

    hub.intercept = send_slowly
    cancelled = run("""
def cancel(task, fraction):
    if task.startswith("Downloading") and fraction > 0.05:
        raise LookupError
with listening(cancel):
    fetch("test/real")
""")
    assert cancelled.stderr.splitlines()[-1] == "LookupError"
    followed = run("""
heard = []
print(is_ready("test/real"))
with listening(lambda task, fraction: task.startswith("Downloading") and heard.append(fraction)):
    fetch("test/real")
print(is_ready("test/real"), heard == sorted(heard), any(0.1 < fraction < 0.99 for fraction in heard), heard[-1])
""")
    assert (followed.stdout, followed.stderr) == ("False\nTrue True True 1.0\n", "")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("test/original", "has no ONNX file"),
        ("test/dense", "has a Dense module"),
        ("test/orphan", "does not say how to pool"),
        ("test/misspelt", "Check the spelling"),
        ("./no/such/folder", "There is no folder"),
    ],
)
def test_an_unusable_model_is_refused_before_its_weights_are_downloaded(hub, run, name, message):
    assert message in message_of(run(f"fetch({name!r})"))
    assert not any(request.endswith(".onnx") for request in downloads(hub))


def test_offline_mode_is_explained(run):
    result = run("print(download_size('test/onnx')); fetch('test/onnx')", HF_HUB_OFFLINE="1")
    assert result.stdout == "None\n"
    assert "HF_HUB_OFFLINE is set" in result.stderr.splitlines()[-1]


def test_a_dead_connection_is_explained(hub, run):
    hub.verify_request = lambda *arguments: False
    assert "hf download test/onnx --local-dir" in run("fetch('test/onnx')").stderr.splitlines()[-1]


@pytest.mark.parametrize("library", ["huggingface_hub", "onnxruntime", "tokenizers"])
def test_a_missing_extra_is_explained(hub, run, library):
    code = f"import sys; sys.modules[{library!r}] = None; print(is_ready('test/onnx')); load_model('test/onnx')"
    result = run(code)
    assert result.stdout == "False\n"
    assert result.stderr.splitlines()[-1].endswith('pip install ".[meaning]"')
    assert hub.requests == []


@pytest.mark.parametrize(
    ("platforms", "python", "advice"),
    [
        (mac_platforms((15, 0), "x86_64"), (3, 14), "with Python 3.13"),
        (mac_platforms((13, 0), "arm64"), (3, 14), "with Python 3.13"),
        (mac_platforms((12, 0), "arm64"), (3, 13), "with Python 3.12"),
        (mac_platforms((10, 15), "x86_64"), (3, 11), "system and processor"),
        (["musllinux_1_2_x86_64"], (3, 12), "system and processor"),
        (mac_platforms((15, 0), "x86_64"), (3, 13), None),
        (mac_platforms((14, 0), "arm64"), (3, 14), None),
        (["win_amd64"], (3, 14), None),
    ],
)
def test_where_the_runtime_is_built(platforms, python, advice):
    obstacle = runtime_obstacle(set(platforms), python)
    assert obstacle is None if advice is None else advice in obstacle


def test_a_platform_without_the_runtime_is_not_told_to_install_it(run):
    result = run("""
import sys, packaging.tags
sys.modules.update(onnxruntime=None, huggingface_hub=None, tokenizers=None)
packaging.tags.platform_tags = lambda: ["musllinux_1_2_x86_64"]
require_all()
""")
    assert "ONNX Runtime, which is not built for" in message_of(result) and "pip" not in message_of(result)


def test_a_folder_is_ready(tmp_path):
    assert is_ready(str(tmp_path))
    assert not is_ready(str(tmp_path / "missing"))
    assert not is_ready("")
