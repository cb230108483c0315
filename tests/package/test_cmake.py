"""Builds a small game with CMake: from an install and from git."""

import re
import shutil
from pathlib import Path

from adoption import ROOT, AdoptionTest


class CMake(AdoptionTest):
    def found(self, request, *options):
        """The library that `find_package` gives, or nothing. It must not be fatal."""
        (self.folder / "probe").mkdir(exist_ok=True)
        (self.folder / "probe/CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.19)\nproject(probe CXX)\nfind_package(cairn {request} QUIET)\n"
            "if(cairn_FOUND)\nget_target_property(library cairn::cairn IMPORTED_LOCATION)\nendif()\n"
            'message(STATUS "[${library}]")\n'
        )
        return re.search(r"\[(.*)\]", self.call("cmake", "-G", "Ninja", "-S", "probe", "-B", "probe/build", *options))[1]

    def test_an_install(self):
        self.build_and_play(f"-DCMAKE_PREFIX_PATH={self.install()}")

    def test_the_manuals_calls_build_a_package_again_when_a_source_changes(self):
        page = (ROOT / "docs/shipping.md").read_text(encoding="utf-8")
        cmake, meson = (re.search(rf"```{language}\n(.*?)```", page, re.S)[1] for language in ("cmake", "meson"))
        (self.folder / "CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.18)\nproject(game CXX)\nfind_package(cairn REQUIRED)\n" + cmake)
        (self.folder / "meson.build").write_text("project('game')\n" + meson)
        source = self.folder / "data/my items/a.json"
        source.parent.mkdir(parents=True)
        source.write_text("{}")
        prefix = self.install()
        self.call("cmake", "-G", "Ninja", "-B", "ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.call("cmake", "-G", "Unix Makefiles", "-B", "make", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.call("meson", "setup", "meson")

        def outputs(status=0):
            calls = [("cmake", "--build", "ninja"), ("make", "-C", "make"), ("ninja", "-C", "meson")]
            return [self.call(*call, status=status * (2 if call[0] == "make" else 1)) for call in calls]

        def assert_all_say(text):
            for output in outputs():
                self.assertIn(text, output)

        assert_all_say("1 file,")
        self.assertNotIn("in bundles", "".join(outputs()))
        source.with_name("b#1.json").write_text("{}")
        assert_all_say("2 files,")
        # CMake 3.25 unescapes the # when it rewrites a depfile for Ninja, which then builds the package every time.
        self.assertNotIn("in bundles", "".join(outputs()[1:]))
        source.write_text("{")
        outputs(status=1)
        source.unlink()
        assert_all_say("1 file,")

    def test_the_manuals_build_checks_data_against_a_schema(self):
        script = re.search(r"```cmake\n(.*?)```", (ROOT / "docs/schemas.md").read_text(encoding="utf-8"), re.S)[1]
        (self.folder / "CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.18)\nproject(game CXX)\nfind_package(cairn REQUIRED)\n" + script)
        (self.folder / "write_schemas.cpp").write_text(
            "#include <cairn/cairn.hpp>\nstruct Item { int price; };\nCAIRN_FIELDS(Item, price);\n"
            'int main() { cairn::save("items.schema.xml", cairn::schema_of<Item>().value()).value(); }\n'
        )
        self.call("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.call("cmake", "--build", "build", "--target", "items.schema.xml")
        for folder in ("schemas", "data"):
            (self.folder / folder).mkdir()
        shutil.copy(self.folder / "build/items.schema.xml", self.folder / "schemas/items.xml")
        (self.folder / "data/items.xml").write_text('<Data><s_int32 id="price">1</s_int32></Data>')
        self.call("cmake", "--build", "build")
        (self.folder / "data/items.xml").write_text('<Data><s_int32 id="prise">1</s_int32></Data>')
        self.assertIn("prise: unknown id", self.call("cmake", "--build", "build", status=1))

    def test_versions_and_ranges(self):
        search = f"-DCMAKE_PREFIX_PATH={self.install()}"
        for request in ("1.0", "1.0...99", "1.0...<99"):
            self.assertNotEqual(self.found(request, search), "", request)
        for request in ("99", "1.0 EXACT", "0.9...1.0", "1.0...<1.1"):
            self.assertEqual(self.found(request, search), "", request)

    def test_the_library_follows_the_package_and_a_broken_one_is_only_not_found(self):
        first = self.install()
        second = shutil.copytree(first, self.folder / "second")
        for prefix in (first, second):
            config = next(prefix.rglob("cairn-config.cmake"))
            library = Path(self.found("", f"-Dcairn_DIR={config.parent}"))
            self.assertTrue(library.is_relative_to(prefix), library)
        hidden = ["-UCAIRN_*_LIBRARY", "-DCMAKE_FIND_ROOT_PATH=/nowhere", "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY"]
        self.assertEqual(self.found("", *hidden), "")
        self.assertEqual(self.found("", "-UCMAKE_FIND_ROOT_PATH*"), str(library))
        library.unlink()
        self.assertEqual(self.found(""), "")

    def test_fetch_content_as_the_manual_shows_it(self):
        manual = (ROOT / "docs/installing.md").read_text(encoding="utf-8")
        script = re.search(r"```cmake\n(.*?FetchContent.*?)```", manual, re.S)[1]
        script = re.sub(r"GIT_REPOSITORY \S+", f"GIT_REPOSITORY {self.repository().as_uri()}", script)
        (self.folder / "CMakeLists.txt").write_text(script)
        self.build_and_play("-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=45", "-DCAIRN_COMMAND=ON")
        commands = self.call("ninja", "-C", "build", "-t", "commands", "game")
        self.assertIn("-D_FILE_OFFSET_BITS=64", commands)
        self.assertRegex(commands, r"-isystem \S*cairn-src/include .*game\.dir")
        self.call("cmake", "--build", "build", "--target", "cairn_command")
        self.assertEqual(self.call("build/_deps/cairn-build/cairn", "get", "hero.data", "name"), "Talan\n")

    def test_msvc_gets_its_own_library_for_debug_and_its_options(self):
        prefix = self.install()
        release = next(prefix.rglob("libcairn.a"))
        release.with_name("libcairnd.a").touch()
        script = (self.folder / "CMakeLists.txt").read_text()
        (self.folder / "CMakeLists.txt").write_text(script.replace("find_package", "set(MSVC TRUE)\nset(CMAKE_CXX_COMPILER_ID MSVC)\nfind_package"))
        self.call("cmake", "-G", "Ninja Multi-Config", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
        for configuration, library in {"Debug": "libcairnd.a", "Release": "libcairn.a", "RelWithDebInfo": "libcairn.a"}.items():
            commands = self.call("ninja", "-C", "build", "-f", f"build-{configuration}.ninja", "-t", "commands", "game")
            self.assertEqual(re.findall(r"libcairnd?\.a", commands), [library])
            self.assertIn("-Zc:preprocessor -utf-8 -bigobj", commands)
