"""usage: level_rows.py BUILD_FOLDER

Converts the LDtk projects in the folder `ldtk` below CAIRN_JSON, and prints their sizes beside compressed JSON's.
"""

import json
import os
import subprocess
import sys
import time
import zlib
from pathlib import Path


def run(build: str) -> dict[str, dict[str, float]]:
    """Nothing where the folder isn't named."""
    rows = {}
    for file in sorted(Path(os.environ["CAIRN_JSON"]).glob("ldtk/*.ldtk")) if os.environ.get("CAIRN_JSON") else []:
        start = time.perf_counter()
        binary = subprocess.run([f"{build}/base/cli/cairn", "convert", file, "-"], check=True, capture_output=True).stdout
        middle = time.perf_counter()
        original = json.loads(file.read_bytes())
        peer = zlib.compress(json.dumps(original, separators=(",", ":"), ensure_ascii=False).encode(), 6)
        end = time.perf_counter()
        back = subprocess.run([f"{build}/base/cli/cairn", "convert", "-", "-", "--to", "json"], input=binary, check=True, capture_output=True)
        if json.loads(back.stdout) != original:
            raise ValueError(f"{file} didn't come back equal")
        task = f"levels/convert {file.stat().st_size // 1000} kB of JSON"
        rows[f"{task}/Cairn"] = {"real_time": (middle - start) * 1000, "bytes": len(binary)}
        rows[f"{task}/minified by Python, zlib 6"] = {"real_time": (end - middle) * 1000, "bytes": len(peer)}
    return rows


def targets(rows: dict[str, dict[str, float]]) -> list[tuple[str, float, str, float]]:
    peers = [name for name in rows if name.startswith("levels/") and name.endswith("zlib 6")]
    if not peers:
        return []
    largest = max(peers, key=lambda name: rows[name]["bytes"])
    ratio = rows[largest.rsplit("/", 1)[0] + "/Cairn"]["bytes"] / rows[largest]["bytes"]
    return [("the largest of levels: file size against minified JSON with zlib 6", ratio, "<=", 0.52)]


if __name__ == "__main__":
    measured = run(sys.argv[1])
    print(measured, *targets(measured), sep="\n")
