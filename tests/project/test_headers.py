"""The public headers work beside other libraries' macros, and stop a build that would go wrong."""

import os
import re
import shlex
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMPILER = [*shlex.split(os.environ.get("CAIRN_COMPILER", "c++")), "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include"]
WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"]


class Headers(unittest.TestCase):
    def test_no_header_meets_the_macros_of_windows(self):
        for path in (ROOT / "include").rglob("*.hpp"):
            code = re.sub("//.*", "", path.read_text(encoding="utf-8"))
            self.assertNotRegex(code, r"\b(min|max)\(|\b(near|far|small|interface)\b", path)

    def test_the_headers_and_their_macros_work_beside_those_of_xlib_and_unreal(self):
        unreal = "".join(f"#define {name}(...) @\n" for name in ("check", "checkf", "verify", "ensure", "TEXT"))
        game = """
            #include <cairn/cairn.hpp>
            #include <cairn/glm.hpp>
            struct Door { unsigned state : 2; };
            constexpr auto cairn_describe(cairn::Tag<Door>) { return cairn::fields(CAIRN_BIT_FIELD(Door, state)); }
            Status still_xlibs = 1;
            cairn::Result<void> save_door() { return cairn::save("door.xml", Door{}); }
        """
        source = "#include <X11/Xlib.h>\n#include <X11/Xutil.h>\n" + unreal + game
        done = subprocess.run([*COMPILER, *WARNINGS, "-xc++", "-"], input=source, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_msvc_without_its_options_stops_the_build(self):
        def errors(*macros):
            source = "#include <version>\n#undef __clang__\n#define _MSC_VER 1943\n#include <cairn/detail/attributes.hpp>\n"
            return subprocess.run([*COMPILER, *(f"-D{macro}" for macro in macros), "-xc++", "-"], input=source, capture_output=True, text=True).stderr

        self.assertIn("standard preprocessor", errors("_MSVC_TRADITIONAL=1", "_MSVC_EXECUTION_CHARACTER_SET=65001"))
        self.assertIn("UTF-8", errors("_MSVC_TRADITIONAL=0", "_MSVC_EXECUTION_CHARACTER_SET=1252"))
        self.assertEqual(errors("_MSVC_TRADITIONAL=0", "_MSVC_EXECUTION_CHARACTER_SET=65001"), "")

    def test_a_target_of_apple_without_pmr_stops_the_build(self):
        def errors(system, version):
            macros = ["-D_LIBCPP_VERSION", f"-D__ENVIRONMENT_{system}_VERSION_MIN_REQUIRED__={version}"]
            source = "#include <cairn/detail/attributes.hpp>\n"
            return subprocess.run([*COMPILER, *macros, "-xc++", "-"], input=source, capture_output=True, text=True).stderr

        self.assertIn("needs macOS 14.0", errors("MAC_OS_X", 130500))
        self.assertEqual(errors("MAC_OS_X", 140000), "")
        self.assertIn("needs iOS 17.0", errors("IPHONE_OS", 160000))
        self.assertEqual(errors("IPHONE_OS", 170000), "")
