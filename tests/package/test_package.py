"""Builds a small game outside the checkout, in each way that Cairn can be adopted."""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["CAIRN_BUILD"])


class Package(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "MESON_"))}
        shutil.copytree(ROOT / "tests/package/game", self.folder, dirs_exist_ok=True)

    def call(self, *words, cwd=None):
        done = subprocess.run(list(map(str, words)), cwd=cwd or self.folder, env=self.environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def play(self, program):
        (self.folder / "settings.xml").write_text("<Configuration><Video><Width>640</Width></Video></Configuration>")
        self.assertEqual(self.call(self.folder / program), "Talan 8 640\n")

    def install(self):
        """Into a folder other than the configured prefix, so the package must not depend on where it lies."""
        self.call("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", self.folder / "root")
        prefix = next(self.folder.glob("root/**/include")).parent
        libraries = next(prefix.rglob("cairn.pc")).parents[1]
        self.environment.update(PKG_CONFIG_PATH=str(libraries / "pkgconfig"), LD_LIBRARY_PATH=str(libraries))
        self.environment["PATH"] = f"{prefix}/bin:{os.environ['PATH']}"
        return prefix

    def repository(self):
        """The sources as they are now, committed or not, in a repository of their own."""
        copy = self.folder / "cairn"
        shutil.copytree(ROOT, copy, ignore=lambda folder, names: [n for n in names if Path(folder) == ROOT and re.match(r"build|\.git$", n)])
        self.call("git", "init", "-b", "main", cwd=copy)
        self.call("git", "add", ".", cwd=copy)
        self.call("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-m", "all", cwd=copy)
        return copy

    def build_with_wrap(self, wrap, *options):
        (self.folder / "subprojects").mkdir()
        (self.folder / "subprojects/cairn.wrap").write_text(wrap + "[provide]\ndependency_names = cairn\n")
        log = self.call("meson", "setup", "build", "--force-fallback-for=cairn", "-Dbuildtype=plain", "-Dunity=subprojects", "-Dunity_size=45", *options)
        self.assertNotIn("doctest", log)
        self.call("meson", "compile", "-C", "build", "game")
        self.play("build/game")
        return sorted(target["name"] for target in json.loads(self.call("meson", "introspect", "--targets", "build")))

    def test_pkg_config_and_a_game_without_exceptions(self):
        prefix = self.install()
        flags = shlex.split(self.call("pkg-config", f"--define-variable=prefix={prefix}", "--cflags", "--libs", "cairn"))
        self.call("c++", "-std=c++20", "-fno-exceptions", "-fno-rtti", "game.cpp", "-o", "game", *flags)
        self.play("game")

    def test_cmake(self):
        self.call("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.call("cmake", "--build", "build")
        self.play("build/game")

    def test_the_man_page_and_the_completion_know_every_command(self):
        prefix = self.install()

        def complete(*words):
            script = f"source {prefix}/share/bash-completion/completions/cairn; COMP_WORDS=(cairn {shlex.join(words)}); "
            return self.call("bash", "-c", script + f'COMP_CWORD={len(words)}; _cairn cairn; echo "${{COMPREPLY[@]}}"').split()

        self.assertEqual(complete("con"), ["convert", "config"])
        self.assertEqual(complete("config", ""), ["get", "set", "remove", "list"])
        self.assertEqual(complete("convert", "--cl"), ["--classic"])
        man_page = (prefix / "share/man/man1/cairn.1").read_text().replace("\\-", "-")
        for command in complete(""):
            for word in [f"\\fB{command}\\fR", *complete(command, "--")]:
                self.assertIn(word, man_page)

    def test_the_wheel_runs_without_the_checkout(self):
        copy = self.repository()
        quick = "--config-settings=setup-args=--native-file=" + str(self.folder / "quick.ini")
        (self.folder / "quick.ini").write_text("[built-in options]\nunity = 'on'\nunity_size = 45\ncpp_args = ['-O0']\n")
        self.call(sys.executable, "-m", "pip", "wheel", "--no-index", "--no-build-isolation", quick, "-w", "wheels", copy)
        shutil.rmtree(copy)
        self.call(sys.executable, "-m", "venv", "alone")
        self.call("alone/bin/pip", "install", "--no-index", *self.folder.glob("wheels/cairn-*.whl"))
        script = "import cairn; cairn.save('a.data', cairn.loads('{\"hp\": 3}')); print(cairn.load('a.data'), cairn.__file__)"
        loaded, module = self.call("alone/bin/python", "-I", "-c", script).rsplit(maxsplit=1)
        self.assertEqual(loaded, "{'hp': 3}")
        self.assertTrue(Path(module).is_relative_to(self.folder / "alone"))
        self.assertLessEqual({"py.typed", "_native.pyi"}, set(os.listdir(Path(module).parent)))
        self.assertEqual(list(self.folder.glob("alone/**/cairn.hpp")), [])

    def test_a_subproject_from_git_needs_nothing_more(self):
        wrap = f"[wrap-git]\nurl = {self.repository().as_uri()}\nrevision = main\n"
        self.assertEqual(self.build_with_wrap(wrap, "-Dcairn:command=disabled"), ["cairn", "game", "programs"])

    def test_the_dist_archive_as_a_shared_library(self):
        copy = self.repository()
        self.call("meson", "setup", "build", cwd=copy)
        self.call("meson", "dist", "-C", "build", "--no-tests", "--formats", "gztar", cwd=copy)
        (archive,) = copy.glob("build/meson-dist/*.tar.gz")
        self.build_with_wrap(
            f"[wrap-file]\ndirectory = {archive.name.removesuffix('.tar.gz')}\nsource_url = {archive.as_uri()}\n"
            f"source_filename = {archive.name}\nsource_hash = {hashlib.sha256(archive.read_bytes()).hexdigest()}\n",
            "-Dcairn:default_library=shared",
        )
        symbols = self.call("nm", "-DC", "--defined-only", next(self.folder.glob("build/**/libcairn.so")))
        self.assertIn("cairn::save(", symbols)
        self.assertNotRegex(symbols, r" T cairn::(core|stream|backend|platform|config|game|edit)::")
