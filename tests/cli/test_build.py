import io
import json
import os
import unittest
import zipfile
from unittest import mock

from command import IS_WINDOWS, CommandTest, data
from test_mods import needs_zip, zipped

ITEM = {
    "cairn_schema": 1,
    "root": "Item",
    "types": {
        "Item": {
            "kind": "struct",
            "fields": {
                "id": {"type": "string", "required": True, "defines": "items"},
                "price": {"type": "u_int16", "minimum": 1},
                "slot": "Slot",
                "parts": {"type": "sequence(either(string, Part))", "refers_to": "items"},
                "cost": {"type": "map(string, u_int8)", "keys_refer_to": "items"},
                "icon": {"type": "optional(string)", "refers_to": "icons"},
            },
        },
        "Part": {"kind": "struct", "fields": {"item": {"type": "string", "refers_to": "items"}, "note": "string"}},
        "Slot": {"kind": "enum", "enumerators": ["hand", "head"]},
    },
}


def pattern(name, **settings):
    return f'<list id="{name}">' + "".join(f'<string id="{key}">{value}</string>' for key, value in settings.items()) + "</list>"


@unittest.skipIf(os.environ.get("CAIRN_HAS_JSON") == "0", "built without the feature json")
class InAProject(CommandTest):
    def setUp(self):
        super().setUp()
        self.put("item.schema.json", ITEM)
        self.project()
        self.put("data/items/axe.json", {"id": "axe", "price": 3, "slot": "hand", "icon": "blade"})
        self.put("data/items/mace.json", {"$base": "items/axe.json:", "id": "mace", "parts": ["axe", {"item": "axe", "note": "old"}]})
        self.put("data/monsters.json", {"orc": {"drops": ["axe", ""]}, "rat": {"drops": [], "flees_from": "orc"}})
        self.write("data/gfx/blade.png", b"\x89PNG")

    def put(self, name, value):
        self.write(name, json.dumps(value, indent=1))

    def project(self, *more):
        patterns = [
            pattern("data/items/*.json", schema="item.schema.json"),
            pattern("data/monsters.json", defines="$key=monsters", refers_to="[].drops=items"),
            pattern("data/monsters.json", refers_to="[].flees_from=monsters"),
            pattern("*.png", defines="$file=icons"),
        ]
        self.write(".cairn.xml", data('<string id="game">data</string>', *patterns, *more))

    def lines(self, text):
        return [line.removeprefix("cairn: ") for line in text.replace("\\", "/").splitlines() if not line.startswith("cairn: note")]

    def mistakes(self, *words):
        return self.lines(self.cairn("check", *words, status=1))


