import os
import unittest

from command import CommandTest


class Encodings(CommandTest):
    def test_a_table_in_a_code_page_is_refused_until_that_is_named(self):
        self.write("lines.xml", '<Data><array id="lines"><list><string id="id">door</string><string id="text">Дверь</string></list></array></Data>')
        before = self.read("lines.xml")
        self.write("t.csv", "id;text\r\ndoor;Заперта\r\n".encode("iso-8859-5"))
        self.cairn("convert", "t.csv", "lines.xml", "--merge", status=1)
        self.assertRegex(self.err, r"t\.csv:2: .*--encoding")
        self.assertEqual(self.read("lines.xml"), before)
        self.cairn("convert", "t.csv", "lines.xml", "--merge", "--encoding", "iso-8859-5")
        self.assertEqual(self.cairn("get", "lines.xml", "lines[0].text"), "Заперта\n")

    @unittest.skipUnless(os.environ["CAIRN_HAS_JSON"] == "1", "needs the feature json")
    def test_the_commands_that_only_read_take_the_option(self):
        self.write("a.json", '{"rows": [{"name": "Épée"}]}'.encode("iso-8859-1"))
        for words in (["show", "a.json"], ["get", "a.json", "rows[0].name"], ["convert", "a.json", "-", "--to", "csv"]):
            self.cairn(*words, status=1)
            self.assertIn("Épée", self.cairn(*words, "--encoding", "iso-8859-1"))
        self.assertIn("ok", self.cairn("verify", "a.json", "--encoding", "iso-8859-1"))
