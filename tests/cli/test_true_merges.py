"""Set CAIRN_MERGES for more cases of each kind, and to see the counts."""

import os
import random
import subprocess
from collections import Counter

from command import COMMAND, WRAPPER, CommandTest
from merge_model import WORKLOADS

CASES = int(os.environ.get("CAIRN_MERGES", 200))


class TrueMerges(CommandTest):
    def outcome(self, case):
        (self.folder / ".cairn.xml").unlink(missing_ok=True)
        for name, text in {**case.files, "base": case.base, "ours": case.ours, "theirs": case.theirs}.items():
            self.write(name, text)
        if case.ancestors:
            for name, text in zip(("root", "base", "second"), (case.base, *case.ancestors)):
                self.write(name, text)
            self.cairn("merge", "--ancestors", "root", "base", "second")
        done = subprocess.run([*COMMAND, "merge", "base", "ours", "theirs", *case.flags], cwd=self.folder, capture_output=True)
        merged = self.read("ours").decode()
        self.assertEqual(done.returncode, int("<<<<<<<" in merged), done.stderr)
        if done.returncode != 0:
            return "conflict"
        return "right" if case.is_right(merged) else "wrong"

    def test_no_merge_is_wrong_and_many_are_clean(self):
        if WRAPPER:
            self.skipTest("starts too many programs for an emulator")
        for name, make in WORKLOADS.items():
            with self.subTest(name):
                outcomes = [self.outcome(make(random.Random(seed))) for seed in range(CASES)]
                if "CAIRN_MERGES" in os.environ:
                    print(name, dict(Counter(outcomes)))
                self.assertEqual([seed for seed, outcome in enumerate(outcomes) if outcome == "wrong"], [])
                self.assertGreater(outcomes.count("right"), CASES / 7)
