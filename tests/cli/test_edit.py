import json
import os
import re
import struct
import zlib

from command import ROOT, VECTORS, CommandTest, data, needs_xmllint, vectors


def hero(level=1, gold=2, name="Talan"):
    return data(
        "<!-- the hero -->",
        '<list id="hero">',
        f'  <u_int8 id="level">{level}</u_int8> <!-- up to 99 -->',
        f'  <u_int32 id="gold">{gold}</u_int32>',
        f'  <string id="name">{name}</string>',
        "</list>",
    )


class Edit(CommandTest):
    def test_get_set_and_remove_keep_type_form_and_comments(self):
        self.write("a.data", hero())
        self.cairn("set", "a.data", "hero.level", "7")
        self.cairn("set", "a.data", "hero.luck", "-1.5", "--type", "float")
        self.assertEqual(self.cairn("get", "a.data", "hero.luck"), "-1.5\n")
        self.cairn("remove", "a.data", "hero.luck")
        self.assertEqual(self.read("a.data").decode(), hero(level=7))
        self.assertEqual(self.cairn("get", "a.data", "hero"), hero(level=7))

        self.cairn("convert", "a.data", "b.xml", "--to", "binary")
        self.assertIn("2 comments are left behind", self.err)
        self.cairn("set", "b.xml", "hero.name", "<&>")
        self.assertEqual(self.read("b.xml")[:2], b"\x1f\x8b")
        self.assertEqual(self.cairn("get", "b.xml", "hero.name"), "<&>\n")

    def test_a_bad_edit_changes_nothing(self):
        self.write("a.xml", hero())
        for words, cause in [
            (["set", "a.xml", "hero.level", "300"], "a.xml: hero.level: 300 does not fit u_int8"),
            (["set", "a.xml", "hero.mana", "1"], "give --type"),
            (["set", "a.xml", "hero", "", "--type", "list"], "holds other records"),
            (["remove", "a.xml", "hero[9]"], "a.xml: hero[9]: no such record"),
            (["get", "a.xml", "hero["], "not a record path"),
        ]:
            self.cairn(*words, status=1)
            self.assertIn(cause, self.err)
        self.cairn("set", "a.xml", "x", "1", "--type", "int", status=2)
        self.assertEqual(self.read("a.xml").decode(), hero())

    def test_format(self):
        self.write("a.xml", "<DATA cs='1'><!-- c -->\r\n<U_INT8 ID='a'> +1</U_INT8></DATA>")
        self.cairn("format", "--check", "a.xml", status=1)
        self.cairn("format", "a.xml")
        self.assertEqual(re.sub(' cs=".*"', "", self.read("a.xml").decode()), data("<!-- c -->", '<u_int8 id="a">1</u_int8>'))
        self.cairn("format", "--check", "a.xml")
        self.assertIn("checksum matches", self.cairn("verify", "a.xml"))

    def test_json(self):
        awkward = '<string id="q&quot;">a"\\&#10;</string><float id="f">inf</float><bool id="f">1</bool>'
        self.write("a.xml", data(awkward, '<null id="f#1"/><blob>AB</blob><array id="a" of="s_int8">-1 2</array>'))
        self.assertEqual(
            json.loads(self.cairn("show", "--json", "a.xml")),
            {'q"': 'a"\\\n', "f": "inf", "f#1#": True, "f#1": None, "[4]": "AB", "a": [-1, 2]},
        )
        for path in vectors("valid", "*.frame"):
            self.cairn("show", "--json", path)
            self.run_program(["jq", "-e", "type"], stdin=self.raw)

    def test_stats(self):
        self.write("a.xml", data('<array id="units">' + f'<list><blob id="art">{"00" * 96}</blob><bool id="on">1</bool></list>' * 10 + "</array>"))
        self.assertRegex(self.cairn("stats", "a.xml"), r" 1009 +96%  #{19}\. +10 +blob  units\[\]\.art\n")

    def test_stats_names_each_kind_of_column(self):
        table = self.cairn("stats", VECTORS / "valid" / "format-2.frame")
        self.assertRegex(table, r" 16 +dictionary  moods\[\]\n")
        self.assertRegex(table, r" 18 +union  tasks\[\]\n")

    @needs_xmllint
    def test_our_xml_passes_the_schema(self):
        lint = ["xmllint", "--noout", "--schema", ROOT / "data" / "cairn.xsd"]
        self.run_program([*lint, *vectors("valid", "*.xml"), *(ROOT / "data").glob("*/**/*.xml")])
        for name in ("out-of-range", "decimal-comma", "unknown-element", "unknown-attribute", "stray-text"):
            self.run_program([*lint, VECTORS / "invalid" / f"{name}.xml"], status=3)


class Limits(CommandTest):
    def test_every_command_refuses_a_small_array_that_stands_for_a_terabyte(self):
        def record(id, type, value):
            return id + struct.pack("<BBI", 0, type, len(value)) + value

        column = record(b"b", 0, bytes(2_000_000))
        for _ in range(120):
            column = record(b"x" * 4096, 12, column)
        stream = b"L" + record(b"a", 18, struct.pack("<IB", 2_000_000, 12) + column)
        self.write("a", b"L" + struct.pack("<I", len(stream)) + stream + struct.pack("<I", zlib.adler32(stream)))
        for words in ("show a", "show --json a", "convert a b.xml", "convert a b --classic", "get a a", "get a a[*]", "diff a a", "merge a a a"):
            self.cairn(*words.split(), status=2 if words == "diff a a" else 1)
            self.assertRegex(self.err, r"past the limit of \d+ \(Limits::(expanded|memory)_bytes\)")
        self.cairn("set", "a", "a[*]", "1", status=1)
        self.assertIn("a[0]: holds other records", self.err)
        self.assertEqual(os.listdir(self.folder), ["a"])


class Compare(CommandTest):
    def test_diff(self):
        self.write("a.xml", hero())
        self.write("b.xml", hero(gold=9))
        self.cairn("convert", "a.xml", "a.data")
        self.assertEqual(self.cairn("diff", "a.xml", "a.data"), "")
        self.assertEqual(self.cairn("diff", "a.data", "b.xml", status=1), "~ hero.gold: 2 -> 9\n")
        self.cairn("diff", "a.xml", "absent", status=2)
        self.cairn("diff", "a.xml", "b.xml", "--key", "nonsense", status=2)
        self.assertIn("\x1b[32m9\x1b[0m", self.on_terminal("diff", "a.xml", "b.xml"))

    def test_a_conflict_has_markers_around_just_its_records(self):
        self.write("base", hero())
        self.write("ours", hero(gold=3, level=5))
        self.write("theirs", hero(gold=4, name="Ada"))
        self.cairn("convert", "ours", "binary")
        before = self.read("binary")
        self.cairn("merge", "base", "binary", "theirs", status=1)
        self.assertEqual(self.read("binary"), before)
        self.cairn("merge", "base", "binary", "theirs", "--theirs")
        self.assertEqual(self.cairn("diff", "binary", "theirs", status=1), "~ hero.level: 5 -> 1\n")

        self.cairn("merge", "base", "ours", "theirs", status=1)
        self.assertRegex(self.err, r"ours: hero.gold: conflict.*\n.*base: +u_int32 2\n.*ours: +u_int32 3\n.*theirs: u_int32 4")
        line = '    <u_int32 id="gold">{}</u_int32>\n'.format
        marked = f"<<<<<<< ours\n{line(3)}=======\n{line(4)}>>>>>>> theirs\n"
        self.assertEqual(self.read("ours").decode(), hero(5, 3, "Ada").replace(line(3), marked))
