import gzip
import os
import subprocess
import unittest

from command import COMMAND, IS_WINDOWS, CommandTest, data, needs_xmllint, vectors

GOLD = data('<u_int32 id="gold">7</u_int32>')


class Convert(CommandTest):
    @needs_xmllint
    def test_gunzip_and_xmllint_read_what_we_write(self):
        for xml in vectors("valid", "*.xml"):
            self.cairn("convert", xml, "a.data")
            self.run_program(["gzip", "-dc"], stdin=self.read("a.data"))
            if not xml.name.startswith("classic"):
                self.assertEqual(self.raw, xml.with_suffix(".frame").read_bytes())
            self.cairn("convert", "a.data", "Žofie 日本 100%.XML", "--checksum")
            self.assertEqual(self.read("Žofie 日本 100%.XML"), xml.read_bytes())
            self.run_program(["xmllint", "--noout", "-"], stdin=xml.read_bytes())

    def test_gunzip_joins_our_members_and_we_read_gzips(self):
        self.write("a.xml", data("<string>" + "long " * 500_000 + "</string>"))
        self.cairn("convert", "a.xml", "a.data", "--level", "6")
        self.run_program(["gzip", "-dc"], stdin=self.read("a.data"))
        self.write("b.data", gzip.compress(self.raw))
        self.assertEqual(self.cairn("show", "b.data").encode(), self.read("a.xml"))

    def test_invalid_files_leave_the_output_untouched(self):
        self.write("out", "precious")
        for path in vectors("invalid"):
            self.assertEqual(self.cairn("convert", path, "out", status=1), "")
            self.assertIn(path.name, self.err)
            self.assertEqual(len(self.err.splitlines()), 1)
        self.assertEqual(self.read("out"), b"precious")
        self.assertEqual(os.listdir(self.folder), ["out"])

    def test_a_dash_is_a_standard_stream(self):
        self.cairn("convert", "-", "-", stdin=GOLD.encode())
        self.assertEqual(self.raw[:2], b"\x1f\x8b")
        self.assertEqual(self.cairn("convert", "-", "-", "--to", "xml", stdin=self.raw), GOLD)

    @unittest.skipIf(IS_WINDOWS, "needs /dev/stdin")
    def test_a_pipe_with_a_name_is_read_only_once(self):
        for name in ("pipe", "pipe.txt"):
            os.symlink("/dev/stdin", self.folder / name)
            self.assertEqual(self.cairn("convert", name, "-", "--to", "xml", stdin=GOLD.encode()), GOLD)
        os.symlink("/dev/stdin", self.folder / "pipe.csv")
        self.assertIn(">axe<", self.cairn("convert", "pipe.csv", "-", "--to", "xml", stdin=b"name\naxe\n"))

        self.write("ours", GOLD)
        self.cairn("merge", "ours", "ours", "pipe", stdin=b"<Data><oops>", status=1)
        self.assertEqual(self.read("ours").decode(), GOLD)

    def test_data_is_read_whatever_its_name(self):
        self.cairn("convert", "-", "-", stdin=GOLD.encode())
        forms = [self.raw, gzip.decompress(self.raw), GOLD, GOLD.encode("utf-16")]
        for name in ("a.csv", "a.TSV", "a.txt", "a.xlsx", "a.xls", "a.ods"):
            for number, content in enumerate(forms):
                with self.subTest(name=name, form=number):
                    self.write(name, content)
                    self.assertEqual(self.cairn("convert", name, "-", "--to", "xml"), GOLD)
        self.write("folder.ods/a.xml", GOLD)
        self.cairn("convert", "folder.ods", "out")

    def test_classic(self):
        self.write("a.xml", data('<array id="a" of="u_int64">1</array>'))
        self.assertIn("<u_int32>1</u_int32>", self.cairn("convert", "a.xml", "-", "--to", "xml", "--classic"))

    def test_a_tree_goes_on_past_a_bad_file(self):
        self.write("in/bad.xml", "<Data>")
        self.write("in/maps/inn.xml", GOLD)
        self.write("in/.git/config", "not ours")
        self.cairn("convert", "in", "in/out", status=1)
        self.assertRegex(self.err, r"bad.xml:1: .*\ncairn: 1 converted, 1 failed\n$")
        self.assertEqual(self.read("in/out/maps/inn.xml")[:2], b"\x1f\x8b")
        self.cairn("convert", "in/out", "back", "--to", "xml")
        self.assertEqual(self.read("back/maps/inn.xml").decode(), GOLD)

    def test_a_terminal_gets_progress_and_nothing_that_steers_it(self):
        self.write("in/a.xml", data("<string>\u009b2J</string>"))
        self.assertIn("[1/1] a.xml", self.on_terminal("convert", "in", "out"))
        self.assertIn("<string>&#155;2J</string>", self.on_terminal("show", "in/a.xml"))
        self.assertIn("not written to a terminal", self.on_terminal("convert", "in/a.xml", "-"))

    @unittest.skipIf(IS_WINDOWS, "needs a POSIX file-size limit")
    def test_a_failed_write_is_status_1(self):
        self.write("a.xml", GOLD)
        self.write("out", "precious")
        # Without a temporary folder, ThreadSanitizer writes no file of its own.
        limited = ["sh", "-c", 'ulimit -f 0; TMPDIR=absent exec "$@"', "sh", *COMMAND]
        self.run_program([*limited, "convert", "a.xml", "out"], status=1)
        self.assertEqual((self.read("out"), sorted(os.listdir(self.folder))), (b"precious", ["a.xml", "out"]))
        with open(self.folder / "shown", "wb") as shown:
            done = subprocess.run([*limited, "show", "a.xml"], cwd=self.folder, stdout=shown, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"standard output: can't write", done.stderr)

    @unittest.skipIf(IS_WINDOWS, "needs /dev/stdout")
    def test_dev_stdout_is_the_stream_even_where_that_is_a_file(self):
        self.write("a.xml", GOLD)
        self.write("log", "earlier\n")
        self.run_program(["sh", "-c", '"$@" >>log', "sh", *COMMAND, "convert", "a.xml", "/dev/stdout", "--to", "xml"])
        self.assertEqual(self.read("log").decode(), "earlier\n" + GOLD)

    def test_verify(self):
        self.write("stale.xml", '<Data cs="1"/>')
        self.write("good.xml", GOLD)
        self.assertIn("checksum differs", self.cairn("verify", "stale.xml"))
        self.assertEqual(self.cairn("verify", "--strict", "stale.xml", "good.xml", status=1), "good.xml: ok (XML, no checksum)\n")
        self.assertIn("stale.xml:1: the checksum is stale", self.err)

    def test_usage(self):
        self.assertIn("Examples:", self.cairn("--help"))
        self.assertIn("Examples:", self.cairn("convert", "--help"))
        self.assertRegex(self.cairn("--version"), r"^cairn \d+\.\d+\.\d+\s+$")
        for words in ([], ["frobnicate"], ["convert", "a"], ["convert", "a", "b", "--level", "10"], ["convert", "a", "b", "--to", "yaml"]):
            self.assertEqual(self.cairn(*words, status=2), "")
            self.assertIn("--help", self.err)
