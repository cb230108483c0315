"""usage: report.py BUILD_FOLDER BUILD_FOLDER_WITHOUT_LIBDEFLATE

Runs the benchmark, prints the results, and puts them into docs/performance.md, its chart and the README.
"""

import json
import os
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import command_rows
import compile_time
import level_rows
import python_rows

ROOT = Path(__file__).resolve().parents[2]
PEERS = ["cereal", "Protocol Buffers", "msgpack", "Boost.Serialization"]
MIGRATIONS = ("with a migration", "without a migration")
Rows = dict[str, dict[str, float]]
# What is compared, the measured ratio, "<=" or ">=", and the target.
Target = tuple[str, float, str, float]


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


def worst_growth(rows: Rows) -> Target:
    """How much more a row grows at ten times the size than its yardstick does."""

    def growth(name: str, field: str) -> float:
        return rows[name][field] / rows[name.replace(" x10", "")][field]

    growths = {}
    for name in (name for name in rows if re.fullmatch(r".* x10/(encode|decode|memory)/Cairn", name)):
        workload, task, _ = name.split("/")
        if task == "memory":
            # raw holds just its stream.
            growths[name] = max(growth(name, "save"), growth(name, "load")) / growth(f"{workload}/encode/Cairn", "bytes")
        else:
            yardstick = f"{workload.replace('pools', 'world')}/{task}/{'cereal' if 'ragged' in workload else 'raw'}"
            growths[name] = growth(name, "real_time") / growth(yardstick, "real_time")
    worst = max(growths, key=growths.__getitem__)
    return (f"ten times the size: the worst growth against raw's, or for ragged cereal's ({worst.replace(' x10', '')})", growths[worst], "<=", 1.2)


def file_targets(rows: Rows) -> list[Target]:
    found: list[Target] = []
    for workload, goal in (("world", 0.62), ("actors", 0.58), ("cells", 0.35)):
        sizes = {name.split("/")[2]: row["bytes"] for name, row in rows.items() if name.startswith(f"{workload}/compressed encode/")}
        smallest = min(sizes[f"{peer}, zlib 6"] for peer in PEERS)
        found.append((f"{workload}, file size against the smallest peer with zlib 6", sizes["Cairn"] / smallest, "<=", goal))
        found.append(("the same without libdeflate", sizes["Cairn, no libdeflate"] / smallest, "<=", goal))

    for workload in ("world", "actors"):
        for task, name, goal, goal_with_zlib in (("encode", "save", 30, 18), ("decode", "load", 3, 3)):
            times = {key.split("/")[2]: row["real_time"] for key, row in rows.items() if key.startswith(f"{workload}/compressed {task}/")}
            title = f"{workload}, compressed {name}: speed against cereal with zlib 6, on one thread"
            found.append((title, times["cereal, zlib 6"] / times["Cairn"], ">=", goal))
            found.append(("the same without libdeflate", times["cereal, zlib 6, no libdeflate"] / times["Cairn, no libdeflate"], ">=", goal_with_zlib))
            found.append(("the same with libdeflate, on two threads", times["cereal, zlib 6"] / times["Cairn, 2 threads"], ">=", goal))
    return found


def slot_targets(rows: Rows) -> list[Target]:
    autosave, full, plain = (rows[f"chunks/save/{name}"] for name in ("Cairn, autosave", "Cairn, full", "plain files, one sync"))
    return [
        ("chunks, an autosave: MB read", autosave["read"] / 1e6, "<=", 1),
        ("chunks, an autosave: MB written beyond twice what changed", (autosave["written"] - 2 * autosave["changed"]) / 1e6, "<=", 1),
        ("chunks, an autosave: time against a full save, in percent", 100 * autosave["real_time"] / full["real_time"], "<=", 10),
        ("chunks, a full save: time against plain files with one sync", full["real_time"] / plain["real_time"], "<=", 2),
    ]


def content_targets(rows: Rows) -> list[Target]:
    found: list[Target] = []
    for workload in ("mods in folders", "mods in zips"):
        cairn, physfs = (rows[f"{workload}/start and read all/{name}"]["real_time"] for name in ("Cairn", "PhysicsFS"))
        found.append((f"{workload}, start and read all: speed against PhysicsFS", physfs / cairn, ">=", 1))
    return [*found, ("1000 watches, one poll on average: ms", rows["mods in folders/poll 1000 watches/Cairn"]["real_time"], "<=", 0.1)]


def package_targets(rows: Rows) -> list[Target]:
    found: list[Target] = []
    for workload in (f"definitions as {form}" for form in ("JSON", "XML", "binary")):
        sources, zipped, package = (rows[f"{workload}/start and read all/{name}"] for name in ("sources", "zipped sources", "package"))
        one, every = (rows[f"{workload}/read after the start/package, {name}"]["real_time"] for name in ("one", "all"))
        fastest = min(sources["real_time"], zipped["real_time"])
        found.append((f"{workload}, a package: size against the zipped sources", package["bytes"] / zipped["bytes"], "<=", 0.45))
        found.append(("the same, start and read all: speed against the sources", fastest / package["real_time"], ">=", 2))
        found.append(("the same, reading one file: time against reading all, in percent", 100 * one / every, "<=", 2))
    return found


