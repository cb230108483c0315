import json
import os
import unittest
import zlib
from pathlib import Path

from command import ROOT, CommandTest, data

ITEMS = ROOT / "data/game/items.xml"
SCHEMAS = ROOT / "data/schemas"


def exactly(text):
    """With its order, its repeated keys, and objects apart from arrays."""
    return json.loads(text, object_pairs_hook=lambda pairs: ("object", pairs))


@unittest.skipUnless(os.environ["CAIRN_HAS_JSON"] == "1", "needs the feature json")
class Json(CommandTest):
    def test_the_ending_picks_json_and_a_note_says_what_is_lost(self):
        self.write("a.xml", data("<!-- why -->", '<u_int8 id="hp">3</u_int8>'))
        self.cairn("convert", "a.xml", "a.JSON")
        self.assertEqual(json.loads(self.read("a.JSON")), {"hp": 3})
        self.assertIn("a.JSON: without a schema", self.err)
        self.assertIn("1 comment", self.err)
        self.assertIn("ok (JSON", self.cairn("verify", "."))

    def test_a_schema_gives_the_same_bytes_back_also_from_a_project_file(self):
        self.cairn("convert", ITEMS, "before.data")
        self.cairn("convert", "before.data", "items.json", "--schema", SCHEMAS / "items.xml")
        self.assertEqual(self.err, "")
        self.write("items.schema.xml", (SCHEMAS / "items.xml").read_bytes())
        self.write(".cairn.xml", data('<list id="*.json"><string id="schema">items.schema.xml</string></list>'))
        self.cairn("convert", "items.json", "after.data")
        self.assertEqual(self.read("after.data"), self.read("before.data"))
        self.assertEqual(self.cairn("diff", "items.json", "before.data"), "")

    def test_edits_and_merges_keep_the_form_and_the_comments(self):
        for name in ("base", "ours", "theirs"):
            self.write(name, '{"a": 1, // why\n"b": 2}')
        self.cairn("set", "ours", "a", "5")
        self.cairn("set", "theirs", "b", "6")
        self.cairn("merge", "base", "ours", "theirs")
        self.assertEqual(self.read("ours"), b'{"a": 5, // why\n"b": 6}')

    def test_diffs_patches_and_values_of_json_are_json(self):
        self.write("game/a.json", '[{"name": "rat", "on": true}, {"name": "bat", "on": false}]')
        self.write("b.json", '[{"name": "bat", "on": true}, {"name": "owl", "on": 1.0}]')
        changes = self.cairn("diff", "game/a.json", "b.json", status=1)
        self.assertEqual(changes, '- [name=rat]: {"name": "rat", "on": true}\n~ [name=bat].on: false -> true\n+ [name=owl]: {"name": "owl", "on": 1.0}\n')
        self.assertEqual(self.cairn("get", "b.json", "[name=bat].on"), "true\n")
        self.assertEqual(json.loads(self.cairn("get", "b.json", "[0]")), {"name": "bat", "on": True})
        patch = self.cairn("diff", "--patch", "game/a.json", "b.json")
        wanted = {"$key": "name", "$remove": "rat", "$elements": [{"name": "bat", "on": True}], "$append": [{"name": "owl", "on": 1.0}]}
        self.assertEqual(json.loads(patch), wanted)
        self.write("mod/a.json.patch", patch)
        self.assertEqual(json.loads(self.cairn("resolve", "--addon", "mod", "--game", "game", "a.json")), json.loads(self.read("b.json")))

    def test_a_table_merge_changes_only_its_cells(self):
        text = '[\r\n\t{ "name": "rat", "speed": 1.50 }, // small\r\n\t{ "name": "bat", "speed": 2.0 }\r\n]'
        self.write("a.json", text.encode())
        self.write("a.csv", "name,speed\nrat,1.5\nbat,2.5\n")
        self.cairn("convert", "a.csv", "a.json", "--merge")
        self.assertEqual(self.read("a.json").decode(), text.replace("2.0", "2.5"))

    def test_a_terminal_gets_no_control_characters(self):
        self.write("a.json", '["\\u001b\\u009b"] // \x1b')
        self.assertNotRegex(self.on_terminal("convert", "a.json", "-", "--to", "json"), "[\x1b\x9b]")

    @unittest.skipUnless(os.environ.get("CAIRN_JSON"), "needs the files in CAIRN_JSON")
    def test_real_files_come_back_equal_and_the_largest_level_is_small(self):
        originals = Path(os.environ["CAIRN_JSON"]).resolve()
        self.cairn("convert", originals, "binary", "--others", "skip")
        self.cairn("convert", "binary", "back", "--to", "json")
        self.assertEqual(self.err.splitlines()[:-1], [])
        files = [file for file in originals.rglob("*") if file.suffix in (".json", ".ldtk")]
        for file in files:
            self.assertEqual(exactly(self.read(Path("back", file.relative_to(originals)))), exactly(file.read_bytes()), file)
        largest = max(files, key=lambda file: file.stat().st_size)
        minified = json.dumps(json.loads(largest.read_bytes()), separators=(",", ":")).encode()
        self.assertLessEqual(len(self.read(Path("binary", largest.relative_to(originals)))), 0.52 * len(zlib.compress(minified, 6)))
