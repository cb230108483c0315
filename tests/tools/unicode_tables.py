"""usage: unicode_tables.py > base/core/unicode_tables.hpp

Writes the tables for canonical decomposition, from the Unicode Character Database that comes with Python.
"""

import itertools
import sys
import textwrap
import unicodedata

HEAD = """#pragma once

#include <array>
#include <cstdint>

// Made by tests/tools/unicode_tables.py from the Unicode Character Database {version}, by Unicode, Inc.
namespace cairn::core {{

/// `second` is 0 where there is only one part. `first` may decompose again.
struct Decomposition {{
    char32_t whole;
    char32_t first;
    char32_t second;
}};

struct CombiningRange {{
    char32_t first;
    char32_t last;
    std::uint8_t combining_class;
}};

// clang-format off"""


def decompositions() -> list[tuple[int, ...]]:
    rows: list[tuple[int, ...]] = []
    for code in range(sys.maxunicode + 1):
        parts = unicodedata.decomposition(chr(code)).split()
        if parts and not parts[0].startswith("<"):
            rows.append((code, *(int(part, 16) for part in [*parts, "0"][:2])))
    return rows


def combining_ranges() -> list[tuple[int, ...]]:
    rows: list[tuple[int, ...]] = []
    for combining_class, run in itertools.groupby(range(sys.maxunicode + 1), lambda code: unicodedata.combining(chr(code))):
        if combining_class != 0:
            codes = list(run)
            rows.append((codes[0], codes[-1], combining_class))
    return rows


def print_table(row_type: str, name: str, rows: list[tuple[int, ...]]) -> None:
    cells = " ".join("{" + ",".join(f"0x{number:X}" for number in row) + "}," for row in rows)
    print(f"inline constexpr std::array<{row_type}, {len(rows)}> {name}{{{{")
    print(textwrap.fill(cells, 120, initial_indent="    ", subsequent_indent="    "))
    print("}};")


if __name__ == "__main__":
    print(HEAD.format(version=unicodedata.unidata_version))
    print_table("Decomposition", "decompositions", decompositions())
    print_table("CombiningRange", "combining_ranges", combining_ranges())
    print("// clang-format on\n\n} // namespace cairn::core")
