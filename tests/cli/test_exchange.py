import gzip
import os
import random
import unittest
from pathlib import Path

from command import ROOT, VECTORS, WRAPPER, CommandTest, data, vectors
from test_mods import needs_zip

NATIVE = os.environ.get("CAIRN_NATIVE_COMMAND")


class Exchange(CommandTest):
    @unittest.skipUnless(NATIVE, "needs a second build to exchange files with")
    def test_each_build_reads_what_the_other_wrote(self):
        self.cairn("convert", VECTORS / "valid", "foreign")
        self.run_program([NATIVE, "convert", VECTORS / "valid", "native"])
        self.assertTrue(gzip.decompress(self.read("foreign/format-2.xml")).startswith(b"CAIRN\2"))
        for path in vectors("valid"):
            self.assertEqual(*(gzip.decompress(self.read(f"{folder}/{path.name}")) for folder in ("foreign", "native")))
        self.cairn("convert", "native", "read here", "--to", "xml", "--checksum")
        self.run_program([NATIVE, "convert", "foreign", "read there", "--to", "xml", "--checksum"])
        for path in vectors("valid"):
            for folder in ("read here", "read there"):
                self.assertEqual(self.read(f"{folder}/{path.name}"), path.with_suffix(".xml").read_bytes())

    @needs_zip
    @unittest.skipUnless(NATIVE, "needs a second build to exchange files with")
    def test_each_build_reads_the_others_package(self):
        self.cairn("build", ROOT / "data/game", "foreign.zip")
        self.run_program([NATIVE, "build", ROOT / "data/game", "native.zip"])
        for name in ("items.xml", "maps/cellar.xml"):
            wanted = self.run_program([NATIVE, "resolve", "--game", ROOT / "data/game", name])
            self.assertEqual(self.cairn("resolve", "--game", "native.zip", name), wanted)
            self.assertEqual(self.run_program([NATIVE, "resolve", "--game", "foreign.zip", name]), wanted)

    @unittest.skipUnless(NATIVE, "needs a second build to exchange files with")
    def test_each_build_unpacks_what_the_other_packed(self):
        for name in ("packed.data", "long.data"):
            source = ROOT / "tests" / "released" / "1.1.0" / name
            self.cairn("convert", source, "foreign")
            self.run_program([NATIVE, "convert", source, "native"])
            self.assertTrue(gzip.decompress(self.read("foreign")).startswith(b"CAIRN\2P"))
            self.cairn("convert", "native", "read here", "--level", "0")
            self.run_program([NATIVE, "convert", "foreign", "read there", "--level", "0"])
            self.assertEqual(self.read("read here"), self.read("read there"))

    @unittest.skipUnless(NATIVE, "needs a second build to exchange files with")
    def test_each_build_filters_the_same(self):
        """Nothing repeats here, so the compressor has no say in whether a part is filtered."""
        dice = random.Random(1)
        columns = {"s_int16": lambda i: dice.randrange(-300, 300), "u_int64": lambda i: i * 1000 + dice.randrange(9), "float": lambda i: dice.random()}
        self.write("in.xml", data(*(f'<array of="{of}">{" ".join(str(value(i)) for i in range(8000))}</array>' for of, value in columns.items())))
        self.cairn("convert", "in.xml", "foreign")
        self.run_program([NATIVE, "convert", "in.xml", "native"])
        self.assertTrue(gzip.decompress(self.read("foreign")).startswith(b"CAIRN\2P"))
        self.assertEqual(gzip.decompress(self.read("foreign")), gzip.decompress(self.read("native")))

    @unittest.skipUnless(NATIVE, "needs a second build to exchange files with")
    def test_each_build_applies_the_others_deltas(self):
        here = [*WRAPPER, os.environ["CAIRN_DELTA_TOOL"]]
        there = [Path(NATIVE).parent / "tests" / "delta_tool"]
        dice = random.Random(1)
        rows = [f'<list><u_int64 id="id">{dice.getrandbits(64)}</u_int64><float id="x">{dice.random()}</float><string id="job">{dice.randrange(9)}</string>'
                + dice.choice(['<null id="home"/>', f'<s_int16 id="home">{-row}</s_int16>']) + "</list>" for row in range(3000)]
        self.write("before.xml", data("<array>", *rows, "</array>"))
        edited = [row.replace('"x">0.', '"x">1.') if dice.randrange(50) == 0 else row for row in rows[7:1000] + rows[2000:] + rows[1000:1900]]
        self.write("after.xml", data("<array>", *edited, "</array>"))
        released = ROOT / "tests" / "released" / "1.1.0"
        for before, after in (("before.xml", "after.xml"), (released / "long.data", released / "packed.data")):
            self.assertEqual(*(self.run_program([*tool, "digest", after]).strip() for tool in (here, there)))
            self.run_program([NATIVE, "convert", after, "wanted.xml", "--force"])
            for maker, applier in ((here, there), (there, here)):
                self.run_program([*maker, "make", before, after, "delta"])
                self.run_program([*applier, "apply", before, "delta", "got.data"])
                self.run_program([NATIVE, "diff", "wanted.xml", "got.data"])
                self.assertEqual(*(self.run_program([*there, "digest", name]) for name in ("wanted.xml", "got.data")))
