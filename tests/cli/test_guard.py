import os
import unittest

from command import IS_WINDOWS, CommandTest, data

GOLD = data('<u_int32 id="gold">7</u_int32>')
COMMENTED = data("<!-- a day of work -->", '<u_int32 id="gold">8</u_int32>')


class Guard(CommandTest):
    def assert_spared(self, name, reason, *words):
        before = self.read(name)
        self.cairn(*words, status=1)
        self.assertRegex(self.err, f"{reason}.*--force")
        self.assertEqual(self.read(name), before)
        self.cairn(*words, "--force")
        self.assertNotEqual(self.read(name), before)

    def test_convert_spares_what_is_not_its_own_output(self):
        self.write("a.xml", GOLD)
        self.cairn("convert", "a.xml", "a.data")
        cases = [
            ("story", "Chapter one", "can't be read", ["a.xml", "story"]),
            ("b.xml", "<map/>", "can't be read", ["a.xml", "b.xml"]),
            ("b.xml", GOLD, "is XML", ["a.xml", "b.xml", "--to", "binary"]),
            ("b.xml", GOLD, "is XML", ["b.xml", "b.xml", "--to", "json"]),
            ("b.xml", COMMENTED, "a day of work", ["a.data", "b.xml"]),
            ("b.json", '// why\n{"gold": 1}', "why", ["a.xml", "b.json"]),
            ("b.xml", '<Data><string id="yard">Mirel</string></Data>', "no earlier output", ["a.xml", "b.xml"]),
            ("b.json", '{"gold":  50}', "no earlier output", ["a.data", "b.json"]),
            ("in/b.xml", COMMENTED, "is XML", ["in", "in"]),
        ]
        for name, old, reason, words in cases:
            with self.subTest(old=old, words=words):
                self.write(name, old)
                self.assert_spared(name, reason, "convert", *words)

    def test_earlier_output_is_rebuilt(self):
        first = data("<!-- one -->", '<u_int8 id="new">0</u_int8>', '<array id="rows">', "  <list/>", "</array>")
        second = data("<!-- first -->", '<u_int8 id="new">1</u_int8>')
        for number, flags in enumerate((["--to", "binary"], ["--to", "json"], ["--to", "xml"], ["--to", "xml", "--checksum"], ["--to", "xml", "--classic"])):
            for source in (first, second):
                with self.subTest(flags=flags):
                    self.write("in/a.xml", source)
                    self.cairn("convert", "in/a.xml", f"file{number}", *flags)
                    self.cairn("convert", "in", f"folder{number}", *flags)
                    self.assertEqual(self.read(f"file{number}"), self.read(f"folder{number}/a.xml"))
            self.assertEqual(self.cairn("get", f"file{number}", "new"), "1\n")

    def test_a_comment_goes_from_earlier_output_only_in_a_folder(self):
        for source in (COMMENTED, GOLD):
            self.write("in/a.xml", source)
            self.cairn("convert", "in", "out", "--to", "xml")
        self.write("b.xml", COMMENTED)
        self.assert_spared("b.xml", "a day of work", "convert", "in/a.xml", "b.xml")

    def test_a_table_is_built_again_but_takes_no_rows_from_a_text(self):
        for table in ("id,hp\nrat,1\nbat,2\n", "id,hp\nrat,3\nbat,2\nimp,4\n"):
            self.write("in/foes.csv", table)
            for output in ("foes.data", "foes.xml", "foes.json"):
                self.cairn("convert", "in/foes.csv", output)
            self.cairn("convert", "in", "out", "--to", "xml")
        self.write("in/foes.csv", "id,hp\nrat,3\nbat,2\nelf,4\n")
        self.assert_spared("foes.xml", "rows", "convert", "in/foes.csv", "foes.xml")
        self.write("in/foes.csv", "id,hp\nrat,\n")
        self.assert_spared("foes.json", "rows", "convert", "in/foes.csv", "foes.json")
        self.cairn("convert", "in/foes.csv", "foes.data")
        self.cairn("convert", "in", "out", "--to", "xml")
        self.assertEqual(self.cairn("get", "foes.data", "out", "[0][*].id"), "foes.data: rat\nout/foes.csv: rat\n")

    def test_an_old_sheet_undoes_nothing_without_merge_either(self):
        for name, field in (("a.json", "id"), ("b.json", "label"), ("c.data", "id")):
            self.cairn("convert", "-", name, stdin=f'[{{"{field}": "rat", "hp": 1}}]'.encode())
            self.cairn("convert", name, "foes.csv", "--force")
            self.cairn("convert", "foes.csv", name)
            self.cairn("set", name, "[0].hp" if name.endswith("json") else "[0][0].hp", "2")
            self.assert_spared(name, "changed since", "convert", "foes.csv", name)

    def test_a_salvage_and_a_json_schema_spare_good_files(self):
        self.write("bad.xml", GOLD.replace("</Data>", "<oops"))
        self.write("good.xml", data('<u_int32 id="gold">9</u_int32>'))
        self.assert_spared("good.xml", "good file", "salvage", "bad.xml", "good.xml")
        self.cairn("salvage", "bad.xml", "good.xml")

        self.write("schema.json", '{"cairn_schema": 1, "root": "string", "types": {}}')
        self.cairn("convert", "good.xml", "good.json")
        self.assert_spared("good.json", "no JSON Schema", "schema", "json", "schema.json", "good.json")
        self.cairn("schema", "json", "schema.json", "good.json")

    def test_another_formats_ending_gets_binary_only_if_that_is_asked_for(self):
        self.write("a.xml", GOLD)
        self.write("in/level.ldtk", "{}")
        for words in (["convert", "a.xml", "a.yaml"], ["convert", "a.xml", "a.LDTK", "--force"], ["salvage", "a.xml", "a.txt"]):
            self.cairn(*words, status=2)
            self.assertFalse((self.folder / words[2]).exists())
            self.cairn(*words, "--to", "binary")
        # In a folder the ending is the source's, and nobody chose it for the output.
        self.cairn("convert", "in", "out")
        self.assertIn("binary", self.cairn("verify", "out/level.ldtk"))

    @unittest.skipIf(IS_WINDOWS, "needs POSIX permissions")
    def test_a_new_file_is_no_more_readable_than_its_source(self):
        self.addCleanup(os.umask, os.umask(0o022))
        self.write("in/a.json", '[{"token": "secret"}]')
        self.write("in/key.pem", "secret")
        for mode, wanted in ((0o600, 0o600), (0o540, 0o640), (0o444, 0o644)):
            for name in ("a.json", "key.pem"):
                os.chmod(self.folder / "in" / name, mode)
            self.cairn("convert", "in", f"{mode}", "--others", "copy")
            self.cairn("convert", "in/a.json", f"{mode}/a.csv")
            self.cairn("salvage", f"{mode}/a.json", f"{mode}/b.data")
            self.assertEqual({path.stat().st_mode & 0o777 for path in (self.folder / f"{mode}").iterdir()}, {wanted})
