"""Serves a built site on loopback, and has headless Chromium measure it with `browser.html`."""

import contextlib
import json
import os
import queue
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from fpsem.processes import started

FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    *("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--log-level=3"),
    *["--no-sandbox"] * (os.geteuid() == 0),  # it does not start as root otherwise
]


def measure(chromium, site, layouts, searches, seconds=300):
    """`layouts` are pages with widths, and `searches` are queries."""
    answers = queue.Queue()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self):
            answers.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

        def log_message(self, *_):
            pass

        def handle(self):
            with contextlib.suppress(ConnectionError):  # a frame may be closed while it loads
                super().handle()

    shutil.copy(Path(__file__).with_suffix(".html"), site)
    questions = f"const LAYOUTS = {json.dumps(layouts)}, SEARCHES = {json.dumps(searches)};"
    (site / "questions.js").write_text(questions)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        server.daemon_threads = False  # a thread that stayed would keep later tests from forking
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        address = f"http://127.0.0.1:{server.server_port}/browser.html"
        try:
            with started([chromium, *FLAGS, f"--user-data-dir={site}-profile", address]):
                return answers.get(timeout=seconds)
        finally:
            server.shutdown()
            thread.join()
