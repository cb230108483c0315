"""Builds a small game with pkg-config and as a Meson subproject, and installs the Python wheel."""

import hashlib
import json
import os
import shlex
import shutil
import sys
from pathlib import Path

from adoption import ROOT, AdoptionTest


class Package(AdoptionTest):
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

    def test_the_command_comes_with_its_man_page_and_its_completion(self):
        prefix = self.install()
        self.assertRegex(self.call(prefix / "bin/cairn", "--version"), r"\d+\.\d+\.\d+")
        for installed, source in {"man/man1/cairn.1": "cairn.1", "bash-completion/completions/cairn": "cairn.bash"}.items():
            self.assertEqual((prefix / "share" / installed).read_bytes(), (ROOT / "base/cli" / source).read_bytes())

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
