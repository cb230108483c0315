"""usage: build_rows.py BUILD_FOLDER

What Cairn costs a game's build: compiling 50 described structs, each saved and loaded in both forms, and the size that
it adds to the README's program.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLAIN = ["int", "float", "bool", "std::string", "std::uint16_t", "double", "std::vector<int>"]
OPTIONAL = ["int", "float", "std::string"]
CEREAL = ["archives/portable_binary", "archives/xml", "types/optional", "types/string", "types/variant", "types/vector"]
NAMES = [f"field_{k}" for k in range(8)]


def struct(number: int) -> str:
    """Eight fields, with an optional, an enum and a variant among them.

    The structs come in families of five, which have an enum and a variant type of their own. Each but the first of a
    family holds the one before it: in a vector, as a member, in a vector again, and in an optional.
    """
    family, place = divmod(number, 5)
    types = [PLAIN[(number + k) % len(PLAIN)] for k in range(8)]
    types[4] = f"std::optional<{OPTIONAL[number % len(OPTIONAL)]}>"
    types[5] = f"E{family}"
    types[6] = f"std::variant<int, std::string, S{family * 5}>" if place != 0 else "std::variant<int, float>"
    types[7] = [types[7], "std::vector<{}>", "{}", "std::vector<{}>", "std::optional<{}>"][place].format(f"S{number - 1}")
    return f"struct S{number} {{ " + " ".join(f"{type} {name}{{}};" for type, name in zip(types, NAMES))


def enums() -> str:
    return "".join(f"enum class E{family} {{ north, east, south, west }};\n" for family in range(10))


def cairn_source() -> str:
    text = "#include <cairn/save.hpp>\n" + enums()
    text += "".join(f"CAIRN_ENUM(E{family}, north, east, south, west);\n" for family in range(10))
    text += "".join(f"{struct(n)} }};\nCAIRN_FIELDS(S{n}, {', '.join(NAMES)});\n" for n in range(50))
    return text + "".join(
        f"bool save(const char* file, const S{n}& s) {{ return bool(cairn::save(file, s)); }}\n"
        f"bool load(const char* file, S{n}& s) {{ return bool(cairn::load_into(file, s)); }}\n"
        for n in range(4, 50, 5)
    )


def cereal_source() -> str:
    members = ", ".join(f"CEREAL_NVP({name})" for name in NAMES)
    text = "".join(f"#include <cereal/{name}.hpp>\n" for name in CEREAL) + enums()
    text += "".join(f"{struct(n)} template <class A> void serialize(A& a) {{ a({members}); }} }};\n" for n in range(50))
    return text + "".join(
        f"void save_{form}(std::ostream& out, const S{n}& s) {{ cereal::{form}OutputArchive{{out}}(s); }}\n"
        f"void load_{form}(std::istream& in, S{n}& s) {{ cereal::{form}InputArchive{{in}}(s); }}\n"
        for n in range(4, 50, 5)
        for form in ("PortableBinary", "XML")
    )


def compile_row(source: str, runs: int = 3) -> dict[str, float]:
    """The bytes are those of code and data."""
    with tempfile.TemporaryDirectory() as folder:
        output = f"{folder}/structs.o"
        seconds = []
        for _ in range(runs):
            start = time.perf_counter()
            subprocess.run(["g++", "-std=c++20", "-O2", f"-I{ROOT}/include", "-xc++", "-c", "-", "-o", output], input=source, text=True, check=True)
            seconds.append(time.perf_counter() - start)
        sizes = subprocess.run(["size", output], capture_output=True, text=True, check=True).stdout
    return {"real_time": statistics.median(seconds) * 1000, "bytes": int(sizes.splitlines()[1].split()[3])}


def program_size(source: str, options: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["g++", "-std=c++20", "-O2", "-s", "-xc++", "-", "-xnone", *options, "-o", f"{folder}/game"], input=source, text=True, check=True)
        return os.path.getsize(f"{folder}/game")


def link_row(build: str, options: list[str]) -> dict[str, float]:
    """The bytes are those of the stripped program beyond an empty one's. Other libraries are shared, and don't count."""
    source = (ROOT / "README.md").read_text().split("```cpp\n")[1].split("```")[0]
    environment = {**os.environ, "PKG_CONFIG_PATH": f"{build}/meson-uninstalled"}
    flags = subprocess.run(["pkg-config", "--cflags", "--libs", "cairn"], env=environment, capture_output=True, text=True, check=True)
    start = time.perf_counter()
    size = program_size(source, [*flags.stdout.split(), *options])
    elapsed = time.perf_counter() - start
    return {"real_time": elapsed * 1000, "bytes": size - program_size("int main() {}", options)}


def run(build: str) -> dict[str, dict[str, float]]:
    return {
        "50 structs/compile/Cairn": compile_row(cairn_source()),
        "50 structs/compile/cereal": compile_row(cereal_source()),
        "first program/link/whole": link_row(build, []),
        "first program/link/unused sections dropped": link_row(build, ["-Wl,--gc-sections"]),
    }


if __name__ == "__main__":
    print(*run(sys.argv[1]).items(), sep="\n")
