"""usage: report.py BUILD_FOLDER BUILD_FOLDER_WITHOUT_LIBDEFLATE

Runs the benchmark, prints every row and every target, and puts the main figures into the manual.
"""

import json
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import build_rows
import command_rows
import level_rows
import pages
import python_rows
from targets import Rows, all_targets, is_met


def run_side_by_side(program: str, names: list[str]) -> Rows:
    """The runs of these rows alternate in one process, so that a busy moment of the machine hits them all alike."""
    output = Path(program).with_name("results.json")
    options = [f"--benchmark_filter=^({'|'.join(names)})/", "--benchmark_enable_random_interleaving=true", f"--benchmark_out={output}"]
    subprocess.run([program, *options], check=True, capture_output=True)
    runs = defaultdict(list)
    for entry in json.loads(output.read_text())["benchmarks"]:
        if entry["run_type"] == "iteration":
            runs[entry["name"].split("/iterations:")[0]].append(entry)
    fields = ("real_time", "bytes", "save", "load", "allocations", "worst", "read", "written", "changed", "delay")
    return {name: {f: statistics.median(e[f] for e in entries) for f in fields if f in entries[0]} for name, entries in runs.items()}


def run(build: str, pattern: str = ".") -> Rows:
    program = f"{build}/tests/bench/bench"
    listing = subprocess.run([program, f"--benchmark_filter={pattern}", "--benchmark_list_tests=true"], check=True, capture_output=True, text=True)
    groups = defaultdict(list)
    for line in listing.stdout.splitlines():
        name = line.split("/iterations:")[0]
        workload, task, _ = name.split("/")
        groups[workload.replace("pools", "world"), name if "memory" in task else task].append(name)
    return {name: row for names in groups.values() for name, row in run_side_by_side(program, names).items()}


def cells_of(name: str, row: dict[str, float]) -> list[str]:
    labels = {"bytes": "", "save": " to save", "load": " to load", "read": " read", "written": " written", "changed": " changed", "peak": " at the peak"}
    notes = [f"{pages.number_text(row[field] / 1e3)} kB{label}" for field, label in labels.items() if field in row]
    notes += [f"worst {row['worst'] * 1000:.3f} ms"] if "worst" in row else []
    notes += [f"a change shows after {row['delay']:.0f} polls"] if "delay" in row else []
    return [*name.split("/"), "" if "memory/" in name else pages.number_text(row["real_time"]), ", ".join(notes)]


def main(build: str, build_without_libdeflate: str) -> None:
    rows = run(build)
    with_zlib = run(build_without_libdeflate, "^(world|actors|cells)/compressed.*/(Cairn|cereal, zlib 6)/")
    rows.update({f"{name}, no libdeflate": row for name, row in with_zlib.items()})
    for others in (command_rows, level_rows, python_rows, build_rows):
        rows.update(others.run(build))
    Path(build, "rows.json").write_text(json.dumps(rows, indent=1))

    names = sorted(rows, key=lambda name: (name.rsplit("/", 1)[0], rows[name]["real_time"]))
    print(pages.table(["workload", "task", "contender", "ms", "notes"], (cells_of(name, rows[name]) for name in names)))
    targets = all_targets(rows)
    print("\nMet:\n", pages.target_table(filter(is_met, targets)), sep="\n")
    print("\nMissed:\n", pages.target_table(target for target in targets if not is_met(target)), sep="\n")
    pages.write(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
