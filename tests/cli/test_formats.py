import gzip
import os
import unittest

from command import ROOT, VECTORS, CommandTest

RELEASED = os.environ.get("CAIRN_RELEASED_COMMAND")
LONG = ROOT / "tests" / "released" / "1.0.0-arrays" / "long.data"


class Formats(CommandTest):
    def test_a_file_of_1_0_0_goes_to_format_2_and_back(self):
        self.cairn("convert", LONG, "new.data")
        self.cairn("convert", "new.data", "old.data", "--format-version", "1")
        self.assertEqual(self.err, "")
        self.assertTrue(gzip.decompress(self.read("new.data")).startswith(b"CAIRN\2"))
        self.assertEqual(gzip.decompress(self.read("old.data")), gzip.decompress(LONG.read_bytes()))

    def test_an_edit_keeps_format_1(self):
        self.write("old.data", LONG.read_bytes())
        self.cairn("set", "old.data", "enums[0]", "calm")
        self.assertTrue(gzip.decompress(self.read("old.data")).startswith(b"L"))

    def test_references_are_a_notice_in_format_1(self):
        self.cairn("convert", VECTORS / "valid" / "format-2.frame", "old.data", "--format-version", "1")
        self.assertRegex(self.err, r"old\.data: .*\$ref")
        self.cairn("convert", "old.data", "other.data", "--format-version", "3", status=2)

    @unittest.skipUnless(RELEASED, "needs the command of release 1.0.0; run ./dev test 1.0.0")
    def test_release_1_0_0_reads_format_1_and_calls_the_rest_too_new(self):
        for source in (LONG, VECTORS / "valid" / "format-2.xml"):
            self.cairn("convert", source, "new.data")
            self.run_program([RELEASED, "show", "new.data"], status=1)
            self.assertIn("later version", self.err)
            self.cairn("convert", "new.data", "old.data", "--format-version", "1")
            self.assertEqual(self.run_program([RELEASED, "show", "old.data"]), self.cairn("show", "new.data"))