def targets(rows: Rows, compiling: dict[str, tuple[float, int]]) -> list[Target]:
    def ratio(task: str, first: str, second: str, field: str = "real_time") -> float:
        return rows[f"{task}/{first}"][field] / rows[f"{task}/{second}"][field]

    def memory(row: str) -> float:
        return max(rows[row]["save"], rows[row]["load"])

    stream = rows["world/encode/Cairn"]["bytes"]
    return [
        ("world, encode: time against raw", ratio("world/encode", "Cairn", "raw"), "<=", 1.5),
        ("world, validate and decode: time against raw", ratio("world/decode", "Cairn", "raw"), "<=", 1.25),
        ("actors, encode: time against raw", ratio("actors/encode", "Cairn", "raw"), "<=", 1.5),
        ("actors, validate and decode: time against raw", ratio("actors/decode", "Cairn", "raw"), "<=", 1.5),
        ("actors, stream size against raw", ratio("actors/encode", "Cairn", "raw", "bytes"), "<=", 1.15),
        ("ragged, encode: speed against cereal", ratio("ragged/encode", "cereal", "Cairn"), ">=", 4),
        ("ragged, decode: speed against cereal", ratio("ragged/decode", "cereal", "Cairn"), ">=", 2),
        *((f"cells, {t}: speed against cereal", ratio(f"cells/{t}", "cereal", "Cairn"), ">=", 1) for t in ("encode", "decode")),
        ("world, validate and decode: speed against the fastest peer", min(ratio("world/decode", p, "Cairn") for p in PEERS), ">=", 2.5),
        *((f"graph, {t}: speed against Boost.Serialization", ratio(f"graph/{t}", "Boost.Serialization", "Cairn"), ">=", 3) for t in ("encode", "decode")),
        *file_targets(rows),
        ("world, XML write: speed against cereal", ratio("world/XML encode", "cereal", "Cairn"), ">=", 8),
        ("world, XML read: time against bare libxml2", ratio("world/XML decode", "Cairn", "libxml2 with empty callbacks"), "<=", 1.75),
        ("world, peak memory of a save or a load, in stream sizes", memory("world/memory/Cairn") / stream, "<=", 2.5),
        ("the same for a load from XML", rows["world/XML memory/Cairn"]["load"] / stream, "<=", 6),
        *((f"pools, {t}: time against world", rows[f"pools/{t}/Cairn"]["real_time"] / rows[f"world/{t}/Cairn"]["real_time"], "<=", 1.5) for t in ("encode", "decode")),
        *((f"tiles, {t}: time against raw", ratio(f"tiles/{t}", "Cairn", "raw"), "<=", 1.2) for t in ("encode", "decode")),
        ("message, encode: time against raw", ratio("message/encode", "Cairn", "raw"), "<=", 4),
        ("message, and options by name: allocations", rows["message/encode/Cairn"]["allocations"] + rows["options/read/Cairn, by name"]["allocations"], "<=", 0),
        ("options, by handle: time against a variable", ratio("options/read", "Cairn, by handle", "a variable, by pointer"), "<=", 1.1),
        *((f"{w}, a load with a migration: time against one without", ratio(f"{w}/old save", *MIGRATIONS), "<=", 1.5) for w in ("tiles", "world")),
        *((f"{w}, the same for peak memory", ratio(f"{w}/old save memory", *MIGRATIONS, "load"), "<=", 1.2) for w in ("tiles", "world")),
        *slot_targets(rows),
        *content_targets(rows),
        *package_targets(rows),
        *command_rows.targets(rows),
        *level_rows.targets(rows),
        *python_rows.targets(rows),
        worst_growth(rows),
        ("50 structs: compile time against cereal", compiling["Cairn"][0] / compiling["cereal"][0], "<=", 1),
        ("50 structs: code size against cereal", compiling["Cairn"][1] / compiling["cereal"][1], "<=", 1),
        ("the yardstick: raw's encoding speed against cereal", ratio("world/encode", "cereal", "raw"), ">=", 10),
    ]


def milliseconds_text(value: float) -> str:
    if value >= 100:
        return f"{value:.0f}"
    return f"{value:.2f}" if value >= 0.1 else f"{value:.4f}"


