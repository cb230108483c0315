"""The manual's examples compile without a warning, and print what it shows.

Words after a code block's language, which readers don't see, say what to do with it. The blocks are taken in order:

    cpp             with no more words: part of the page's program, which is all such blocks joined
    ANY file=NAME   is written to that file
    text output     is what the page's program prints
    console run     has commands after `$ `, each followed by what it prints; a line `...` stands for any lines
"""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMPILER = f"{os.environ.get('CAIRN_COMPILER', 'c++')} -std=c++20 -Wall -Wextra -Wconversion -Wshadow -Werror"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES_WITHOUT_AN_EXAMPLE = {"CHANGELOG", "architecture", "compatibility", "format", "performance"}


def blocks_of(page):
    return [(info.split(), text) for info, text in re.findall(r"^```(.*?)\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)]


def steps_of(page, folder, compiler):
    """Yields each command with what it should print, and writes each file when its turn has come."""
    blocks = blocks_of(page)
    program = "".join(text for words, text in blocks if words == ["cpp"])
    (folder / "page.cpp").write_text(program, encoding="utf-8")
    if any("output" in words for words, _ in blocks):
        yield f"{compiler} page.cpp -o page $(pkg-config --cflags --libs cairn)", ""
    elif program:
        yield f"{compiler} -fsyntax-only page.cpp $(pkg-config --cflags cairn)", ""
    for words, text in blocks:
        action = words[1] if len(words) > 1 else ""
        if action.startswith("file="):
            file = folder / action.removeprefix("file=")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        elif action == "output":
            yield "./page", text
        elif action == "run":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                yield re.sub(r"^c\+\+ ", compiler + " ", command), shown
        elif action:
            raise ValueError(f"{page.name}: no block is marked {action}")


def quick_compiler(folder):
    """It finds <cairn/cairn.hpp> precompiled, which halves the time of each example."""
    (folder / "cairn").mkdir()
    (folder / "all.hpp").write_text("#include <cairn/cairn.hpp>\n")
    command = f"{COMPILER} $(pkg-config --cflags cairn) all.hpp -o cairn/cairn.hpp.gch"
    subprocess.run(command, shell=True, cwd=folder, check=True)
    return f"{COMPILER} -I{shlex.quote(str(folder))}"


def first_fault(page, compiler):
    with tempfile.TemporaryDirectory() as folder:
        path = f"{Path(os.environ['CAIRN_COMMAND']).parent}:{os.environ['PATH']}"
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "GIT_"))} | {"HOME": folder, "PATH": path}
        for command, shown in steps_of(page, Path(folder), compiler):
            done = subprocess.run(command, shell=True, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
            printed = done.stdout.replace(f"{Path(folder).resolve()}/", "")
            pattern = "".join("(?s:.*)" if line.strip() == "..." else re.escape(line) for line in shown.splitlines(keepends=True))
            # A command that tells of a mistake fails rightly, but the page's program must not.
            may_fail = shown != "" and command != "./page"
            if not re.fullmatch(pattern, printed) or (done.returncode != 0 and not may_fail):
                return f"{page.name}: `{command}` ended with {done.returncode} and printed:\n{printed}"
    return None


class Manual(unittest.TestCase):
    @unittest.skipUnless(os.environ.get("CAIRN_COMMAND"), "needs the command, and the features json and zip")
    def test_the_examples_print_what_is_shown(self):
        chosen = [page for page in PAGES if re.fullmatch(os.environ.get("CAIRN_PAGES", ".*"), page.stem)]
        self.assertTrue(chosen)
        with tempfile.TemporaryDirectory() as headers, ThreadPoolExecutor(os.cpu_count()) as pool:
            compiler = quick_compiler(Path(headers))
            faults = [fault for fault in pool.map(lambda page: first_fault(page, compiler), chosen) if fault]
        self.assertFalse(faults, "\n" + "\n".join(faults))

    def test_each_topic_has_an_example_near_its_top(self):
        for page in PAGES:
            if page.stem not in PAGES_WITHOUT_AN_EXAMPLE:
                self.assertIn("\n```", "\n".join(page.read_text(encoding="utf-8").splitlines()[:20]), page.name)

    def test_links_lead_to_a_file_and_a_heading(self):
        def prose(page):
            return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)

        def anchors(page):
            return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", prose(page), re.M)]

        links = [(page, *link) for page in PAGES for link in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page))]
        self.assertGreater(len(links), len(PAGES))
        for page, name, anchor in links:
            with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                target = page.parent / (name or page.name)
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors(target))
