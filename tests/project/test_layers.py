"""A layer includes only the layers above it, and only its own third-party headers."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# In order. For each: its public headers, and the outside headers that it may include.
LAYERS = {
    "core": (
        "attributes buffer byte_stream context endian error function_ref limits notice options record_path result text type_key warnings xml_notes",
        "boost/endian/.*|fast_float/.*",
    ),
    "platform": ("file_name file_system", r".*\.h"),
    "stream": ("access block column_cursor layout output reader reserved_ids scalar type usage view writer", "zlib.h|libdeflate.h"),
    "edit": ("merge tree", ""),
    "reflect": ("encode enums fields registry", ""),
    "backend": ("backend frame json raw_stream", "zlib.h|libdeflate.h|libxml/.*"),
    "io": ("document io save", ""),
    "config": ("config option option_text", ""),
    "game": ("background_saver cairn folders path slots timer", ""),
    "cli": ("", "CLI/CLI.hpp"),
}
ORDER = list(LAYERS)


def layer_of(path):
    if path.parent.name == "columns":
        return "stream"
    if path.parts[0] == "base":
        return path.parts[1]
    if path.parent.name == "reflect":
        return "reflect"
    return next(layer for layer, (headers, _) in LAYERS.items() if path.stem in headers.split())


def fault(path, bracket, name):
    layer = layer_of(path)
    if bracket == '"':
        if path.parts[0] == "include" or (layer == "cli" and not re.match("cli/|platform/console", name)):
            return "a private header"
        used = layer_of(Path("base", name))
    elif name.startswith("cairn/"):
        used = layer_of(Path("include", name))
    else:
        is_allowed = "." not in name or (path.parts[0] == "base" and re.fullmatch(LAYERS[layer][1], name))
        return None if is_allowed else "an outside header"
    return "a lower layer" if ORDER.index(used) > ORDER.index(layer) else None


class Layers(unittest.TestCase):
    def test_includes(self):
        paths = [path.relative_to(ROOT) for top in ("base", "include") for path in (ROOT / top).rglob("*.?pp")]
        self.assertGreater(len(paths), 50)
        for path in paths:
            for bracket, name in re.findall(r'#include ([<"])(.*?)[>"]', (ROOT / path).read_text(encoding="utf-8")):
                self.assertIsNone(fault(path, bracket, name), f"{path} includes {name}")

    def test_each_rule_can_fail(self):
        self.assertEqual(fault(Path("base/stream/a.cpp"), "<", "cairn/io.hpp"), "a lower layer")
        self.assertEqual(fault(Path("include/cairn/backend.hpp"), "<", "zlib.h"), "an outside header")
        self.assertEqual(fault(Path("base/cli/a.cpp"), '"', "core/text.hpp"), "a private header")
