"""CAIRN_REAL_MERGES names a folder of folders, each with base.json, ours.json, theirs.json and committed.json."""

import os
import subprocess
import unittest
from pathlib import Path

from command import COMMAND, CommandTest, needs_git


@needs_git
@unittest.skipUnless("CAIRN_REAL_MERGES" in os.environ, "needs CAIRN_REAL_MERGES")
class RealMerges(CommandTest):
    def test_a_clean_merge_has_the_committed_data_and_gits_text(self):
        folders = sorted(path.parent for path in Path(os.environ["CAIRN_REAL_MERGES"]).glob("*/committed.json"))
        clean = 0
        for folder in folders:
            with self.subTest(folder.name):
                base, ours, theirs = (folder / f"{name}.json" for name in ("base", "ours", "theirs"))
                self.write("ours", ours.read_bytes())
                if subprocess.run([*COMMAND, "merge", base, "ours", theirs], cwd=self.folder, capture_output=True).returncode != 0:
                    self.assertIn(b"<<<<<<<", self.read("ours"))
                    continue
                clean += 1
                self.cairn("diff", folder / "committed.json", "ours")
                by_git = subprocess.run(["git", "merge-file", "-p", ours, base, theirs], capture_output=True)
                if by_git.returncode == 0:
                    self.assertEqual(self.read("ours"), by_git.stdout)
        self.assertGreater(clean, len(folders) / 2)
