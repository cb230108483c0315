import os

from command import IS_WINDOWS, ROOT, CommandTest, data

PACKED = ROOT / "tests" / "released" / "1.1.0" / "packed.data"
BAD_XML = data('<u_int8 id="a\u009b">300</u_int8>', '<u_int8 id="b">2</u_int8>')


class Salvage(CommandTest):
    def test_a_damaged_save_is_rescued_and_the_losses_are_listed(self):
        damaged = bytearray(PACKED.read_bytes())
        damaged[len(damaged) // 2] ^= 1
        self.write("in.data", bytes(damaged))
        self.cairn("verify", "in.data", status=1)
        self.assertIn("cairn salvage", self.err)
        self.assertRegex(self.cairn("salvage", "in.data", "out.data"), r"^lost readings\[0\]\.owner to readings\[8999\]\.owner [^\n]*\n$")
        self.assertEqual(self.cairn("get", "out.data", "readings[8999].level"), self.cairn("get", PACKED, "readings[8999].level"))
        self.assertEqual(self.read("in.data"), damaged)

    def test_standard_output_gets_only_the_data(self):
        self.assertEqual(self.cairn("salvage", "-", "-", "--to", "xml", stdin=BAD_XML.encode()), data('<u_int8 id="b">2</u_int8>'))
        self.assertIn("line 3", self.err)
        self.assertNotIn("\u009b", self.err)

    def test_nulls_keep_later_elements(self):
        self.write("in.xml", data('<array id="a" of="u_int8">1 x 3</array>'))
        self.cairn("salvage", "in.xml", "out.xml", "--nulls")
        self.assertEqual(self.cairn("get", "out.xml", "a[2]"), "3\n")

    def test_nothing_is_written_where_nothing_is_rescued(self):
        self.write("in.data", PACKED.read_bytes()[:50])
        self.cairn("salvage", "in.data", "out.data", status=1)
        self.assertIn("in.data", self.err)
        self.assertFalse((self.folder / "out.data").exists())

    def test_the_damaged_file_is_never_overwritten(self):
        self.write("sub/in.xml", BAD_XML)
        names = ["sub/in.xml", "sub/../sub/in.xml", self.folder / "sub" / "in.xml"]
        if not IS_WINDOWS:
            os.symlink("sub/in.xml", self.folder / "link.xml")
            os.link(self.folder / "sub" / "in.xml", self.folder / "hard.xml")
            names += ["link.xml", "hard.xml"]
        for name in names:
            self.cairn("salvage", "sub/in.xml", name, status=2)
        self.cairn("salvage", "-", "sub/in.xml", stdin=BAD_XML.encode(), status=2)
        self.assertEqual(self.read("sub/in.xml"), BAD_XML.encode())
