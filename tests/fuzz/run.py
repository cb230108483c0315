"""usage: run.py BUILD_FOLDER SECONDS|--brief

Gives each target that much processor time, however busy the machine is, and runs as many at once as CAIRN_FUZZ_JOBS or
the cores allow. What a run learns is kept in the build folder for the next. Once a finding is fixed, copy its input to
tests/fuzz/inputs/.

With --brief, each target starts afresh from a fixed seed, and tries a fixed number of inputs.
"""

import gzip
import io
import os
import re
import shutil
import signal
import struct
import subprocess
import sys
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BRIEF_RUNS = 10000
# Each input of these targets is read several times over.
FEWER_BRIEF_RUNS = {
    "salvage": 2000, "schemas": 4000, "merge": 8000, "patches": 1500, "archive": 8000, "slots": 1000,
    "json": 5000, "csv": 3000, "layout": 3000, "graphs": 5000, "manifest": 3000, "package": 1500, "packed": 6000, "deltas": 4000,
}
MANIFEST = b"""{"id": "a", "version": "v1.2-rc.1+7", "title": "A", "needs": ["b >=1, <2"], "after": ["c"], "before": ["b =1.5"],
"conflicts": ["b >2"], "code_page": "cp866", "extra": {"n": 1}}"""


def files(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def record(id: bytes, type: int, value: bytes) -> bytes:
    return id + struct.pack("<BBI", 0, type, len(value)) + value


def archive(method: int, *names: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as out:
        for name in names:
            info = zipfile.ZipInfo(name)
            info.compress_type = method
            with out.open(info, "w", force_zip64="64" in name) as entry:
                entry.write(b'{"id": "a", "code_page": "cp866"}' if "cairn-addon" in name else name.encode() * 5)
    return packed.getvalue()


def patches() -> list[bytes]:
    def group(id: bytes, *records: bytes) -> bytes:
        return record(id, 12, b"L" + b"".join(records))

    def text(id: bytes, value: bytes) -> bytes:
        return record(id, 8, value + b"\0")

    def element(key: bytes, *records: bytes) -> bytes:
        return group(b"", text(b"id", key), *records)

    def items(*records: bytes) -> bytes:
        return group(b"", group(b"k", *records))

    flags = [record(id, 0, b"\1") for id in (b"$remove", b"$replace", b"$append")]
    cells = record(b"$cells", 18, struct.pack("<IB", 1, 12) + record(b"x", 2, b"\0") + record(b"y", 2, b"\0") + record(b"value", 2, b"\7"))
    file = items(element(b"1", record(b"w", 2, b"\2"), text(b"n", b"x"), group(b"t", text(b"", b"y"))), element(b"2", text(b"$base", b"1")), element(b"3"))
    changes = [
        file,
        items(*(element(key, flag) for key, flag in zip((b"3", b"1", b"4"), flags))),
        items(text(b"$key", b"id"), text(b"$remove", b"3"), group(b"$append", text(b"$before", b"2"), element(b"5"))),
        items(element(b"2", group(b"t", group(b"$append", text(b"", b"z")))), element(b"3", text(b"$base", b"b:k.2"))),
        items(element(b"1", record(b"$if_exists", 0, b"\1"), group(b"w", record(b"$multiply", 2, b"\3"), record(b"$add", 3, b"\xff")))),
        items(element(b"1", text(b"$if_addon", b"low"), group(b"n", text(b"$set", b"y")), group(b"t", record(b"$width", 2, b"\1"), cells))),
        items(element(b"1", group(b"$replace", text(b"$version", b"1"), text(b"$type", b"T")))),
    ]
    return [b"L" + file + low + high for low in changes for high in changes]


def deltas(streams: list[bytes]) -> list[bytes]:
    def numbers(values: bytes) -> bytes:
        return record(b"", 12, b"L" + record(b"n", 18, struct.pack("<IB", len(values), 2) + values))

    squares = bytes(n * n % 251 for n in range(200))
    states = b"L" + numbers(squares) + numbers(squares[90:] + squares[:70])
    script = b"\x13\x04\x13\x03\x17\x01\x31\x04\x1b\x07\x05\x06"
    deflated = zlib.compress(b"\x04" * 60)[2:-4]
    bodies = [b"\5" + bytes([len(script), 0]) + script + b"\4\0abcd", b"\x3c\x3c" + bytes([len(deflated)]) + deflated + b"\0\0"]
    return [states + b"BODY" + body for body in bodies] + [b"L" + record(b"", 12, stream) * 2 for stream in streams if len(stream) < 4000]


def seeds() -> dict[str, list[bytes]]:
    compressed = files("tests/released/1.0.0/*.data")
    frames = files("tests/vectors/*/*.frame") + [gzip.decompress(file) for file in compressed]
    streams = [frame.removeprefix(b"CAIRN\2")[5:-4] for frame in frames] + files("tests/fuzz/inputs/*.stream")
    numbers = b"L" + b"".join(record(b"", 2, bytes([n])) for n in (1, 2, 3, 2))
    keyed = b"L" + record(b"k", 12, b"L" + b"".join(record(b"", 12, b"L" + record(b"id", 2, bytes([n]))) for n in range(4)))
    pointer = record(b"", 12, b"L" + record(b"$ref", 6, bytes(4)))
    shared = b"L" + pointer + record(b"$shared", 18, struct.pack("<IB", 1, 12) + record(b"hp", 2, b"\1"))
    grid = b"L" + record(b"w", 2, b"\2") + record(b"t", 18, struct.pack("<IB", 4, 2) + bytes([0, 1, 0, 0]))
    settings = b'<string id="key">a[].b=c.d</string><string id="grid">t=w</string><string id="schema">s</string>'
    names = b'<string id="defines">$file=a</string><string id="refers_to">w=a</string><string id="package">skip</string>'
    parts = files("tests/fuzz/inputs/*.parts")
    return {
        "manifest": files("data/addons/*/cairn-addon.xml") + [MANIFEST],
        "packed": parts + [bytes(range(200))],
        "salvage": parts + compressed + files("tests/vectors/*/*.xml"),
        "slots": files("tests/fuzz/inputs/*.slots") + [b"e\x89CairnSlot\r\n\x1a\n\1\7\0\0\0<Data/>", b"s3-3", b"b.cairn-work5-a_slots_2-2.tmp"],
        "schemas": files("tests/fuzz/inputs/*.schemas", "data/schemas/*.xml"),
        "deltas": deltas(streams),
        "stream": streams,
        "frames": frames + compressed + files("tests/fuzz/inputs/*.frames") + [gzip.compress(frame) for frame in frames],
        "xml": files("tests/vectors/*/*.xml", "tests/released/*/*.xml", "data/game/**/*.xml"),
        "structs": streams,
        "graphs": files("tests/fuzz/inputs/*.graph"),
        "config": files("data/defaults.xml", "tests/released/*/settings.xml") + [b'A.B = "c" # d'],
        "paths": [b'a[0].b#1."c\\x41"', b"a[0][2]", b"a[*][.>=1]", b'b[name="x", n!=2.5].n'],
        "project": [b'<Data><list id="**/m*.x?l">' + rules + b"</list></Data>" for rules in (settings, names)],
        "archive": [archive(zipfile.ZIP_STORED, "m/defs/a", "m/é", "m/b/"), archive(zipfile.ZIP_DEFLATED, "defs\\a", "64", "__MACOSX/._a"),
                    archive(zipfile.ZIP_STORED, "m/cairn-addon.json", "m/é", "m/defs/a.patch")],
        "package": files("tests/fuzz/inputs/*.package", "tests/fuzz/inputs/*.json", "data/game/*.xml"),
        "patches": patches(),
        "json": files("tests/fuzz/inputs/*.json", "examples/*.ldtk") + [stream for stream in streams if len(stream) < 1300],
        "csv": files("tests/fuzz/inputs/*.csv"),
        "layout": files("tests/fuzz/inputs/*.layout", "tests/fuzz/inputs/*.json", "tests/vectors/*/*.xml"),
        "merge": [b"L" + record(b"", 12, stream) * 3 for stream in [numbers, keyed, shared, grid, *streams] if len(stream) < 1300],
    }


def is_clean(build: Path, target: str, inputs: list[bytes], seconds: str) -> bool:
    is_brief = seconds == "--brief"
    corpus = build / ("brief" if is_brief else "corpus") / target
    if is_brief:
        shutil.rmtree(corpus, ignore_errors=True)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(inputs):
        (corpus / f"seed-{number}").write_bytes(data)
    command = [str(build / "tests/fuzz/fuzzer"), str(corpus), "-max_len=8192", "-timeout=60", f"-artifact_prefix={build}/{target}-"]
    command.append("-close_fd_mask=2")  # Notices would drown the log. Findings still reach it.
    if is_brief:
        command += ["-seed=1", f"-runs={FEWER_BRIEF_RUNS.get(target, BRIEF_RUNS)}", "-reload=0"]
        clean_status = 0
    else:
        # libFuzzer's own limit goes by the clock.
        command = ["prlimit", f"--cpu={seconds}:", "--core=0", *command]
        clean_status = -signal.SIGXCPU
    log = corpus.with_suffix(".log")
    with log.open("w") as output:
        environment = {**os.environ, "CAIRN_FUZZ_TARGET": target}
        status = subprocess.run(command, env=environment, stdout=output, stderr=output).returncode
    report = log.read_text(errors="replace")
    # The time can run out while a finding is being reported.
    is_without_finding = status == clean_status and not re.search("ERROR: |runtime error: ", report)
    progress = re.findall(r"^#\d+.* cov: \d+", report, re.MULTILINE)
    has_passed = is_without_finding and bool(progress)
    print(f"{target}: {progress[-1] if has_passed else f'FAILED, see {log}'}", flush=True)
    return has_passed


def main(build: str, seconds: str) -> int:
    with ThreadPoolExecutor(int(os.environ.get("CAIRN_FUZZ_JOBS", 0)) or os.cpu_count()) as pool:
        results = list(pool.map(lambda seeded: is_clean(Path(build), seeded[0], seeded[1], seconds), seeds().items()))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
