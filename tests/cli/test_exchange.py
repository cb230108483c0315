import gzip
import os
import unittest

from command import VECTORS, CommandTest

NATIVE = os.environ.get("CAIRN_NATIVE_COMMAND")


class Exchange(CommandTest):
    @unittest.skipUnless(NATIVE, "needs a second build to exchange files with")
    def test_each_build_reads_what_the_other_wrote(self):
        self.cairn("convert", VECTORS / "valid", "foreign")
        self.run_program([NATIVE, "convert", VECTORS / "valid", "native"])
        self.assertTrue(gzip.decompress(self.read("foreign/format-2.xml")).startswith(b"CAIRN\2"))
        for path in (VECTORS / "valid").iterdir():
            self.assertEqual(*(gzip.decompress(self.read(f"{folder}/{path.name}")) for folder in ("foreign", "native")))
        self.cairn("convert", "native", "read here", "--to", "xml", "--checksum")
        self.run_program([NATIVE, "convert", "foreign", "read there", "--to", "xml", "--checksum"])
        for path in (VECTORS / "valid").iterdir():
            for folder in ("read here", "read there"):
                self.assertEqual(self.read(f"{folder}/{path.name}"), path.with_suffix(".xml").read_bytes())