class Names(InAProject):
    def test_each_way_to_refer_is_checked_in_the_whole_project(self):
        self.assertEqual(self.cairn("check", "data", "data/items/mace.json"), "")
        self.put("data/items/club.json", {"id": "club", "parts": ["axr", {"item": "mase"}], "cost": {"clubb": 1}, "icon": "bladd"})
        self.assertEqual(self.mistakes("data/items/club.json"), [
            'data/items/club.json:4: parts[0]: items has no "axr"; did you mean "axe"?',
            'data/items/club.json:6: parts[1].item: items has no "mase"; did you mean "mace"?',
            'data/items/club.json:10: cost.clubb: items has no "clubb"; did you mean "club"?',
            'data/items/club.json:12: icon: icons has no "bladd"; did you mean "blade"?',
        ])
        self.put("data/monsters.json", {"orc": {"drops": ["Axe"], "flees_from": "elf"}})
        self.assertEqual(self.mistakes("data/monsters.json"), [
            'data/monsters.json:4: orc.drops[0]: items has no "Axe"; did you mean "axe"?',
            'data/monsters.json:6: orc.flees_from: monsters has no "elf"',
        ])

    def test_a_key_is_unique_across_files_whichever_is_checked(self):
        self.put("data/items/copy.json", {"id": "axe"})
        self.assertEqual(self.mistakes("data"), ['data/items/copy.json:2: id: items already has "axe", from data/items/axe.json'])
        self.assertRegex(self.mistakes("data/items/axe.json")[0], r'^data/items/axe.json:2: id: items already has "axe", from .*copy.json$')
        self.put("data/items/copy.json", {"$base": "items/axe.json:"})
        self.assertRegex(self.mistakes("data")[0], "^data/items/copy.json: id: .* inherits")

    def test_a_broken_file_is_one_mistake_and_not_one_for_each_reference(self):
        self.write("data/items/axe.json", '{"id": "axe"')
        for place in ("data", "data/monsters.json"):
            (mistake,) = self.mistakes(place)
            self.assertIn("data/items/axe.json:1:", mistake)

    def test_a_misspelt_declaration_is_a_mistake(self):
        self.project(pattern("data/monsters.json", refers_to="[].drop=items"), pattern("data/items/*", refers_to="id=itmes"))
        first, second = self.mistakes("data")
        self.assertRegex(first, 'axe.json:2: id: .*"itmes", which no file defines; did you mean "items"')
        self.assertRegex(second, r'\.cairn\.xml:8: .*"\[\]\.drop=items" matches no name')

    def test_a_path_may_name_a_position_and_must_reach_a_name(self):
        self.put("data/recipes.json", [{"needs": [["axe", 1], ["axr", 2]], "makes": [{"item": "mace"}]}])
        self.project(pattern("data/recipes.json", refers_to="[].needs[][0]=items"), pattern("data/recipes.json", refers_to="[].makes=items"))
        first, second = self.mistakes("data")
        self.assertIn('[0].needs[1][0]: items has no "axr"', first)
        self.assertIn('"[].makes=items" matches no name', second)

    def test_one_schema_checks_the_names_of_its_own_files(self):
        self.put("data/items/club.json", {"id": "club", "parts": ["axr"]})
        self.assertEqual(len(self.mistakes("--schema", "item.schema.json", "data/items")), 1)
        self.assertIn('"icons", which no file defines', self.err)

    def test_mods_are_blamed_for_what_they_break_and_not_for_the_game(self):
        self.put("data/items/old.json", {"id": "old", "price": 0, "parts": ["gone"]})
        self.put("mods/a/items/axe.json.patch", {"id": "hatchet"})
        self.put("mods/b/items/bow.json", {"id": "mace", "parts": ["old", "string"]})
        self.cairn("mods", "--game", "data", "mods", status=1)
        found = self.lines(self.err)
        self.assertIn('mods/b/items/bow.json:2: id: items already has "mace", from data/items/mace.json', found)
        self.assertIn('mods/b/items/bow.json:5: parts[1]: items has no "string"', found)
        self.assertIn('data/monsters.json:4: orc.drops[0]: items has no "axe" (with the add-on mods/a)', found)
        self.assertNotIn("old.json", self.err)


