"""usage: tidy.py BUILD_FOLDER FILE...

Runs clang-tidy on each source file, and through them on the headers. A file that the build leaves out gets the flags
of its nearest neighbour. Most of the time goes into parsing headers, so the files of a layer are checked together.
clang-tidy looks for unused using-declarations and aliases only in the last file of such a batch, so the others are
searched for a second use of each such name.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# These need Apple's headers, or Emscripten's.
UNCHECKED = {"base/platform/posix/macos.cpp", "tests/browser/opfs.cpp"}
# No other program includes the header that it tests.
CHECKED_WITH_HEADERS = {"tests/reflect/glm_test.cpp"}
USING_OR_ALIAS = re.compile(r"^ *(?:using (?!namespace |enum )([\w:, ]+);|namespace (\w+) =.*)$", re.MULTILINE)


def windows_flags() -> list[str]:
    found = subprocess.run(["x86_64-w64-mingw32-g++-posix", "-print-libgcc-file-name"], capture_output=True, text=True, check=True)
    headers = Path(found.stdout.strip()).parent / "include/c++"
    return [
        *("--", "--target=x86_64-w64-mingw32", "-std=c++20", "-Wall", "-Wextra", "-Iinclude", "-Ibase", "-Itests"),
        *(f"-isystem{headers}", f"-isystem{headers}/x86_64-w64-mingw32", "-idirafter/usr/include"),
    ]


def batches(build: str, sources: list[str]) -> list[list[str]]:
    """Those of one layer or one folder of tests, and of one target, share a batch, as do the library's files for
    Windows. Any other file has its own."""
    commands = json.loads(Path(build, "compile_commands.json").read_text())
    targets = {os.path.relpath(Path(build, command["file"])): os.path.dirname(command["output"]) for command in commands}
    targets |= {file: "windows" for file in sources if file.startswith("base/platform/windows/")}
    found: dict[tuple[str, ...], list[str]] = {}
    # Among joined files, the one that holds doctest's implementation must be the first to include it.
    for file in sorted(sources, key=lambda file: not file.endswith("/main.cpp")):
        key = (targets[file], file.split("/")[1]) if file in targets and file not in CHECKED_WITH_HEADERS else (file,)
        found.setdefault(key, []).append(file)
    return list(found.values())


def passes(*arguments: str) -> bool:
    done = subprocess.run(["clang-tidy-22", "--quiet", *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def uses_all_that_it_names(file: str) -> bool:
    text = Path(file).read_text(encoding="utf-8")
    declared = [name.split("::")[-1].strip() for found in USING_OR_ALIAS.findall(text) for name in "".join(found).split(",")]
    code = re.sub(r"//.*", "", USING_OR_ALIAS.sub("", text))
    unused = [name for name in declared if not re.search(rf"(?<![\w:]){name}\b", code)]
    for name in unused:
        print(f"{file}: the using-declaration or alias of {name} is unused", flush=True)
    return not unused


def is_clean(build: str, batch: list[str]) -> bool:
    *others, file = batch
    flags = windows_flags() if "windows" in file else ["-p", build, "--extra-arg=-I" + os.path.abspath("tests")]
    if file.endswith("_test.cpp") and file not in CHECKED_WITH_HEADERS:
        # The tests make thousands of instances of the library's templates. The other programs have enough to check.
        flags = ["--extra-arg-before=-isystem" + os.path.abspath("include"), *flags]
    included = ["--extra-arg=-include" + os.path.abspath(other) for other in others]
    return all([passes(file, *included, *flags), *map(uses_all_that_it_names, others)])


def main(build: str, *files: str) -> int:
    sources = [file for file in files if file.endswith(".cpp") and file not in UNCHECKED]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda batch: is_clean(build, batch), batches(build, sources)))
    print(f"clang-tidy: {sum(results)} of {len(results)} batches, with {len(sources)} files, are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
