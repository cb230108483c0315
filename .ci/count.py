"""usage: count.py FAILED_STEPS BUILD_FOLDER

Adds up the test cases in Meson's logs. A program or a step that failed without naming a case counts as one failure.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path


def count(output: str, is_ok: bool) -> Counter[str]:
    cases: Counter[str] = Counter()
    if doctest := re.search(r"test cases:.*?(\d+) passed \| +(\d+) failed \| +(\d+) skipped", output):
        cases.update(dict(zip(("passed", "failed", "skipped"), map(int, doctest.groups()))))
    elif unittest := re.search(r"^Ran (\d+) tests? in .*\n\n(.*)", output, re.MULTILINE):
        for kind, number in re.findall(r"(failures|errors|skipped)=(\d+)", unittest[2]):
            cases["skipped" if kind == "skipped" else "failed"] += int(number)
        cases["passed"] = max(0, int(unittest[1]) - cases["failed"] - cases["skipped"])
    elif is_ok:
        cases["passed"] = 1
    if not is_ok:
        cases["failed"] = max(cases["failed"], 1)
    return cases


def main(failed_steps: str, build: str) -> int:
    total: Counter[str] = Counter()
    for log in [*Path(build).glob("meson-logs/testlog.json"), *Path(build).glob("*/meson-logs/testlog.json")]:
        for line in log.read_text(encoding="utf-8").splitlines():
            test = json.loads(line)
            total += count(test.get("stdout", "") + test.get("stderr", ""), test["result"] == "OK")
    failed = max(total["failed"], int(failed_steps))
    print(f"{total['passed']} passed, {failed} failed" + (f", {total['skipped']} skipped" if total["skipped"] else ""))
    return 0 if total["passed"] and not failed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