@needs_zip
class Building(InAProject):
    def build(self, *words, status=0):
        self.cairn("build", *(words or ("data", "data.zip")), status=status)
        return self.lines(self.err)

    def entries(self, name="data.zip"):
        with zipfile.ZipFile(io.BytesIO(self.read(name))) as archive:
            return {entry.filename: archive.read(entry) for entry in archive.infolist()}

    def test_every_mistake_is_listed_and_nothing_is_written(self):
        self.build()
        before = self.read("data.zip")
        self.put("data/items/club.json", {"id": "club", "price": 0, "slot": "hnad", "parts": ["axr"]})
        self.put("data/lone.json", [{"$base": "gone"}, {"$base": ".hidden/a.json:"}])
        self.put("data/.hidden/a.json", {})
        self.write("data/maps/inn.xml", data('<u_int8 id="a">256</u_int8>', '<bool id="b">2</bool>'))
        self.write("data/empty.json", "")
        places = [line.split(": ")[0] for line in self.build(status=1)]
        self.assertEqual(places, [
            "data/empty.json", *(f"data/items/club.json:{line}" for line in (3, 4, 6)), "data/lone.json:3", "data/lone.json:6",
            "data/maps/inn.xml:3", "data/maps/inn.xml:4", "8 mistakes, so nothing was written",
        ])
        self.assertEqual(self.read("data.zip"), before)

    def test_other_files_stay_as_they_are_and_the_bytes_never_differ(self):
        others = {"a.tmx.xml": b"<map/>", "b.data": b"\x07 other", "c.csv": b'a,"b\n', "é/d.txt": b"[1] " * 99, "e.json": b"{a: 1}", "nothing": b""}
        for name, content in {**others, "art.psd": b"8BPS", "Thumbs.db": b"", ".git/HEAD": b"", "drafts/a.json": b"{"}.items():
            self.write("data/" + name, content)
        (self.folder / "data/saves").mkdir()
        self.project(pattern("e.json", package="copy"), pattern("*.psd", package="skip"), pattern("data/drafts", package="skip"))
        self.build()
        shipped = {name: content for name, content in self.entries().items() if not name.startswith(("cairn-package/", "."))}
        self.assertEqual(shipped, {**others, "gfx/blade.png": b"\x89PNG", "saves/": b""})

        first = self.read("data.zip")
        os.utime(self.folder / "data/c.csv", (0, 0))
        self.write("data/items/axe.json", self.read("data/items/axe.json").replace(b"\n", b"\r\n"))
        for _ in range(2):
            with mock.patch.dict(os.environ, TZ="Asia/Tokyo"):
                self.cairn("build", "./data/", "data/inside.zip")
        self.assertEqual(self.read("data/inside.zip"), first)

    def test_the_command_takes_a_package_as_it_takes_the_sources(self):
        self.build()
        self.put("mods/a/items/axe.json.patch", {"price": {"$multiply": 2}})
        wanted = self.cairn("resolve", "--game", "data", "--addon", "mods/a", "items/mace.json")
        self.assertEqual(json.loads(wanted)["price"], 6)
        for name in (".cairn.xml", "item.schema.json"):
            (self.folder / name).unlink()
        self.build("mods/a", "a.zip", "--game", "data.zip")
        self.assertEqual(self.cairn("resolve", "--game", "data.zip", "--addon", "a.zip", "items/mace.json"), wanted)
        self.assertEqual(self.cairn("which", "--game", "data.zip", "Items/AXE.json").strip(), "data.zip/items/axe.json")
        self.cairn("check", "data.zip")
        self.assertIn("give --game", self.build("mods/a", "a.zip", status=1)[0])
        self.put("mods/a/items/bow.json", {"id": "bow", "parts": ["mase"]})
        self.cairn("mods", "--game", "data.zip", "mods", status=1)
        self.assertIn('bow.json:4: parts[0]: items has no "mase"; did you mean "mace"?', self.err)

    def test_a_package_that_was_taken_apart_is_read_rightly_or_refused(self):
        self.build()
        entries = self.entries()

        def resolve(files, status):
            self.write("changed.zip", zipped(files))
            return self.cairn("resolve", "--game", "changed.zip", "items/axe.json", status=status)

        self.assertIn("blade", resolve({**entries, "cairn-package/": b""}, 0))
        self.assertIn("mended", resolve({**entries, "items/axe.json": '{"id": "mended"}'}, 0))
        resolve({name: content for name, content in entries.items() if name != "cairn-package/0"}, 1)
        self.assertIn("is missing, so the package is damaged", self.err)
        (self.folder / "data/items/mace.json").rename(self.folder / "data/items/flail.json")
        self.build()
        resolve({**entries, "cairn-package/0": self.entries()["cairn-package/0"]}, 1)
        self.assertIn("belongs to another index", self.err)

        self.write("wrapped.zip", zipped({"wrapped/" + name: content for name, content in entries.items()}))
        self.assertIn("wrapped.zip", self.cairn("which", "--game", "data", "--addon", "wrapped.zip", "items/axe.json"))
        zipfile.ZipFile(io.BytesIO(self.read("data.zip"))).extractall(self.folder / "unpacked")
        self.cairn("which", "--game", "data", "--addon", "unpacked", "items/axe.json", status=1)
        self.assertIn("is a package that was unpacked", self.err)

    def test_another_file_is_replaced_only_by_force(self):
        for content in (zipped({"art.png": "a"}), b"notes"):
            self.write("data.zip", content)
            self.assertIn("give --force", self.build(status=1)[0])
            self.assertEqual(self.read("data.zip"), content)
        self.build("data", "data.zip", "--force")
        self.build("absent", "absent.zip", status=1)
        self.build("data", "dlc.zip", "--game", "absent", status=1)

    @unittest.skipIf(IS_WINDOWS, "needs names and links that Windows lacks")
    def test_what_would_be_left_out_unseen_is_a_mistake(self):
        self.write("data/a:b.json", "{}")
        (self.folder / "data/broken.png").symlink_to("gone")
        (self.folder / "data/items/loop").symlink_to("..")
        mistakes = ["data/a:b.json", "data/broken.png"]
        ignores_case = (self.folder / "data/Monsters.json").exists()
        if not ignores_case:
            self.write("data/Monsters.json", "{}")
            mistakes.append("data/monsters.json")
        self.assertEqual([line.split(": ")[0] for line in self.build(status=1)[:-1]], mistakes)

    def test_a_misspelt_pattern_is_a_mistake_where_a_file_goes_unchecked(self):
        self.put("data/quests/first.quest", {"reward": "axr"})
        for name in ("saves/*.quest", "*.sav", "data/other/*.json"):
            self.project(pattern(name, refers_to="reward=items"))
            self.build()
        for name in ("data/qeusts/*.quest", "dta/quests/*.quest", "quests/*.quest", "data/quests", "frist.quest"):
            self.project(pattern(name, refers_to="reward=items"))
            self.assertRegex(self.build(status=1)[0], r"cairn.xml:8: .*matches no file, and data/quests/first.quest has no pattern")
        self.project()
        self.write("data/quests/.cairn.xml", data(pattern("frist.quest", refers_to="reward=items")))
        self.assertIn("matches no file", self.build(status=1)[0])

    def test_an_addon_is_checked_as_players_will_load_it(self):
        self.project(pattern("wip", package="skip"))
        self.put("data/wip/a.json", {})
        self.put("mod/a.json", {"$base": "wip/a.json:"})
        self.put("mod/items/Bow.JSON", {"id": "bow", "parts": ["axr"]})
        places = [line.split(": ")[0] for line in self.build("mod", "mod.zip", "--game", "data", status=1)[:-1]]
        self.assertEqual(places, ["mod/a.json:2", "mod/items/Bow.JSON:4"])
        self.put("deep/a.json", {})
        self.put("deep/dlc/cairn-addon.json", {"id": "dlc"})
        self.build("deep", "deep.zip")
        self.cairn("resolve", "--game", "data", "--addon", "deep.zip", "a.json", status=1)
        self.assertIn("lies too deep", self.err)

    def test_cairns_own_files_are_checked_under_any_ending(self):
        self.write("data/hero.amdl", data('<u_int8 id="a">256</u_int8>'))
        self.write("data/other.amdl", "<Database/>")
        self.assertEqual([line.split(": ")[0] for line in self.build(status=1)[:-1]], ["data/hero.amdl:3"])

    def test_check_build_and_mods_agree_on_files_that_are_skipped_or_copied(self):
        self.project(pattern("wip", package="skip"), pattern("*.wip.json", package="skip"), pattern("axe.json", package="copy"), pattern("raw", package="copy"))
        self.write("data/wip/a.json", "{")
        self.put("data/items/club.wip.json", {"id": "axe"})
        self.write("data/raw/a.json", "{a: 1}")
        self.write("mods/a/raw/b.json", "{b: 1}")
        self.cairn("check", "data")
        self.build()
        self.assertEqual(self.entries()["items/axe.json"], self.read("data/items/axe.json"))
        for game in ("data", "data.zip"):
            self.build("mods/a", "a.zip", "--game", game)
            self.cairn("mods", "--game", game, "mods")
        self.put("data/items/club.wip.json", {"id": "club"})
        self.put("data/items/bow.json", {"id": "bow", "parts": ["club"]})
        self.assertEqual(self.mistakes("data"), self.build(status=1)[:-1])

    def test_a_package_keeps_all_the_rules_that_a_mod_may_meet(self):
        self.project(pattern("data/quests/*.json", refers_to="reward=items"), pattern("secret/*.json", key="a=b"))
        self.write("data/shops/.cairn.xml", data('<string id="game">..</string>', pattern("*.json", schema="shop.schema.json")))
        self.put("data/shops/shop.schema.json", {**ITEM, "root": "Part"})
        self.put("data/shops/inn.json", {"item": "axe"})
        self.cairn("check", "data/shops/inn.json")
        self.build("data", "data.pak")
        self.cairn("check", "data.pak")
        self.assertNotIn("secret", self.cairn("show", "-", stdin=self.entries("data.pak")[".cairn.data"]))
        self.put("mods/a/quests/optional.json", {})
        self.cairn("mods", "--game", "data.pak", "mods")
        self.put("mods/a/quests/new.json", {"reward": "axr"})
        self.put("mods/a/shops/new.json", {"item": "axr"})
        for game in ("data", "data.pak"):
            self.cairn("mods", "--game", game, "mods", status=1)
            self.assertEqual(self.err.count('items has no "axr"'), 2)

    def test_the_depfile_replaces_no_source_and_no_other_file(self):
        for depfile in ("data/items/axe.json", "data/new.d", "item.schema.json", "./data.zip"):
            self.build("data", "data.zip", "--depfile", depfile, status=1)
        for _ in range(2):
            self.build("data", "data.zip", "--depfile", "data.d")

    def test_a_depfile_that_cannot_be_read_stops_the_build(self):
        (self.folder / "data.d").mkdir()
        self.assertIn("data.d", self.build("data", "data.zip", "--depfile", "data.d", status=1)[0])
        self.assertFalse((self.folder / "data.zip").exists())

    def test_the_depfile_names_every_input(self):
        self.write("data/a $b#.txt", "")
        self.build("data", "data.zip", "--depfile", "data.d")
        target, *inputs = self.read("data.d").decode().strip().split(" \\\n  ")
        self.assertEqual(target, "data.zip:")
        self.assertLessEqual({"data", "data/items", "data/items/axe.json", "data/a\\ $$b\\#.txt"}, set(inputs))
        self.assertEqual([name[-10:] for name in inputs if not name.startswith("data")], [".cairn.xml", "chema.json"])

    def test_progress_shows_only_on_a_terminal(self):
        self.assertEqual(self.build(), [])
        self.assertRegex(self.on_terminal("build", "data", "data.zip"), "^\r\x1b\\[K\\d+%.*\r\x1b\\[Kdata.zip: 4 files")