def tables(rows: Rows, compiling: dict[str, tuple[float, int]]) -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = subprocess.run(["c++", "--version"], capture_output=True, text=True).stdout.splitlines()[0]
    lines = [f"{processor[1] if processor else 'An unknown processor'}, {os.cpu_count()} cores, {compiler}.", ""]
    lines += ["| ratio | measured | target | met |", "| --- | --- | --- | --- |"]
    for name, value, sense, goal in targets(rows, compiling):
        is_met = value <= goal if sense == "<=" else value >= goal
        lines.append(f"| {name} | {value:.2f} | {'at most' if sense == '<=' else 'at least'} {goal} | {'yes' if is_met else '**no**'} |")

    lines += ["", "| workload | task | contender | ms | notes |", "| --- | --- | --- | --- | --- |"]
    for name in sorted(rows, key=lambda name: (name.rsplit("/", 1)[0], rows[name]["real_time"])):
        row = rows[name]
        labels = {"bytes": "", "save": " to save", "load": " to load", "read": " read", "written": " written", "changed": " changed", "peak": " at the peak"}
        notes = [f"{row[field] / 1e6:.2f} MB{label}" for field, label in labels.items() if field in row]
        notes += [f"worst {row['worst'] * 1000:.3f} ms"] if "worst" in row else []
        notes += [f"a change shows after {row['delay']:.0f} polls"] if "delay" in row else []
        time = "" if "memory/" in name else milliseconds_text(row["real_time"])
        lines.append(f"| {' | '.join(name.split('/'))} | {time} | {', '.join(notes)} |")
    lines += [f"| 50 structs | compile | {name} | {seconds * 1000:.0f} | {size / 1e3:.0f} kB |" for name, (seconds, size) in compiling.items()]
    return "\n".join(lines)


def chart(rows: Rows) -> str:
    panels = [("encode, ms", "encode", "real_time", 1), ("decode, ms", "decode", "real_time", 1), ("compressed save, ms", "compressed encode", "real_time", 1), ("file size, MB", "compressed encode", "bytes", 1e6)]
    parts = ['<svg xmlns="http://www.w3.org/2000/svg" width="760" height="320" font-family="sans-serif" font-size="12">', '<rect width="760" height="320" fill="white"/>']
    for index, (title, task, field, unit) in enumerate(panels):
        names = ["Cairn", *(f"{p}, zlib 6" for p in PEERS)] if "compressed" in task else ["Cairn", "raw", *PEERS]
        values = [rows[f"world/{task}/{name}"][field] / unit for name in names]
        left, top = index % 2 * 380, index // 2 * 165 + 20
        parts.append(f'<text x="{left + 10}" y="{top}" font-weight="bold">100,000 entities: {title} (less is better)</text>')
        for line, (name, value) in enumerate(zip(names, values), start=1):
            width, y = 160 * value / max(values), top + 20 * line
            parts.append(f'<text x="{left + 165}" y="{y}" text-anchor="end">{name}</text>')
            parts.append(f'<rect x="{left + 170}" y="{y - 11}" width="{width:.1f}" height="14" fill="{"#c8551b" if name == "Cairn" else "#8a97a5"}"/>')
            parts.append(f'<text x="{left + 175 + width:.1f}" y="{y}">{value:.3g}</text>')
    return "\n".join([*parts, "</svg>\n"])


def put_between_marks(page: Path, text: str) -> None:
    marked = re.sub(r"(<!-- measured -->\n).*(<!-- end -->)", lambda found: f"{found[1]}{text}\n{found[2]}", page.read_text(), flags=re.S)
    page.write_text(marked)


def main(build: str, build_without_libdeflate: str) -> None:
    rows = run(build)
    rows.update({f"{name}, no libdeflate": row for name, row in run(build_without_libdeflate, "compressed.*/(Cairn|cereal, zlib 6)/").items()})
    for others in (command_rows, level_rows, python_rows):
        rows.update(others.run(build))
    compiling = {"Cairn": compile_time.measure(compile_time.cairn_source()), "cereal": compile_time.measure(compile_time.cereal_source())}
    text = tables(rows, compiling)
    print(text)
    put_between_marks(ROOT / "docs/performance.md", text)
    (ROOT / "docs/performance.svg").write_text(chart(rows))
    measured = {name: value for name, value, _, _ in targets(rows, compiling)}

    def against_raw(workload: str) -> str:
        encoding, decoding = (measured[f"{workload}, {task}: time against raw"] for task in ("encode", "validate and decode"))
        return f"encoding takes {encoding:.1f} times as long as a raw `memcpy` serializer's, and decoding {decoding:.1f} times"

    saving, loading = (measured[f"world, compressed {task}: speed against cereal with zlib 6, on one thread"] for task in ("save", "load"))
    encoding, decoding = (measured[f"ragged, {task}: speed against cereal"] for task in ("encode", "decode"))
    put_between_marks(
        ROOT / "README.md",
        f"- On one thread and at default levels, a compressed save is {saving:.0f} times as fast as cereal with zlib, and a load {loading:.1f} times.\n"
        f"- The file is {1 - measured['world, file size against the smallest peer with zlib 6']:.0%} smaller than the smallest of four peers' with zlib.\n"
        f"- For flat data, {against_raw('world')}.\n"
        f"- With enums, optionals and variants, {against_raw('actors')}.\n"
        f"- With objects behind base pointers, encoding is {encoding:.1f} times as fast as cereal's, and decoding {decoding:.1f} times.",
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
