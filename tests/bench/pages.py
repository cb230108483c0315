"""Puts the benchmark's figures into docs/performance.md, its chart and the README."""

import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from targets import PEERS, SAVES, SNAPSHOTS, ZSTANDARD, ZSTANDARD_DELTA, Rows, Target, all_targets, is_met, ratio

ROOT = Path(__file__).resolve().parents[2]


def number_text(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table(header: Iterable[str], lines: Iterable[Iterable[str]]) -> str:
    names = list(header)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (names, ["---"] * len(names), *lines))


def target_table(targets: Iterable[Target]) -> str:
    lines = ([name, f"{value:.2f}", f"{'at most' if sense == '<=' else 'at least'} {goal}"] for name, value, sense, goal in targets)
    return table(["ratio", "measured", "target"], lines)


def machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = subprocess.run(["c++", "--version"], capture_output=True, text=True).stdout.splitlines()[0]
    return f"The figures are from {processor[1] if processor else 'an unknown processor'} with {os.cpu_count()} cores, and {compiler}."


class Figures:
    """The text for each mark in the pages."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows

    def time(self, row: str) -> str:
        return number_text(self.rows[row]["real_time"]) if row in self.rows else ""

    def size(self, row: str, unit: float, field: str = "bytes") -> str:
        return number_text(self.rows[row][field] / unit)

    def there_and_back(self, start: str, contender: str) -> str:
        return " / ".join(filter(None, (self.time(f"{start}{task}/{contender}") for task in ("encode", "decode"))))

    def saves(self) -> str:
        contenders = ("Cairn", ZSTANDARD, "raw, LZ4")

        def cell(save: str, name: str) -> str:
            return f"{self.there_and_back(f'{save}/compressed ', name)}, {self.size(f'{save}/compressed encode/{name}', 1e3)} kB"

        return table(["save / load in ms, and size", *contenders], ([save, *(cell(save, name) for name in contenders)] for save in SAVES))

    def encoding(self) -> str:
        contenders = ("Cairn", "raw", "cereal")
        workloads = ("world", "actors", "ragged", "cells", "tiles", "rosters", "battles", "one roster")
        lines = ([workload, *(self.there_and_back(f"{workload}/", name) for name in contenders)] for workload in workloads)
        as_xml = ["world, as XML", *(self.there_and_back("world/XML ", name) for name in contenders)]
        return table(["encode / decode in ms", *contenders], [*lines, as_xml])

    def deltas(self) -> str:
        def cell(change: str, name: str) -> str:
            make, apply = (f"snapshots, {change}/{task}/{name}" for task in ("make a delta", "apply it"))
            return f"{self.time(make)} / {self.time(apply)}, {self.rows[make]['bytes']:,.0f} bytes"

        contenders = ("Cairn", ZSTANDARD_DELTA)
        return table(["make / apply in ms, and size", *contenders], ([change, *(cell(change, name) for name in contenders)] for change in SNAPSHOTS))

    def definitions(self) -> str:
        def line(form: str, peer: str) -> list[str]:
            zipped, package = (f"definitions as {form}/start and read all/{name}" for name in ("zipped sources", "package"))
            by_hand = f"{self.time(f'definitions/read all/{peer}')} with {peer}" if peer else ""
            archives = (f"{self.time(row)}, {self.size(row, 1e6)} MB" for row in (zipped, package))
            return [form, by_hand, self.time(f"definitions/read all/Cairn, {form}"), *archives]

        forms = (("XML", "pugixml"), ("JSON", "simdjson"), ("binary", ""))
        return table(["ms", "by hand", "Cairn, a folder", "a zip", "a package"], (line(*form) for form in forms))

    def mods(self) -> str:
        contenders = ("Cairn", "PhysicsFS")
        lines = ([place, *(self.time(f"mods {place}/start and read all/{name}") for name in contenders)] for place in ("in folders", "in zips"))
        poll = self.rows["mods in folders/poll 1000 watches/Cairn"]
        watching = f"With 1,000 watched files, a poll takes {poll['real_time']:.2f} ms on average, and a change shows after {poll['delay']:.0f} polls."
        return f"{table(['start and read all, in ms', *contenders], lines)}\n\n{watching}"

    def slots(self) -> str:
        tasks = {
            "a full save": "chunks/save/Cairn, full",
            "the same as plain files, with one sync": "chunks/save/plain files, one sync",
            "the first autosave after it": "chunks/save/Cairn, first autosave after a full save",
            "a later autosave": "chunks/save/Cairn, autosave",
            "the same, on the game's thread": "chunks/stall of an autosave/Cairn",
            "Continue, and loading nine chunks": "chunks/continue, and load nine/Cairn",
        }
        lines = ([task, self.time(row), self.size(row, 1e6, "written") if "written" in self.rows[row] else ""] for task, row in tasks.items())
        return table(["", "ms", "MB written"], lines)

    def command(self) -> str:
        tasks = ("verify", "get", "convert", "set", "diff", "merge")
        rows = [f"world, 50 MB/command/{task}" for task in tasks]
        lines = [["ms", *map(self.time, rows)], ["MB at the peak", *(self.size(row, 1e6, "peak") for row in rows)]]
        return table(["", *(f"`{task}`" for task in tasks)], lines)

    def build(self) -> str:
        rows = [f"50 structs/compile/{name}" for name in ("Cairn", "cereal")]
        lines = [["seconds to compile", *(self.size(row, 1e3, "real_time") for row in rows)], ["kB of code", *(self.size(row, 1e3) for row in rows)]]
        whole, trimmed = (self.size(f"first program/link/{name}", 1e6) for name in ("whole", "unused sections dropped"))
        program = f"Cairn adds {whole} MB to the README's program, or {trimmed} MB where the linker drops unused sections."
        return f"{table(['50 structs', 'Cairn', 'cereal'], lines)}\n\n{program}"

    def missed(self) -> str:
        targets = all_targets(self.rows)
        missed = [target for target in targets if not is_met(target)]
        return f"Of {len(targets)} targets, {len(missed)} are missed.\n\n{target_table(missed)}"

    def headlines(self) -> str:
        def span(task: str, field: str = "real_time") -> list[float]:
            ratios = [ratio(self.rows, f"{save}/compressed {task}", "Cairn", ZSTANDARD, field) for save in SAVES]
            return [min(ratios), max(ratios)]

        def against_cereal(task: str, field: str = "real_time") -> float:
            return ratio(self.rows, f"world/compressed {task}", "cereal, zlib 6", "Cairn", field)

        saving, loading, size = span("encode"), span("decode"), span("encode", "bytes")
        message = ratio(self.rows, "one roster/encode", "Cairn", "raw")
        parsing = [ratio(self.rows, "definitions/read all", f"Cairn, {form}", peer) for form, peer in (("XML", "pugixml"), ("JSON", "simdjson"))]
        large_xml = ratio(self.rows, "world/XML decode", "Cairn", "cereal")
        lz4 = max(ratio(self.rows, f"{save}/compressed encode", "Cairn", "raw, LZ4") for save in SAVES)
        return (
            f"- **Beside cereal with zlib**, on 100,000 entities, a save is {against_cereal('encode'):.0f} times as fast and a load "
            f"{against_cereal('decode'):.0f} times. The file is {1 - 1 / against_cereal('encode', 'bytes'):.0%} smaller.\n"
            f"- **Beside an untagged serializer with Zstandard 1**, on four kinds of save, saving takes {saving[0]:.1f} to {saving[1]:.1f} times as long,\n"
            f"  and loading {loading[0]:.1f} to {loading[1]:.1f} times. The files are {1 - size[1]:.0%} to {1 - size[0]:.0%} smaller.\n"
            f"- **Where Cairn loses:** a save takes up to {lz4:.1f} times as long as that serializer's with LZ4, and encoding one small struct\n"
            f"  {message:.1f} times as long. Loose XML and JSON files load in {parsing[0]:.1f} and {parsing[1]:.1f} times the time of hand-written code with\n"
            f"  pugixml and simdjson, and a large XML file in {large_xml:.1f} times cereal's."
        )


def chart(rows: Rows) -> str:
    panels = [
        ("encode, ms", "encode", "real_time", 1),
        ("decode, ms", "decode", "real_time", 1),
        ("compressed save, ms", "compressed encode", "real_time", 1),
        ("file size, MB", "compressed encode", "bytes", 1e6),
    ]
    parts = ['<svg xmlns="http://www.w3.org/2000/svg" width="760" height="320" font-family="sans-serif" font-size="12">']
    parts.append('<rect width="760" height="320" fill="white"/>')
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


def fill_marks(page: Path, texts: dict[str, str]) -> None:
    marks = re.compile(r"(<!-- measured: (\w+) -->\n).*?(<!-- end -->)", re.S)
    page.write_text(marks.sub(lambda found: f"{found[1]}{texts[found[2]]}\n{found[3]}", page.read_text()))


def write(rows: Rows) -> None:
    figures = Figures(rows)
    parts = (figures.saves, figures.encoding, figures.deltas, figures.definitions, figures.mods, figures.slots, figures.command, figures.build, figures.missed)
    fill_marks(ROOT / "docs/performance.md", {"machine": machine(), **{part.__name__: part() for part in parts}})
    fill_marks(ROOT / "README.md", {"headlines": figures.headlines()})
    (ROOT / "docs/performance.svg").write_text(chart(rows))
