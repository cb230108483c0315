"""Every name that the public headers offer stands in the manual, as code."""

import json
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# What C++ itself asks of a container, an iterator or a result needs no page.
STANDARD = set("begin end iterator value_type error_type difference_type iterator_category iterator_concept pointer reference".split())
# Their data members are public only so that constant expressions can build them.
DESCRIPTIONS = {"cairn::Field", "cairn::Fields", "cairn::Enumerator", "cairn::Enumerators"}


def is_for_users(tag):
    if tag["kind"] in ("member", "typedef") and tag.get("scope") in DESCRIPTIONS:
        return False
    if tag.get("scopeKind") == "function" or "detail" in tag["whole"].lower() or tag["name"] == "CairnGlobalNamespace":
        return False
    return re.fullmatch(r"\w+", tag["name"]) and tag["name"] not in STANDARD


def public_names(header):
    """Each name with its scope, such as `cairn::SlotOptions::backups`."""
    ignored = [f"-D{macro}=" for macro in ("CAIRN_API", "CAIRN_LIFETIMEBOUND", "CAIRN_INLINE", "CAIRN_NOINLINE")]
    command = ["ctags-universal", "--language-force=C++", "--output-format=json", "--fields=+a", "--kinds-C++=+p-n", "--extras=-{anonymous}"]
    listing = subprocess.run([*command, *ignored, "-o", "-", header], capture_output=True, text=True, check=True).stdout
    tags = [json.loads(line) for line in listing.splitlines()]
    for tag in tags:
        tag["whole"] = "::".join(filter(None, [tag.get("scope"), tag["name"]]))
    private = tuple(tag["whole"] + "::" for tag in tags if tag.get("access", "public") != "public")
    public = [tag for tag in tags if tag.get("access", "public") == "public" and not tag["whole"].startswith(private)]
    return [tag["whole"] for tag in public if is_for_users(tag)]


def words_in_code(page):
    code = re.findall(r"```.*?```|`[^`]+`", page.read_text(encoding="utf-8"), re.S)
    return set(re.findall(r"\w+", " ".join(code)))


class PublicNames(unittest.TestCase):
    def test_each_shares_a_page_with_its_class(self):
        pages = [words_in_code(page) for page in (ROOT / "docs").glob("*.md") if page.stem not in ("architecture", "performance")]
        names = {(header.name, name) for header in (ROOT / "include/cairn").glob("*.hpp") for name in public_names(header)}
        self.assertIn(("slots.hpp", "cairn::SlotContents::add_bytes"), names)
        missing = [
            f"{header}: {name}"
            for header, name in sorted(names)
            if not any(set(name.split("::")[-2:]) - {"cairn"} <= words for words in pages)
        ]
        self.assertFalse(missing, "\n" + "\n".join(missing))
