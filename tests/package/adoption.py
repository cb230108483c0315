"""A small game outside the checkout, and the steps that give it Cairn."""

import hashlib
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["CAIRN_BUILD"])
# It has the unpacked sources, each named as its wrap is.
SOURCES = Path(os.environ["CAIRN_WRAP_SOURCES"])
FROM_WRAPS = "--wrap-mode=forcefallback -Dbuildtype=plain -Dunity=on -Dunity_size=45 -Dtests=disabled -Dzip=enabled -Dlibdeflate=enabled -Djson=enabled".split()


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

    def assert_reads_json_from_an_archive(self, command):
        (self.folder / "data").mkdir()
        (self.folder / "data/a.json").write_text('{"hp": 3}')
        self.call(*self.wrapper, command, "build", "data", "data.zip")
        self.assertIn("a.json", self.call(*self.wrapper, command, "which", "--game", "data.zip", "a.json"))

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

    def with_local_pins(self):
        """A `repository` in which local files stand for the wraps' downloads."""
        copy = self.repository()

        def pin(name, **values):
            wrap = copy / f"subprojects/{name}.wrap"
            wrap.write_text(re.sub(r"(?m)^(\w+) = (.*)", lambda line: f"{line[1]} = {values.get(line[1], line[2])}", wrap.read_text()))

        for source in (path for path in SOURCES.iterdir() if path.is_dir()):
            archive = self.folder / f"{source.name}.tar"
            with tarfile.open(archive, "w") as tar:
                tar.add(source, re.search(r"directory = (.*)", (copy / f"subprojects/{source.name}.wrap").read_text())[1])
            pin(source.name, source_url=archive.as_uri(), source_filename=archive.name, source_hash=hashlib.sha256(archive.read_bytes()).hexdigest())
        for part in ("endian", "config"):
            shutil.copytree(f"/usr/include/boost/{part}", self.folder / f"{part}/include/boost/{part}")
            pin(f"boost-{part}", url=(self.folder / part).as_uri(), revision=self.commit(self.folder / part))
        return copy

    def commit(self, folder):
        """Makes a repository of the folder, and gives the commit."""
        self.call("git", "init", "-b", "main", cwd=folder)
        self.call("git", "add", ".", cwd=folder)
        self.call("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-m", "all", cwd=folder)
        return self.call("git", "rev-parse", "HEAD", cwd=folder).strip()
