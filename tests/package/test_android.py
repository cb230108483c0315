"""Compiles what is special to Android with its macros, but against this system's headers, and runs that here."""

import shlex

from adoption import ROOT, AdoptionTest

SOURCES = ["platform/posix/file_system.cpp", "platform/posix/xdg.cpp", "stream/checksum_zlib.cpp", "stream/deflate/deflate_zlib.cpp"]
PROGRAM = """
#include <cairn/cairn.hpp>
#include <iostream>
int main() {
    std::cout << cairn::standard_folders("Quest").has_value() << cairn::portable_folders().has_value();
    const cairn::SaveSlots slots("saves");
    cairn::SlotContents contents;
    contents.add("a.data", 7);
    const cairn::Slot first = slots.save(cairn::SlotId::quick(), contents).value();
    std::cout << slots.save(cairn::SlotId::quick(), cairn::SlotContents::based_on(first)).value().load<int>("a.data").value();
}
"""


class Android(AdoptionTest):
    def test_api_24_needs_no_later_function_no_hard_link_and_no_standard_folder(self):
        flags = shlex.split(self.call("pkg-config", f"--define-variable=prefix={self.install()}", "--cflags", "--libs", "cairn"))
        sources = [ROOT / "base" / name for name in SOURCES]
        self.call("c++", "-std=c++20", "-O1", "-D__ANDROID__", "-D__ANDROID_API__=24", f"-I{ROOT}/include", f"-I{ROOT}/base", "-c", *sources)
        objects = sorted(self.folder.glob("*.o"))
        needed = set(self.call("nm", "-u", *objects).split())
        self.assertLessEqual({"fsync", "crc32", "adler32"}, needed)
        self.assertEqual(needed & {"sync_file_range", "crc32_z", "adler32_z", "linkat"}, set())

        (self.folder / "app.cpp").write_text(PROGRAM)
        self.call("c++", "-std=c++20", "app.cpp", "-o", "app", *objects, *flags, "-Wl,--allow-multiple-definition")
        self.assertEqual(self.call("./app"), "007")
        self.assertEqual([path.stat().st_nlink for path in self.folder.glob("saves/**/a.data")], [1, 1])
