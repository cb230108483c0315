import gzip
import subprocess

from command import ROOT, CommandTest
from unpacker import unpack

RELEASED = ROOT / "tests" / "released" / "1.1.0"
FEATURES = {"plain", "common", "offsets", "differences", "codes", "constant plane", "stored plane", "deflated plane"}
FEATURES |= {f"width {width}" for width in (1, 2, 4, 8)}


class Packed(CommandTest):
    def test_an_unpacker_that_follows_the_manual_gets_the_stream(self):
        self.cairn("convert", RELEASED / "packed.data", "new.data")
        self.cairn("convert", RELEASED / "packed.data", "plain.data", "--level", "0")
        plain = unpack(gzip.decompress(self.read("plain.data")))
        self.assertEqual(plain.features, {"plain"})
        stream = plain.stream
        for file in (self.read("new.data"), (RELEASED / "packed.data").read_bytes()):
            unpacked = unpack(gzip.decompress(file))
            self.assertEqual(unpacked.stream, stream)
            self.assertEqual(unpacked.features, FEATURES)
            self.assertGreater(len(unpacked.landmarks), 10)
            for offset, header in unpacked.landmarks:
                self.assertEqual(stream[offset:offset + len(header)], header)

    def test_a_file_in_format_1_is_saved_in_format_2(self):
        old = ROOT / "tests" / "released" / "1.0.0-arrays" / "long.data"
        self.write("edited.data", old.read_bytes())
        self.cairn("set", "edited.data", "enums[0]", self.cairn("get", old, "enums[0]").strip())
        self.assertTrue(gzip.decompress(self.read("edited.data")).startswith(b"CAIRN\2P"))
        self.cairn("diff", old, "edited.data")

    def test_gunzip_passes_every_level_and_its_output_loads(self):
        for level in (0, 1, 4, 9):
            self.cairn("convert", RELEASED / "packed.data", "a.gz", "--level", level)
            subprocess.run(["gzip", "-t", "a.gz"], cwd=self.folder, check=True)
        subprocess.run(["gzip", "-d", "a.gz"], cwd=self.folder, check=True)
        self.cairn("verify", "a")
