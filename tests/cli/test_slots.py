import os
import shutil

from command import ROOT, CommandTest, data


class SlotCopies(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "saves").mkdir()
        self.write("first/state.xml", data('<u_int8 id="gold">5</u_int8>'))
        self.cairn("convert", "first/state.xml", "first/world.data")
        self.write("first/maps/inn", "straw")
        self.version = "saves/slots/" + self.cairn("slot", "import", "saves", "quick", "first").strip()

    def tree(self, name):
        root = self.folder / name
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}

    def test_a_slot_is_mended_by_hand(self):
        self.cairn("slot", "export", "saves", "quick", "copy")
        self.assertEqual(self.tree("copy"), self.tree("first"))
        self.cairn("set", "copy/world.data", "gold", "100")
        self.cairn("slot", "import", "saves", "quick", "copy")
        self.cairn("slot", "export", "saves", "quick", "new")
        self.assertEqual(self.cairn("get", "new/world.data", "gold").strip(), "100")
        self.cairn("slot", "export", "saves", self.version.removeprefix("saves/slots/"), "old")
        self.assertEqual(self.tree("old"), self.tree("first"))

    def test_a_damaged_slot_gives_its_good_files_only_on_request(self):
        self.write(f"{self.version}/files/maps/inn", "stone")
        self.cairn("slot", "export", "saves", "quick", "copy", status=1)
        self.assertIn("--salvage", self.err)
        self.assertFalse((self.folder / "copy").exists())
        self.assertRegex(self.cairn("slot", "export", "saves", "quick", "copy", "--salvage"), "^lost .*inn")
        self.assertEqual(sorted(self.tree("copy")), ["state.xml", "world.data"])

    def test_a_slot_without_a_manifest_is_salvaged(self):
        os.remove(self.folder / self.version / "manifest.data")
        self.assertIn("unchecked maps/inn", self.cairn("slot", "export", "saves", "quick", "copy", "--salvage"))
        self.assertEqual(self.tree("copy"), self.tree("first"))

    def test_an_import_keeps_the_metadata_and_the_backups(self):
        shutil.copytree(ROOT / "tests/released/1.0.0/saves", self.folder / "old")
        (slot,) = os.listdir(self.folder / "old/slots")
        for _ in range(4):
            self.cairn("slot", "import", "old", slot, "first")
        self.assertIn("Žofie's save", self.cairn("slots", "old"))
        self.assertEqual(len(os.listdir(self.folder / "old/backups" / slot)), 5)

    def test_mistakes_change_nothing(self):
        (self.folder / "empty").mkdir()
        before = self.tree(".")
        self.cairn("slot", "export", "saves", "quick", "first", status=1)
        self.cairn("slot", "export", "saves", "absent", "copy", status=1)
        self.cairn("slot", "import", "saves", "quick", "empty", status=1)
        self.cairn("slot", "import", "saves", "quick", "absent", status=1)
        self.cairn("slot", "import", "absent", "quick", "first", status=1)
        self.cairn("slot", "import", "saves/slots", "quick", "first", status=1)
        self.cairn("slot", "import", "saves", "quick", self.version, status=1)
        self.assertEqual(self.tree("."), before)

    def test_a_title_finds_its_slot_and_surprises_are_told(self):
        self.assertRegex(self.cairn("slot", "import", "saves", "Quick save", "first"), "^quick/")
        self.assertEqual(self.err, "")
        self.write("first/state.xml", "<oops")
        self.cairn("slot", "import", "saves", "quik", "first")
        self.assertIn("a new one is made", self.err)
        self.assertIn("state.xml", self.err)

    def test_no_command_writes_into_a_slot(self):
        before = self.tree("saves")
        world, state = f"{self.version}/files/world.data", f"{self.version}/files/state.xml"
        for words in (
            ["set", world, "gold", "100"],
            ["remove", world, "gold"],
            ["convert", "first/state.xml", world],
            ["salvage", "first/world.data", world],
            ["config", "set", state, "Video.Width", "8"],
            ["slot", "export", "saves", "quick", f"{self.version}/files/copy"],
        ):
            with self.subTest(words[0]):
                self.cairn(*words, status=1)
                self.assertIn("cairn slot export", self.err)
        self.assertEqual(self.tree("saves"), before)
        self.assertEqual(self.cairn("get", world, "gold").strip(), "5")
