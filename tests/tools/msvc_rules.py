"""usage: msvc_rules.py ZIG_PREFIX HEADERS

Compiles the library as a DLL, and the command, the examples and the tests as its users, without MSVC. Zig's Clang
follows MSVC's ABI and its rules for exported classes, and libc++ is made as strict as Microsoft's library: iterators
are no pointers, containers of nodes may throw when they move, and a header includes no more than it must.
HEADERS is a folder with those of the other libraries.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

NOT_FOR_WINDOWS = re.compile(r"posix|python/|bench/|browser/|memory/|_missing|server|_backend\.cpp$(?<!binary_backend\.cpp)")
LIBCXX_SETTINGS = """
    ABI_VERSION=1 ABI_NAMESPACE=__1 HAS_THREADS=1 HAS_MONOTONIC_CLOCK HAS_FILESYSTEM HAS_RANDOM_DEVICE HAS_LOCALIZATION HAS_UNICODE
    HAS_WIDE_CHARACTERS PSTL_BACKEND_SERIAL HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE NO_VCRUNTIME DISABLE_VISIBILITY_ANNOTATIONS
    ABI_USE_WRAP_ITER_IN_STD_ARRAY ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW REMOVE_TRANSITIVE_INCLUDES
"""
TEST_SETTINGS = 'TESTS_FOLDER="" HAS_ZIP HAS_JSON HAS_ICONV=0 HAS_THREADS IS_WASM=0 SMALL_STACK_KIB=512 STEP_STRIDE'


def write_throwing_containers(libcxx: Path, folder: Path) -> None:
    for name in ("deque", "list", "map", "set", "unordered_map", "unordered_set"):
        text, count = re.subn(r"(noexcept|_NOEXCEPT_)\(is_nothrow_move_constructible<\w+>::value\)", "", (libcxx / name).read_text())
        if count == 0:
            raise ValueError(f"<{name}> declares its move constructor in a new way")
        (folder / name).write_text(text)


def compiler(zig: Path, headers: str, containers: Path) -> list[str]:
    own = zig / "lib/zig"
    write_throwing_containers(own / "libcxx/include", containers)
    folders = [containers, own / "libcxx/include", own / "libcxxabi/include", own / "include", own / "libc/include/any-windows-any", headers]
    return [
        *(str(zig / "bin/zig"), "clang", "--target=x86_64-pc-windows-msvc", "-std=c++20", "-fsyntax-only", "-nostdinc"),
        # The C headers are MinGW's.
        *("-fno-ms-compatibility", "-fgnuc-version=12", "-U_MSC_VER", "-D__MINGW32__", "-D__MINGW64__", "-D_UCRT"),
        *(f"-isystem{folder}" for folder in folders),
        *(f"-D_LIBCPP_{setting}" for setting in LIBCXX_SETTINGS.split()),
        *("-Iinclude", "-Ibase", "-Itests", "-DCAIRN_SHARED", "-DCAIRN_USE_FAST_FLOAT", '-DGAME_DATA=""', "-ferror-limit=100"),
    ]


def batches() -> list[list[Path]]:
    """The files of one layer, or of one folder of tests, are joined. Each program, and each of two alternatives, is alone."""
    found: dict[tuple[str, ...], list[Path]] = {}
    for file in sorted(path for top in ("base", "examples", "tests") for path in Path(top).rglob("*.cpp")):
        if not NOT_FOR_WINDOWS.search(file.as_posix()):
            is_joined = file.name.endswith("_test.cpp") or (file.parts[0] == "base" and not file.name.endswith("_libdeflate.cpp"))
            found.setdefault(file.parts[:2] if is_joined else file.parts, []).append(file)
    return list(found.values())


def compiles(command: list[str], batch: list[Path]) -> bool:
    file = batch[0]
    settings = TEST_SETTINGS.split() if file.parts[0] == "tests" else []
    if file.parts[0] == "base" and file.parts[1] != "cli":
        settings += ["CAIRN_BUILDING", 'CAIRN_VERSION=""']
    if file.name == "add_on.cpp":
        settings.append("ADD_ON_BUILDING")
    source = "".join(f'#include "{part.resolve()}"\n' for part in batch)
    done = subprocess.run([*command, *(f"-D{setting}" for setting in settings), "-xc++", "-"], input=source, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stderr, flush=True)
    return done.returncode == 0


def main(zig: str, headers: str) -> int:
    with tempfile.TemporaryDirectory() as containers, ThreadPoolExecutor(os.cpu_count()) as pool:
        command = compiler(Path(zig), headers, Path(containers))
        results = list(pool.map(lambda batch: compiles(command, batch), batches()))
    print(f"{sum(results)} of {len(results)} batches compile by MSVC's rules")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
