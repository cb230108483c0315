"""usage: python_rows.py BUILD_FOLDER

Measures the Python package of that build on *world*, beside Python's own JSON reader, and prints the target.
Run it with the Python that the package was built for.
"""

import gc
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

RUNS = 9


def run(build: str) -> dict[str, dict[str, float]]:
    sys.path.insert(0, f"{build}/base/python")
    import cairn

    with tempfile.TemporaryDirectory(dir=build) as folder:
        subprocess.run([f"{build}/tests/bench/write_saves", folder, "world"], check=True, capture_output=True)
        file = Path(folder, "world.data")
        # Cairn writes each float with its fewest digits, which is the text that json.loads reads fastest.
        spaced = subprocess.run([f"{build}/base/cli/cairn", "show", "--json", file], check=True, capture_output=True).stdout
        text = json.dumps(json.loads(spaced), separators=(",", ":"))
        if cairn.dumps(cairn.load(file)) != file.read_bytes() or cairn.loads(spaced) != json.loads(text):
            raise ValueError("the data didn't come back equal")

        contenders: dict[str, Callable[[], Any]] = {"Cairn": lambda: cairn.load(file), "json.loads": lambda: json.loads(text)}
        times: dict[str, list[float]] = {name: [] for name in contenders}
        for name in random.sample(list(contenders) * RUNS, len(contenders) * RUNS):
            start = time.perf_counter()
            world = contenders[name]()
            # Whatever a contender leaves for the collector to look at is its cost too.
            gc.collect(0)
            times[name].append((time.perf_counter() - start) * 1000)
            del world
            gc.collect()
    return {f"world/load into Python objects/{name}": {"real_time": statistics.median(each)} for name, each in times.items()}


def targets(rows: dict[str, dict[str, float]]) -> list[tuple[str, float, str, float]]:
    cairn, peer = (rows[f"world/load into Python objects/{name}"]["real_time"] for name in ("Cairn", "json.loads"))
    return [("world, load into Python objects: time against `json.loads`", cairn / peer, "<=", 1)]


if __name__ == "__main__":
    measured = run(sys.argv[1])
    print(measured, *targets(measured), sep="\n")
