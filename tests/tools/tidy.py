"""usage: tidy.py BUILD_FOLDER FILE...

Runs clang-tidy on each source file, and through them on the headers. A file that the build leaves out gets the flags
of its nearest neighbour.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Apple's headers exist only on macOS.
UNCHECKED = {"base/platform/posix/macos.cpp"}


def windows_flags() -> list[str]:
    found = subprocess.run(["x86_64-w64-mingw32-g++-posix", "-print-libgcc-file-name"], capture_output=True, text=True, check=True)
    headers = Path(found.stdout.strip()).parent / "include/c++"
    return [
        *("--", "--target=x86_64-w64-mingw32", "-std=c++20", "-Wall", "-Wextra", "-Iinclude", "-Ibase", "-Itests"),
        *(f"-isystem{headers}", f"-isystem{headers}/x86_64-w64-mingw32", "-idirafter/usr/include"),
    ]


def is_clean(build: str, file: str) -> bool:
    flags = windows_flags() if "windows" in file else ["-p", build, "--extra-arg=-I" + os.path.abspath("tests")]
    done = subprocess.run(["clang-tidy-19", "--quiet", file, *flags], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main(build: str, *files: str) -> int:
    sources = [file for file in files if file.endswith(".cpp") and file not in UNCHECKED]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda file: is_clean(build, file), sources))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
