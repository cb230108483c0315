"""The cost of compiling 50 described structs, each saved and loaded in both forms."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TYPES = ["int", "float", "bool", "std::string", "std::uint16_t", "double", "std::vector<int>"]
CEREAL = ["archives/portable_binary", "archives/xml", "types/string", "types/vector"]


def struct(number: int) -> tuple[str, list[str]]:
    """Eight fields. Most hold the struct before them, and every other one in a vector."""
    types = [TYPES[(number + k) % len(TYPES)] for k in range(8)]
    if number % 5 != 0:
        types[-1] = f"std::vector<S{number - 1}>" if number % 2 else f"S{number - 1}"
    names = [f"field_{k}" for k in range(8)]
    return f"struct S{number} {{ " + " ".join(f"{type} {name}{{}};" for type, name in zip(types, names)), names


def cairn_source() -> str:
    text = "#include <cairn/save.hpp>\n"
    for n in range(50):
        opening, names = struct(n)
        text += f"{opening} }};\nCAIRN_FIELDS(S{n}, {', '.join(names)});\n"
    return text + "".join(
        f"bool save(const char* file, const S{n}& s) {{ return bool(cairn::save(file, s)); }}\n"
        f"bool load(const char* file, S{n}& s) {{ return bool(cairn::load_into(file, s)); }}\n"
        for n in range(4, 50, 5)
    )


def cereal_source() -> str:
    text = "".join(f"#include <cereal/{name}.hpp>\n" for name in CEREAL)
    for n in range(50):
        opening, names = struct(n)
        text += f"{opening} template <class A> void serialize(A& a) {{ a({', '.join(f'CEREAL_NVP({name})' for name in names)}); }} }};\n"
    return text + "".join(
        f"void save_{form}(std::ostream& out, const S{n}& s) {{ cereal::{form}OutputArchive{{out}}(s); }}\n"
        f"void load_{form}(std::istream& in, S{n}& s) {{ cereal::{form}InputArchive{{in}}(s); }}\n"
        for n in range(4, 50, 5)
        for form in ("PortableBinary", "XML")
    )


def measure(source: str, runs: int = 3) -> tuple[float, int]:
    """Seconds, and bytes of code and data."""
    with tempfile.TemporaryDirectory() as folder:
        output = f"{folder}/structs.o"
        seconds = []
        for _ in range(runs):
            start = time.perf_counter()
            subprocess.run(["g++", "-std=c++20", "-O2", f"-I{ROOT}/include", "-xc++", "-c", "-", "-o", output], input=source, text=True, check=True)
            seconds.append(time.perf_counter() - start)
        sizes = subprocess.run(["size", output], capture_output=True, text=True, check=True).stdout
    return statistics.median(seconds), int(sizes.splitlines()[1].split()[3])
