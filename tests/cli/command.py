"""Runs the programs under test, through an emulator where the build names one."""

import os
import select
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VECTORS = ROOT / "tests" / "vectors"
WRAPPER = shlex.split(os.environ.get("CAIRN_WRAPPER", ""))
COMMAND = [*WRAPPER, os.path.abspath(os.environ["CAIRN_COMMAND"])]
IS_WINDOWS = COMMAND[-1].endswith(".exe")
needs_git = unittest.skipIf(IS_WINDOWS, "a Windows program can't start this machine's git")
needs_xmllint = unittest.skipIf(IS_WINDOWS and not shutil.which("xmllint"), "needs xmllint")


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, words, status=0, stdin=b""):
        done = subprocess.run(list(map(str, words)), cwd=self.folder, input=stdin, capture_output=True, timeout=120)
        self.assertEqual(done.returncode, status, done.stderr.decode(errors="replace"))
        self.raw, self.out, self.err = done.stdout, done.stdout.decode(errors="replace"), done.stderr.decode()
        return self.out

    def cairn(self, *words, status=0, stdin=b""):
        return self.run_program([*COMMAND, *words], status, stdin)

    def on_terminal(self, *words):
        """What a terminal would be sent, from both output streams."""
        if IS_WINDOWS:
            self.skipTest("needs a POSIX terminal")
        import pty

        ours, theirs = pty.openpty()
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        with subprocess.Popen([*COMMAND, *words], cwd=self.folder, stdout=theirs, stderr=theirs, env=environment) as program:
            shown = read_until_exit(ours, program)
        os.close(theirs)
        os.close(ours)
        return shown.decode()

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)

    def read(self, name):
        return (self.folder / name).read_bytes()


def read_until_exit(terminal, program):
    """Keep the terminal's other end open meanwhile: macOS drops what is unread when that closes, and holds little."""
    shown = b""
    while True:
        has_ended = program.poll() is not None
        if select.select([terminal], [], [], 0.2 if has_ended else 0.02)[0]:
            shown += os.read(terminal, 4096)
        elif has_ended:
            return shown


def vectors(folder, pattern="*"):
    """The test vectors that match. There is at least one, so a loop over them tests something."""
    paths = sorted((VECTORS / folder).glob(pattern))
    if not paths:
        raise FileNotFoundError(VECTORS / folder / pattern)
    return paths


def data(*lines):
    return '<?xml version="1.0"?>\n<Data>\n' + "".join(f"  {line}\n" for line in lines) + "</Data>\n"
