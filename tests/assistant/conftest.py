"""An OpenAI-compatible endpoint on loopback, whose answers a test chooses."""

import json
import os
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Asked:
    """One request for a completion."""

    def __init__(self, handler):
        self.handler, self.headers, self.path = handler, handler.headers, handler.path
        self.body = json.loads(handler.rfile.read(int(self.headers["Content-Length"])))
        self.text = self.body["messages"][0]["content"]
        head = re.search(r'"document": "(\w+)", "part": (\d+), "round": (\d+)', self.text)
        self.document, self.part, self.round = head[1], int(head[2]), int(head[3])

    def reply(self, status, chunks, **headers):
        self.handler.send_response(status)
        for name, value in {"Retry-After-Ms": "1", **headers}.items():
            self.handler.send_header(name, value)
        self.handler.end_headers()
        for chunk in chunks:
            self.handler.wfile.write(chunk)

    def refuse(self, status, message):
        self.reply(status, [json.dumps({"error": {"message": message}}).encode()])

    def say(self, content, finish="stop"):
        choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish}
        self.reply(200, [json.dumps({"choices": [choice]}).encode()])

    def reading(self, *declarations, **more):
        said = [{"says": says, "quote": quote} for says, quote in declarations]
        passages = [{"lines": [1, 999], "declarations": said}]
        return json.dumps({"version": 1, "document": self.document, "passages": passages, **more})

    def read(self, *declarations, **more):
        self.say(self.reading(*declarations, **more))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.visits += 1
        self.send_error(404)

    def do_POST(self):
        self.server.visits += 1
        self.server.asked.append(asked := Asked(self))
        with suppress(ConnectionError):
            self.server.answer(asked)

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint(monkeypatch, tmp_path):
    """It is also the environment's, so that no test reaches another."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}/v1"
        server.asked, server.visits, server.answer = [], 0, Asked.read
        server.closing = threading.Event()
        for name in [each for each in os.environ if each.startswith("OPENAI_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()
