"""A small game outside the checkout, and the steps that give it Cairn."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["CAIRN_BUILD"])


class AdoptionTest(unittest.TestCase):
    wrapper = ()

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "MESON_"))}
        shutil.copytree(ROOT / "tests/package/game", self.folder, dirs_exist_ok=True)

    def call(self, *words, cwd=None, status=0):
        done = subprocess.run(list(map(str, words)), cwd=cwd or self.folder, env=self.environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def play(self, program):
        (self.folder / "assets").mkdir(exist_ok=True)
        (self.folder / "settings.xml").write_text("<Configuration><Video><Width>640</Width></Video></Configuration>")
        self.assertEqual(self.call(*self.wrapper, self.folder / program), "Talan 8 640\n")

    def build_and_play(self, *options):
        self.call("cmake", "-G", "Ninja", "-B", "build", *options)
        self.call("cmake", "--build", "build")
        self.play("build/game")

    def install(self, build=BUILD):
        """Into a folder other than the configured prefix, so the package must not depend on where it lies."""
        self.call("meson", "install", "-C", build, "--no-rebuild", "--destdir", self.folder / "root")
        prefix = next(self.folder.glob("root/**/include")).parent
        libraries = next(prefix.rglob("cairn.pc")).parents[1]
        self.environment.update(PKG_CONFIG_PATH=str(libraries / "pkgconfig"), LD_LIBRARY_PATH=str(libraries))
        self.environment["PATH"] = f"{prefix}/bin:{os.environ['PATH']}"
        return prefix

    def repository(self):
        """The sources as they are now, committed or not, in a repository of their own."""
        copy = self.folder / "cairn"
        shutil.copytree(ROOT, copy, ignore=lambda folder, names: [n for n in names if Path(folder) == ROOT and re.match(r"build|\.git$", n)])
        self.commit(copy)
        return copy

    def commit(self, folder):
        """Makes a repository of the folder, and gives the commit."""
        self.call("git", "init", "-b", "main", cwd=folder)
        self.call("git", "add", ".", cwd=folder)
        self.call("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-m", "all", cwd=folder)
        return self.call("git", "rev-parse", "HEAD", cwd=folder).strip()
