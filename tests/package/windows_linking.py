"""Links a small game for Windows with MinGW against an installed Cairn, and runs it under Wine."""

import shlex

from adoption import BUILD, FROM_WRAPS, AdoptionTest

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

    def test_a_dll_from_the_wraps_serves_a_cmake_game_and_the_command(self):
        copy = self.with_local_pins()
        self.call("meson", "setup", "build", "--cross-file", TOOLS / "cross.ini", *FROM_WRAPS, "-Doptimization=1", "-Ddefault_library=shared", cwd=copy)
        self.call("meson", "compile", "-C", "build", cwd=copy)
        prefix = self.install(copy / "build")
        with open(self.folder / "CMakeLists.txt", "a") as script:
            script.write("add_custom_command(TARGET game POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_RUNTIME_DLLS:game> .)\n")
        self.call("cmake", "-G", "Ninja", "-B", "build", "-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_CXX_COMPILER={COMPILER}", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.call("cmake", "--build", "build")
        self.play("build/game.exe")
        self.assert_reads_json_from_an_archive(prefix / "bin/cairn.exe")
