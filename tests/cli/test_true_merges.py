"""Set CAIRN_MERGES for more cases of each kind, and to see the counts."""

import os
import random
import subprocess
from collections import Counter

from command import COMMAND, WRAPPER, CommandTest
from merge_model import WORKLOADS

CASES = int(os.environ.get("CAIRN_MERGES", 200))


class TrueMerges(CommandTest):
    def outcome(self, words, case):
        for name in ("base", "ours", "theirs"):
            self.write(name, getattr(case, name))
        done = subprocess.run(words, cwd=self.folder, capture_output=True)
        merged = self.read("ours").decode()
        self.assertEqual(done.returncode != 0, "<<<<<<<" in merged, done.stderr)
        if done.returncode != 0:
            return "conflict"
        return "right" if case.is_right(merged) else "wrong"

    def test_no_more_wrong_merges_and_no_more_conflicts_than_git(self):
        if WRAPPER:
            self.skipTest("starts too many programs for an emulator")
        for name, (make, has_identity) in WORKLOADS.items():
            with self.subTest(name):
                cairn, git, wrong_seeds = Counter(), Counter(), []
                for seed in range(CASES):
                    case = make(random.Random(seed))
                    outcome = self.outcome([*COMMAND, "merge", "base", "ours", "theirs", *case.flags], case)
                    cairn[outcome] += 1
                    if outcome == "wrong":
                        wrong_seeds.append(seed)
                    git[self.outcome(["git", "merge-file", "ours", "base", "theirs"], case)] += 1
                if "CAIRN_MERGES" in os.environ:
                    print(f"| {name} | {cairn['wrong']} | {git['wrong']} | {cairn['conflict']} | {git['conflict']} |")
                self.assertGreater(cairn["right"], 0)
                self.assertLessEqual(cairn["wrong"], 0 if has_identity else git["wrong"], f"seeds {wrong_seeds}")
                self.assertLessEqual(cairn["conflict"], git["conflict"])