class Schemas(InAProject):
    def infer(self, *documents):
        for number, document in enumerate(documents):
            self.put(f"seen/{number}.json", document)
        self.write("seen.json", self.cairn("schema", "infer", "seen"))
        self.cairn("check", "--schema", "seen.json", "seen")
        return json.loads(self.read("seen.json"))

    def test_inference_sees_types_required_fields_and_keys(self):
        moves = [{"name": "bite", "power": 1}, {"name": "kick", "power": 1.5}]
        types = self.infer(
            {"id": "orc", "moves": moves, "drop": "axe", "gold": 5_000_000_000, "lair": None},
            {"id": "rat", "moves": [], "drop": {"item": "tail"}, "lair": "sewer"},
            {"$base": "0.json:", "id": "chief"},
        )["types"]
        self.assertEqual(types["Seen"]["fields"], {
            "id": {"type": "string", "required": True, "defines": "seen"},
            "moves": {"type": "sequence(Moves)", "required": True, "key": "name"},
            "drop": {"type": "either(string, Drop)", "required": True},
            "gold": {"type": "s_int64"},
            "lair": {"type": "optional(string)", "required": True},
        })
        self.assertEqual(types["Moves"]["fields"]["power"]["type"], "double")

    def test_inference_takes_many_alike_objects_for_a_map(self):
        self.assertEqual(self.infer({name: {"hp": 1, "speed": 2} for name in "abcde"})["root"], "map(string, Seen)")

    def test_inference_sees_the_key_of_files_that_are_arrays_and_defines_a_struct_once(self):
        types = self.infer([{"id": "a", "at": {"x": 1}, "home": {"at": {"x": 2}}}], [{"id": "b"}])["types"]
        self.assertEqual((types["Seen"]["fields"]["id"]["defines"], sorted(types)), ("seen", ["At", "Home", "Seen"]))

    def check_by(self, root, types, value, status):
        self.put("by.json", {"cairn_schema": 1, "// note": "typed", "root": root, "types": types})
        self.put("value.json", value)
        self.cairn("check", "--schema", "by.json", "value.json", status=status)
        return self.out + self.err

    def test_a_schema_that_is_typed_by_hand(self):
        limited = {"A": {"kind": "struct", "fields": {"n": {"type": "double", "maximum": 5}}}}
        self.check_by("A", limited, {"n": -1e300}, 0)
        self.assertIn("6 is above the maximum of 5", self.check_by("A", limited, {"n": 6}, 1))
        for kind in ("enum", "flags"):
            names = {"E": {"kind": kind, "enumerators": ["a", "b"]}}
            self.check_by("set(E)", names, ["a", "b"], 0)
            self.assertIn("wanted string", self.check_by("set(E)", names, [1], 1))
        self.assertIn("a number, or none", self.check_by("E", {"E": {"kind": "enum", "enumerators": {"a": {"number": 1}, "b": {}}}}, "a", 2))
        self.assertIn("earlier alternative", self.check_by("either(A, map(string, A))", limited, {}, 2))
        self.assertIn('did you mean "minimum"', self.check_by("A", {"A": {"kind": "struct", "fields": {"n": {"type": "float", "minimun": 1}}}}, {}, 2))

    def test_another_tools_tag_serves_checks_tables_and_json_schemas(self):
        import jsonschema

        types = {
            "Thing": {"kind": "variant", "tag": "type", "alternatives": {"door": "Door", "lamp": "Lamp"}},
            "Door": {"kind": "struct", "fields": {"width": "u_int8"}},
            "Lamp": {"kind": "struct", "fields": {"colour": "either(string, sequence(u_int8))"}},
        }
        things = [{"type": "door", "width": 2}, {"type": "lamp", "colour": "red"}]
        self.check_by("sequence(Thing)", types, things, 0)
        self.cairn("convert", "value.json", "value.csv", "--schema", "by.json")
        self.assertEqual(self.err, "")
        self.assertEqual(json.loads(self.cairn("convert", "value.csv", "-", "--to", "json", "--schema", "by.json")), things)
        validator = jsonschema.Draft7Validator(json.loads(self.cairn("schema", "json", "by.json")))
        self.assertTrue(validator.is_valid(things))
        for wrong, place in (({"type": "dor"}, "[0].type"), ({"type": "lamp", "width": 1}, "[0].width"), ({"type": "lamp", "colour": 1}, "[0].colour")):
            self.assertIn(f": {place}: ", self.check_by("sequence(Thing)", types, [wrong], 1))
            self.assertFalse(validator.is_valid([wrong]))

    def test_a_change_of_another_tools_tag_is_a_change_of_type(self):
        types = {
            "Room": {"kind": "struct", "fields": {"thing": "Thing"}},
            "Thing": {"kind": "variant", "tag": "type", "alternatives": {"door": "Door", "lamp": "Lamp"}},
            "Door": {"kind": "struct", "fields": {"size": "u_int8", "lock": "string"}},
            "Lamp": {"kind": "struct", "fields": {"size": "u_int8"}},
        }
        self.put("room.json", {"cairn_schema": 1, "root": "Room", "types": types})
        self.project(pattern("*.room", schema="room.json"))
        door, lamp = {"thing": {"type": "door", "lock": "a"}}, {"thing": {"type": "lamp"}}
        for name, value in {"base": door, "ours": lamp, "derived": {"$base": "base.room:", **lamp}, "theirs": {"thing": {**door["thing"], "size": 4}}}.items():
            self.put(f"data/{name}.room", value)
        self.assertEqual(json.loads(self.cairn("resolve", "--game", "data", "derived.room")), lamp)
        for patch in (json.dumps(lamp), self.cairn("diff", "--patch", "data/base.room", "data/ours.room")):
            self.write("mod/base.room.patch", patch)
            self.assertEqual(json.loads(self.cairn("resolve", "--game", "data", "--addon", "mod", "base.room")), lamp)
        self.cairn("merge", "data/base.room", "data/ours.room", "data/theirs.room", status=1)

    def test_a_table_decides_an_either_cell_by_cell(self):
        types = {"A": {"kind": "struct", "fields": {"id": "string", "v": "either(bool, s_int32, double, string)"}}}
        rows = [{"id": f"r{number}", "v": value} for number, value in enumerate([True, "true", 12, "12", 2.5, "brass"])]
        self.check_by("sequence(A)", types, rows, 0)
        self.cairn("convert", "value.json", "value.csv", "--schema", "by.json")
        back = self.cairn("convert", "value.csv", "-", "--to", "json", "--schema", "by.json")
        self.assertEqual(json.dumps(json.loads(back)), json.dumps(rows))
        self.write("typed.csv", "id,v\na,007\nb,0.5\n")
        typed = json.loads(self.cairn("convert", "typed.csv", "-", "--to", "json", "--schema", "by.json"))
        self.assertEqual([row["v"] for row in typed], ["007", 0.5])

    def test_arithmetic_rounds_an_either_only_if_it_has_no_real(self):
        fields = {"a": "either(s_int32, double)", "b": "either(s_int32, double)", "c": "either(s_int32, string)"}
        self.check_by("A", {"A": {"kind": "struct", "fields": fields}}, {"a": 3, "b": 2, "c": 3}, 0)
        self.put("mod/value.json.patch", {name: {"$multiply": 1.5} for name in fields})
        self.write("game/value.json", self.read("value.json"))
        patched = self.cairn("resolve", "--game", "game", "--addon", "mod", "--schema", "by.json", "value.json")
        self.assertEqual(json.dumps(json.loads(patched)), '{"a": 4.5, "b": 3, "c": 5}')


class WithoutAProject(CommandTest):
    def test_check_does_all_that_verify_does(self):
        self.write("in/good.xml", data('<u_int8 id="a">1</u_int8>'))
        self.cairn("convert", "in/good.xml", "in/stale.xml", "--checksum")
        self.write("in/stale.xml", self.read("in/stale.xml").replace(b">1<", b">2<"))
        self.assertEqual(self.cairn("check", "in"), "")
        self.assertIn("stale.xml", self.cairn("check", "--strict", "in", status=1))
        self.cairn("convert", "in/good.xml", "in/cut.data")
        self.write("in/cut.data", self.read("in/cut.data")[:-5])
        verified = self.cairn("verify", "in", status=1), self.err
        self.assertEqual((self.cairn("check", "--verbose", "in", status=1), sorted(self.err.splitlines())), (verified[0], sorted(verified[1].splitlines())))
