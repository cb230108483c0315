"""Runs the manual's web games, and one that uses all of the slots, in Chromium. Each is visited twice."""

import functools
import os
import queue
import re
import shlex
import shutil
import subprocess
import tempfile
import threading
import unittest
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MANUAL = (ROOT / "docs/platforms.md").read_text(encoding="utf-8")
# It reloads once the game has stored its files, and then sends what both visits printed.
PAGE = """<!doctype html><script>
function report(line) {
  sessionStorage.lines = (sessionStorage.lines || '') + line + '\\n';
  if (line != 'stored') return;
  if (sessionStorage.hasReloaded) return fetch('/', {method: 'POST', body: sessionStorage.lines});
  sessionStorage.hasReloaded = true;
  location.reload();
}
function fail(cause) { report(cause); fetch('/', {method: 'POST', body: sessionStorage.lines}); }
var Module = {print: report, printErr: report, onAbort: fail};
onerror = fail;
</script><script src="game.js"></script>"""
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync".split()


class Handler(SimpleHTTPRequestHandler):
    def do_POST(self):
        self.server.reports.put(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


class Browser(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "index.html").write_text(PAGE)
        for name, text in re.findall(r"^```\w+ file=(\S+)\n(.*?)^```", MANUAL, re.S | re.M):
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def printed_by(self, source, option):
        """Links with the manual's options, of which `option` is the first."""
        options = re.search(rf"`({option}[^`]*)`", MANUAL)[1].split()
        flags = shlex.split(subprocess.check_output(["pkg-config", "--cflags", "--libs", "cairn"], text=True))
        subprocess.run(["em++", "-std=c++20", "-sASSERTIONS", source, "-o", "game.js", *options, *flags], cwd=self.folder, check=True)
        with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=self.folder)) as server:
            server.reports = queue.Queue()
            threading.Thread(target=server.serve_forever, daemon=True).start()
            self.addCleanup(server.shutdown)
            words = [shutil.which("chromium"), "--headless", "--remote-debugging-port=0", *QUIET, f"--user-data-dir={self.folder}/profile"]
            if os.geteuid() == 0:
                words.append("--no-sandbox")
            with subprocess.Popen([*words, f"http://localhost:{server.server_port}/"], stderr=subprocess.DEVNULL) as browser:
                try:
                    return server.reports.get(timeout=120).splitlines()
                finally:
                    browser.terminate()

    def test_the_manuals_game_on_indexeddb(self):
        self.assertEqual(self.printed_by("game.cpp", "-lidbfs.js"), ["visit 1", "stored", "visit 2", "stored"])

    def test_slots_on_opfs_drop_their_backups_and_are_renamed_and_removed(self):
        first = ["/saves/slots/quick 1", "/saves/backups/quick 2", "/saves/slots 1", "visit 1", "stored"]
        second = ["Inn 5 7", "/saves/slots 0", "visit 2", "stored"]
        self.assertEqual(self.printed_by(ROOT / "tests/browser/opfs.cpp", "-sWASMFS"), first + second)
