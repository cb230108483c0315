"""What the benchmark's rows should show."""

import re

import command_rows
import level_rows
import python_rows

PEERS = ["cereal", "Protocol Buffers", "msgpack", "Boost.Serialization"]
MIGRATIONS = ("with a migration", "without a migration")
ZSTANDARD = "raw, Zstandard 1"
ZSTANDARD_DELTA = "raw, Zstandard 3 with a prefix"
SAVES = ("rosters", "battles", "journal", "mesh")
SNAPSHOTS = ("one value", "1% of the units", "and a battle comes and goes")
# Each row's figures, by "workload/task/contender".
Rows = dict[str, dict[str, float]]
# What is compared, the measured ratio, "<=" or ">=", and the target.
Target = tuple[str, float, str, float]


def ratio(rows: Rows, task: str, first: str, second: str, field: str = "real_time") -> float:
    return rows[f"{task}/{first}"][field] / rows[f"{task}/{second}"][field]


def is_met(target: Target) -> bool:
    _, value, sense, goal = target
    return value <= goal if sense == "<=" else value >= goal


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
        found.append((f"{workload}, file size without libdeflate", sizes["Cairn, no libdeflate"] / smallest, "<=", goal))

    for workload in ("world", "actors"):
        for task, name, goal, goal_with_zlib in (("encode", "save", 30, 18), ("decode", "load", 3, 3)):
            times = {key.split("/")[2]: row["real_time"] for key, row in rows.items() if key.startswith(f"{workload}/compressed {task}/")}
            title = f"{workload}, compressed {name}: speed against cereal with zlib 6"
            found.append((title, times["cereal, zlib 6"] / times["Cairn"], ">=", goal))
            found.append((f"{title}, no libdeflate", times["cereal, zlib 6, no libdeflate"] / times["Cairn, no libdeflate"], ">=", goal_with_zlib))
            found.append((f"{title}, two threads", times["cereal, zlib 6"] / times["Cairn, 2 threads"], ">=", goal))
    return found


def save_targets(rows: Rows) -> list[Target]:
    found: list[Target] = []
    for save, size in zip(SAVES, (0.8, 0.8, 0.7, 0.95)):
        found.append((f"{save}, compressed save: time against raw with Zstandard", ratio(rows, f"{save}/compressed encode", "Cairn", ZSTANDARD), "<=", 1.25))
        found.append((f"{save}, compressed load: time against raw with Zstandard", ratio(rows, f"{save}/compressed decode", "Cairn", ZSTANDARD), "<=", 1.1))
        found.append((f"{save}, file size against raw with Zstandard", ratio(rows, f"{save}/compressed encode", "Cairn", ZSTANDARD, "bytes"), "<=", size))
    for save in ("rosters", "battles"):
        found.append((f"{save}, encode: speed against cereal", ratio(rows, f"{save}/encode", "cereal", "Cairn"), ">=", 4))
    for task, goal in (("encode", 4), ("decode", 3)):
        found.append((f"one roster, {task}: time against raw", ratio(rows, f"one roster/{task}", "Cairn", "raw"), "<=", goal))
    for form, peer, most in (("XML", "pugixml", 3), ("JSON", "simdjson", 2.5), ("binary", "simdjson", 1.5)):
        found.append((f"definitions as {form}: time against {peer}", ratio(rows, "definitions/read all", f"Cairn, {form}", peer), "<=", most))
    return found


def delta_targets(rows: Rows) -> list[Target]:
    found: list[Target] = []
    for change in SNAPSHOTS:
        task = f"snapshots, {change}/make a delta"
        found.append((f"snapshots, {change}: a delta's size against Zstandard's", ratio(rows, task, "Cairn", ZSTANDARD_DELTA, "bytes"), "<=", 1))
        found.append((f"snapshots, {change}: time to make a delta against Zstandard", ratio(rows, task, "Cairn", ZSTANDARD_DELTA), "<=", 0.5))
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
        found.append((f"{workload}, a package: speed against the sources", fastest / package["real_time"], ">=", 2))
        found.append((f"{workload}, a package: time for one file against all, in percent", 100 * one / every, "<=", 2))
    return found


