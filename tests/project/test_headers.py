"""Each public header compiles alone, and so does every sample in the manual, without a warning."""

import os
import re
import shlex
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMPILER = [*shlex.split(os.environ.get("CAIRN_COMPILER", "c++")), "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include"]
WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"]
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


class Headers(unittest.TestCase):
    def assert_all_compile(self, sources):
        def compile_one(source):
            return subprocess.run([*COMPILER, *WARNINGS, "-xc++", "-"], input=source.encode(), capture_output=True)

        self.assertTrue(sources)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.assertEqual([done.stderr.decode() for done in pool.map(compile_one, sources) if done.returncode], [])

    def test_each_header_compiles_alone(self):
        self.assert_all_compile([f"#include <cairn/{path.name}>\n" for path in (ROOT / "include/cairn").glob("*.hpp")])

    def test_no_header_meets_the_macros_of_windows(self):
        for path in (ROOT / "include").rglob("*.hpp"):
            code = re.sub("//.*", "", path.read_text(encoding="utf-8"))
            self.assertNotRegex(code, r"\b(min|max)\(|\b(near|far|small|interface)\b", path)

    def test_the_samples_of_each_page_compile_together(self):
        samples = {page: re.findall(r"```cpp\n(.*?)```", page.read_text(encoding="utf-8"), re.S) for page in PAGES}
        self.assert_all_compile([f'#line 1 "{page.name}"\n' + "".join(found) for page, found in samples.items() if found])

    def test_links_in_the_manual_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\(([^)#:]+)[)#]", re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
