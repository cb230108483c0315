import signal
import struct
import subprocess
import time
import unittest
import zlib

from command import COMMAND, IS_WINDOWS, CommandTest, data


class Arguments(CommandTest):
    def test_any_word_can_name_a_file(self):
        for name in ("[a,b]", "[]", "++", "%%", "{}", "show"):
            self.write(name, data())
            self.assertEqual(self.cairn("verify", name), f"{name}: ok (XML, no checksum)\n")

    def test_any_number_is_a_value(self):
        self.write("f.xml", data('<float id="a">1</float>'))
        for typed, stored in (("-.5", "-0.5"), ("-inf", "-inf"), ("-2e3", "-2000")):
            self.cairn("set", "f.xml", "a", typed)
            self.assertEqual(self.cairn("get", "f.xml", "a"), stored + "\n")
        self.cairn("set", "f.xml", "s", "--type", "string", "--", "-x")
        self.assertEqual(self.cairn("get", "f.xml", "s"), "-x\n")
        for value in ("-.5", "[a,b]", "++"):
            self.cairn("config", "set", "c.xml", "A.B", value)
            self.assertEqual(self.cairn("config", "get", "c.xml", "A.B"), value + "\n")

    def test_wrong_usage_quotes_the_word_as_it_was_typed(self):
        self.cairn("show", "a", "[extra]", status=2)
        self.assertIn(": [extra];", self.err)

    def test_a_flag_that_makes_no_difference_is_ignored(self):
        self.write("a.xml", data())
        self.cairn("convert", "a.xml", "b.xml", "--level", "9")
        self.assertEqual(self.err, "")

    def test_a_flag_that_cannot_be_followed_is_an_error(self):
        self.write("a.xml", data())
        self.cairn("convert", "a.xml", "b.json", "--checksum", status=1)
        self.assertIn("the option `checksum`", self.err)
        self.assertFalse((self.folder / "b.json").exists())


class Interruption(CommandTest):
    @unittest.skipIf(IS_WINDOWS, "needs POSIX signals")
    def test_ctrl_c_leaves_the_old_file_and_no_temporary(self):
        # A million rows under a long id, which are 4 GB as XML.
        rows = 1 << 20
        array = struct.pack("<IB", rows, 12) + b"f" * 4000 + struct.pack("<BBI", 0, 2, rows) + bytes(rows)
        stream = b"La" + struct.pack("<BBI", 0, 18, len(array)) + array
        self.write("a.data", b"L" + struct.pack("<I", len(stream)) + stream + struct.pack("<I", zlib.adler32(stream)))
        self.write("a.xml", "old")
        for number in (signal.SIGINT, signal.SIGTERM):
            with subprocess.Popen([*COMMAND, "convert", "a.data", "a.xml", "--force"], cwd=self.folder, preexec_fn=heed_ctrl_c) as command:
                while command.poll() is None and not list(self.folder.glob(".cairn-*-*")):
                    time.sleep(0.002)
                command.send_signal(number)
            self.assertEqual(command.returncode, -number)
            self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a.data", "a.xml"])
            self.assertEqual(self.read("a.xml"), b"old")


def heed_ctrl_c():
    """A job in the background starts with it ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
