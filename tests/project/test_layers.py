"""A layer includes only the layers above it, and only its own third-party headers."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# In order. For each: its public headers, and the outside headers that it may include.
LAYERS = {
    "core": (
        "attributes buffer byte_stream context endian error function_ref limits notice options record_path result text lossy_types type_key xml_notes",
        "boost/endian/.*|fast_float/.*|utf8proc.h",
    ),
    "platform": ("file_name file_system", r".*\.h"),
    "stream": (
        "access block delta layout output reader reserved_ids salvaged scalar stand_ins ticks type usage value_class view writer",
        "zlib.h|libdeflate.h|xxhash.h",
    ),
    "schema": ("rules schema", ""),
    "document": ("children command_support tree", ""),
    "diff": ("diff", ""),
    "merge": ("merge", ""),
    "patch": ("patch", ""),
    "reflect": ("catalogue document_reader encode enums field fields glm random registry schema_of variants", ""),
    "backend": ("backend csv frame json raw_stream", "zlib.h|libdeflate.h|libxml/.*|rapidjson/reader.h"),
    "io": ("check document guard io project salvage save", ""),
    "config": ("config option option_text", ""),
    "content": ("addons content folders package path project_check root", "zip.h"),
    "slots": ("background_saver slot_changes slots", ""),
    "time": ("cairn timer", ""),
    "cli": ("", "CLI/CLI.hpp"),
    "python": ("", "pybind11/.*"),
}
ORDER = list(LAYERS)
PRIVATE_HEADERS_OF_FRONTS = {"cli": "cli/|platform/console", "python": "python/"}
CLASSES = {
    "stream": "Block View Writer Output Column",
    "schema": "Schema",
    "document": "Node Document",
    "reflect": "Codec Decoder Encoder Registry ColumnWriter ColumnReader",
    "backend": "BinaryBackend JsonBackend XmlBackend",
    "config": "Config",
    "slots": "SaveSlots SlotContents BackgroundSaver",
    "time": "Timer",
}


def layer_of(path):
    if path.parts[0] == "base":
        return path.parts[1]
    if "reflect" in path.parts:
        return "reflect"
    if path.parent.name == "columns":
        return "stream"
    return next(layer for layer, (headers, _) in LAYERS.items() if path.stem in headers.split())


def fault(path, bracket, name):
    layer = layer_of(path)
    if bracket == '"':
        if path.parts[0] == "include" or not re.match(PRIVATE_HEADERS_OF_FRONTS.get(layer, ""), name):
            return "a private header"
        used = layer_of(Path("base", name))
    elif name.startswith("cairn/"):
        used = layer_of(Path("include", name))
    elif path.name == "glm.hpp" and name.startswith("glm/"):
        return None
    else:
        is_allowed = "." not in name or (path.parts[0] == "base" and re.fullmatch(LAYERS[layer][1], name))
        return None if is_allowed else "an outside header"
    return "a lower layer" if ORDER.index(used) > ORDER.index(layer) else None


def layout_faults(path, text):
    """Only the stream's `columns` folders take columns apart."""
    if path.parent.name == "columns" and layer_of(path) == "stream":
        return []
    return re.findall(r"\b(?:branch_header_bytes|branches_of|take_branch|values_of_dictionary|sum_of_counts|Lane)\b", text)


def reserved_ids(path, text):
    return [] if path.name == "reserved_ids.hpp" else re.findall(r'(?<!\\)"\$[a-z]+"', text)


def names_from_lower_layers(path, text):
    """A template can use a class that it never includes, so the names of the layers' main classes are checked too."""
    code = re.sub(r'//.*|".*?"|(?:friend )?(?:class|struct) \w+;', "", text)
    lower = ORDER[ORDER.index(layer_of(path)) + 1:]
    return [name for layer in lower for name in CLASSES.get(layer, "").split() if re.search(rf"\b{name}(?:::|[<({{]| \w)", code)]


class Layers(unittest.TestCase):
    paths = [path.relative_to(ROOT) for top in ("base", "include") for path in (ROOT / top).rglob("*.?pp")]

    def test_names(self):
        for path in self.paths:
            text = (ROOT / path).read_text(encoding="utf-8")
            for rule in (layout_faults, reserved_ids, names_from_lower_layers):
                self.assertEqual(rule(path, text), [], f"{path}: {rule.__name__}")

    def test_includes(self):
        self.assertGreater(sum(path.parts[0] == "include" for path in self.paths), 50)
        for path in self.paths:
            for bracket, name in re.findall(r'#include ([<"])(.*?)[>"]', (ROOT / path).read_text(encoding="utf-8")):
                self.assertIsNone(fault(path, bracket, name), f"{path} includes {name}")

    def test_each_rule_can_fail(self):
        self.assertEqual(fault(Path("base/stream/a.cpp"), "<", "cairn/io.hpp"), "a lower layer")
        self.assertEqual(fault(Path("include/cairn/backend.hpp"), "<", "zlib.h"), "an outside header")
        self.assertEqual(fault(Path("base/cli/a.cpp"), '"', "core/text.hpp"), "a private header")
        self.assertEqual(fault(Path("include/cairn/detail/columns/a.hpp"), "<", "cairn/detail/reflect/root.hpp"), "a lower layer")
        self.assertTrue(layout_faults(Path("base/merge/a.cpp"), "take_branch(rest)"))
        self.assertTrue(reserved_ids(Path("base/merge/a.cpp"), 'id == "$type"'))
        self.assertTrue(names_from_lower_layers(Path("include/cairn/view.hpp"), "Codec<T>::read()"))
