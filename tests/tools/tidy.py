"""usage: tidy.py BUILD_FOLDER FILE...

Runs clang-tidy on each source file, and through them on the headers. A file that the build leaves out gets the flags
of its nearest neighbour.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor


def is_clean(build: str, file: str) -> bool:
    done = subprocess.run(["clang-tidy-19", "--quiet", "-p", build, file], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main(build: str, *files: str) -> int:
    sources = [file for file in files if file.endswith(".cpp")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda file: is_clean(build, file), sources))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