def all_targets(rows: Rows) -> list[Target]:
    def memory(row: str) -> float:
        return max(rows[row]["save"], rows[row]["load"])

    def time(row: str) -> float:
        return rows[row]["real_time"]

    stream = rows["world/encode/Cairn"]["bytes"]
    allocations = sum(rows[row]["allocations"] for row in ("message/encode/Cairn", "options/read/Cairn, by name"))
    return [
        ("world, encode: time against raw", ratio(rows, "world/encode", "Cairn", "raw"), "<=", 1.5),
        ("world, validate and decode: time against raw", ratio(rows, "world/decode", "Cairn", "raw"), "<=", 1.25),
        ("actors, encode: time against raw", ratio(rows, "actors/encode", "Cairn", "raw"), "<=", 1.5),
        ("actors, validate and decode: time against raw", ratio(rows, "actors/decode", "Cairn", "raw"), "<=", 1.5),
        ("actors, stream size against raw", ratio(rows, "actors/encode", "Cairn", "raw", "bytes"), "<=", 1.15),
        ("ragged, encode: speed against cereal", ratio(rows, "ragged/encode", "cereal", "Cairn"), ">=", 4),
        ("ragged, decode: speed against cereal", ratio(rows, "ragged/decode", "cereal", "Cairn"), ">=", 2),
        *((f"cells, {t}: speed against cereal", ratio(rows, f"cells/{t}", "cereal", "Cairn"), ">=", 1) for t in ("encode", "decode")),
        ("world, validate and decode: speed against the fastest peer", min(ratio(rows, "world/decode", p, "Cairn") for p in PEERS), ">=", 2.5),
        *((f"graph, {t}: speed against Boost.Serialization", ratio(rows, f"graph/{t}", "Boost.Serialization", "Cairn"), ">=", 3) for t in ("encode", "decode")),
        *file_targets(rows),
        *save_targets(rows),
        *delta_targets(rows),
        ("world, peak memory of a save or a load, in stream sizes", memory("world/memory/Cairn") / stream, "<=", 2.5),
        ("world, peak memory of a load from XML, in stream sizes", rows["world/XML memory/Cairn"]["load"] / stream, "<=", 6),
        *((f"pools, {t}: time against world", time(f"pools/{t}/Cairn") / time(f"world/{t}/Cairn"), "<=", 1.5) for t in ("encode", "decode")),
        *((f"tiles, {t}: time against raw", ratio(rows, f"tiles/{t}", "Cairn", "raw"), "<=", 1.2) for t in ("encode", "decode")),
        ("message, encode: time against raw", ratio(rows, "message/encode", "Cairn", "raw"), "<=", 4),
        ("message, and options by name: allocations", allocations, "<=", 0),
        *((f"{w}, a load with a migration: time against one without", ratio(rows, f"{w}/old save", *MIGRATIONS), "<=", 1.5) for w in ("tiles", "world")),
        *((f"{w}, a migration: peak memory against none", ratio(rows, f"{w}/old save memory", *MIGRATIONS, "load"), "<=", 1.2) for w in ("tiles", "world")),
        *slot_targets(rows),
        *content_targets(rows),
        *package_targets(rows),
        *command_rows.targets(rows),
        *level_rows.targets(rows),
        *python_rows.targets(rows),
        worst_growth(rows),
        ("50 structs: compile time against cereal", ratio(rows, "50 structs/compile", "Cairn", "cereal"), "<=", 1),
        ("50 structs: code size against cereal", ratio(rows, "50 structs/compile", "Cairn", "cereal", "bytes"), "<=", 1),
        ("the yardstick: raw's encoding speed against cereal", ratio(rows, "world/encode", "cereal", "raw"), ">=", 10),
    ]
