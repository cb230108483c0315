"""The cost of compiling 50 described structs, each saved and loaded in both forms."""

import statistics
import subprocess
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
