"""Links a small game for Windows with MinGW against an installed Cairn, and runs it under Wine."""

import shlex

from adoption import BUILD, AdoptionTest

TOOLS = BUILD.parent / "toolchains/windows"
COMPILER = "x86_64-w64-mingw32-g++-posix"


class Windows(AdoptionTest):
    wrapper = (TOOLS / "run",)

    def test_pkg_config_names_all_that_a_game_needs(self):
        prefix = self.install()
        self.environment["PKG_CONFIG_LIBDIR"] = str(TOOLS / "pkgconfig")
        flags = shlex.split(self.call("pkg-config", f"--define-variable=prefix={prefix}", "--cflags", "--libs", "cairn"))
        self.assertIn("-Wa,-mbig-obj", flags)
        self.call(COMPILER, "-std=c++20", "game.cpp", "-o", "game.exe", *flags)
        self.play("game.exe")
