"""Runs three.js and three-vrm in Chromium, on the Mesa that we use, served from loopback."""

import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

from measures.lessons import FOLDER

PACKAGES = ("three@0.188.0", "@pixiv/three-vrm@3.5.5")
_MODULES = FOLDER / "node_modules"
_FLAGS = (
    "--headless --use-angle=gl-egl --ignore-gpu-blocklist --no-first-run --disable-quic --disable-sync "
    "--disable-background-networking --disable-component-update --no-proxy-server"
)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, model, news, *arguments):
        self._own, self._news = {"/": Path(__file__).with_name("peer.html"), "/model": model}, news
        super().__init__(*arguments, directory=_MODULES)

    def translate_path(self, path):
        return str(self._own.get(path.partition("?")[0]) or super().translate_path(path))

    def do_POST(self):
        self._news.put((time.perf_counter(), json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


def draw(model, camera, is_smooth, frames):
    """What the page reports, with `first`: the seconds from starting the browser to its first picture."""
    if not _MODULES.exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", FOLDER, *PACKAGES], check=True)
    news = queue.Queue()
    asked = {"smooth": is_smooth, "frames": frames, "fov": camera.fov}
    asked |= {"position": camera.position, "target": camera.target}
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, model, news)) as server,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = ["chromium", *_FLAGS.split(), f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        command += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-port=0"]
        command.append(f"http://127.0.0.1:{server.server_port}/?asked={quote(json.dumps(asked))}")
        began = time.perf_counter()
        browser = subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True)
        try:
            first, report = news.get(timeout=120)
            report = report if "error" in report else news.get(timeout=300)[1]
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()
            server.shutdown()
    if "error" in report:
        raise RuntimeError(f"three.js failed on {model.name}: {report['error']}")
    return report | {"first": first - began}
