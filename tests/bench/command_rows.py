"""usage: command_rows.py BUILD_FOLDER

Measures the command on saves of about 50 MB, and how its merges grow, and prints its targets. Each run is a process of its own.
"""

import itertools
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 9
# For each save: a value to get and to set, and the edits of each side.
EDITS = {
    "world": (
        "entities[600000].name",
        ["set entities[7].health 1", "remove entities[1000]", "set entities[400000].name Renamed"],
        ["set entities[7].mana 2", "set entities[300000].position.x 1.5", "remove entities[639000]"],
    ),
    "actors": (
        "actors[2000000].mood",
        ["set actors[7].mood odd", "remove actors[1000]", "set actors[1400000].mood odd"],
        ["set actors[8].mood odd", "set actors[1300000].mood odd", "remove actors[2300000]"],
    ),
    "tiles": ("ground[8000000]", ["set ground[5] 77", "set heights[4000000] 1.5"], ["set ground[6000000] 78", "set heights[9] 2.5"]),
}
GROWING = ("shuffled with ids", "shuffled without", "comments")
SIZES = (20_000, 200_000)


def measure(words: list[str], folder: str) -> tuple[float, float]:
    """Milliseconds, and the peak of resident bytes."""
    shutil.copy(f"{folder}/ours", f"{folder}/changed")
    start = time.perf_counter()
    child = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    elapsed = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != (1 if words[1] == "diff" else 0):
        raise subprocess.CalledProcessError(child.returncode, words)
    return elapsed * 1000, usage.ru_maxrss * 1024


def rows_of(command: str, folder: str, save: str, stream: int) -> dict[str, dict[str, float]]:
    path, *sides = EDITS[save]
    base = f"{save}.data"
    for side, edits in zip(("ours", "theirs"), sides):
        shutil.copy(f"{folder}/{base}", f"{folder}/{side}")
        for verb, *rest in map(str.split, edits):
            subprocess.run([command, verb, side, *rest], cwd=folder, check=True)
    tasks = {
        "verify": [base],
        "convert": [base, "changed"],
        "get": [base, path],
        "set": ["changed", path, "7"],
        "diff": [base, "ours"],
        "merge": [base, "changed", "theirs"],
    }
    runs: dict[str, list[tuple[float, float]]] = {task: [] for task in tasks}
    for task in random.sample(list(tasks) * RUNS, len(tasks) * RUNS):
        runs[task].append(measure([command, task, *tasks[task]], folder))
    medians = {task: [statistics.median(column) for column in zip(*results)] for task, results in runs.items()}
    return {f"{save}, 50 MB/command/{task}": {"real_time": ms, "peak": peak, "bytes": stream} for task, (ms, peak) in medians.items()}


def growing_versions(kind: str, count: int) -> list[str]:
    """We shuffle the elements, and they add one. Or each version has comments of its own above one record."""
    if kind == "comments":
        comments = ["".join(f"<!-- {side} {number} -->\n" for number in range(count)) for side in range(3)]
        return [f'<Data>{comments[side]}<u_int8 id="v">{side % 2}</u_int8></Data>' for side in range(3)]
    field = "id" if kind == "shuffled with ids" else "n"
    elements = [f'<list><s_int32 id="{field}">{number}</s_int32></list>\n' for number in range(count + 1)]
    versions = elements[:count], random.Random(1).sample(elements[:count], count), elements
    return [f'<Data><array id="all">{"".join(version)}</array></Data>' for version in versions]


def growth_rows(command: str, folder: str) -> dict[str, dict[str, float]]:
    rows = {}
    for kind, count in itertools.product(GROWING, SIZES):
        for name, text in zip(("base", "ours", "theirs"), growing_versions(kind, count)):
            Path(folder, name).write_text(text)
        times = [measure([command, "merge", "--ours", "base", "changed", "theirs"], folder)[0] for _ in range(3)]
        rows[f"{kind}, {count:,}/command/merge"] = {"real_time": statistics.median(times)}
    return rows


def run(build: str) -> dict[str, dict[str, float]]:
    rows = {}
    command = str(Path(build, "base/cli/cairn").resolve())
    with tempfile.TemporaryDirectory(dir=build) as folder:
        sizes = subprocess.run([f"{build}/tests/bench/write_saves", folder], check=True, capture_output=True, text=True)
        for save, stream in map(str.split, sizes.stdout.splitlines()):
            rows.update(rows_of(command, folder, save, int(stream)))
        rows.update(growth_rows(command, folder))
    return rows


def targets(rows: dict[str, dict[str, float]]) -> list[tuple[str, float, str, float]]:
    found = []
    for save in EDITS:
        verify, convert, get = (rows[f"{save}, 50 MB/command/{task}"] for task in ("verify", "convert", "get"))
        found.append((f"{save}, `get`: time against `verify`", get["real_time"] / verify["real_time"], "<=", 1.5))
        found.append((f"{save}, `get`: memory against `verify`", get["peak"] / verify["peak"], "<=", 1.5))
        for task, files in (("set", 1), ("diff", 2), ("merge", 3)):
            row = rows[f"{save}, 50 MB/command/{task}"]
            found.append((f"{save}, `{task}`: time against loading and saving its files", row["real_time"] / convert["real_time"] / files, "<=", 3))
            found.append((f"{save}, `{task}`: memory against its files' streams", row["peak"] / row["bytes"] / files, "<=", 3))
    for kind in GROWING:
        small, large = (rows[f"{kind}, {count:,}/command/merge"]["real_time"] for count in SIZES)
        found.append((f"{kind}, `merge`: time for ten times as many", large / small, "<=", 15))
    return found


if __name__ == "__main__":
    measured = run(sys.argv[1])
    for name, row in measured.items():
        print(f"{name}: {row['real_time']:.0f} ms, {row.get('peak', 0) / 1e6:.0f} MB")
    for name, value, _, goal in targets(measured):
        print(f"{name}: {value:.2f}, of at most {goal}")
