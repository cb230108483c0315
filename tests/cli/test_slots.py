import os
import shutil

from command import ROOT, CommandTest, data

METADATA = ".cairn-metadata.xml"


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
        files = [path for path in root.rglob("*") if path.is_file() and path != root / METADATA]
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}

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
        self.assertFalse((self.folder / "copy" / METADATA).exists())

    def test_a_restored_backup_has_its_own_metadata(self):
        shutil.copytree(ROOT / "tests/released/1.0.0/saves", self.folder / "old")
        (slot,) = os.listdir(self.folder / "old/slots")
        (version,) = os.listdir(self.folder / "old/slots" / slot)
        manifest = f"old/backups/{slot}/{version}/manifest.data"
        self.cairn("slot", "export", "old", slot, "later")
        self.cairn("set", f"later/{METADATA}", "schema_version", "77")
        later = self.cairn("slot", "import", "old", slot, "later").strip()
        self.assertEqual(self.cairn("get", f"old/slots/{later}/manifest.data", "metadata.schema_version"), "77\n")

        self.cairn("slot", "export", "old", f"{slot}/{version}", "backup")
        restored = "old/slots/" + self.cairn("slot", "import", "old", slot, "backup").strip()
        self.assertFalse((self.folder / restored / "files" / METADATA).exists())
        for field in "title", "play_time", "game_version", "schema_version", "addons", "thumbnail", "extra":
            with self.subTest(field):
                path = "metadata." + field
                self.assertEqual(self.cairn("get", f"{restored}/manifest.data", path), self.cairn("get", manifest, path))

    def test_incomplete_metadata_stops_an_import(self):
        before = self.tree("saves")
        self.cairn("slot", "export", "saves", "quick", "copy")
        self.cairn("remove", f"copy/{METADATA}", "schema_version")
        self.cairn("slot", "import", "saves", "quick", "copy", status=1)
        self.assertIn(METADATA, self.err)
        self.assertIn("schema_version", self.err)
        self.assertEqual(self.tree("saves"), before)

    def test_both_of_two_rivals_are_listed_and_told(self):
        (self.folder / "laptop").mkdir()
        rival = self.cairn("slot", "import", "laptop", "quick", "first").strip()
        shutil.copytree(self.folder / "laptop/slots", self.folder / "saves/slots", dirs_exist_ok=True)
        own = self.version.removeprefix("saves/slots/")
        lines = [line.split("\t")[3:] for line in self.cairn("slots", "saves").splitlines()]
        self.assertEqual(lines, [[rival, "has a rival"], [own, "has a rival"]])
        self.cairn("slot", "export", "saves", "Quick save", "copy", status=1)
        self.assertIn("several saves have the title", self.err)
        self.cairn("slot", "export", "saves", "quick", "copy")
        self.assertIn(own, self.err)

    def test_a_damaged_save_of_another_machine_is_replaced_by_its_mended_copy(self):
        shutil.rmtree(self.folder / "saves/backups")
        os.remove(self.folder / self.version / "files/maps/inn")
        self.cairn("slot", "import", "saves", "quick", "first")
        self.assertEqual(len(self.cairn("slots", "saves").splitlines()), 1)

    def test_a_slot_travels_as_one_file(self):
        self.cairn("slot", "export", "saves", "quick", "sent.cairnslot", "--file")
        self.cairn("slot", "export", "saves", "quick", "sent.cairnslot", "--file", status=1)
        self.assertRegex(self.cairn("slot", "import", "other", "sent.cairnslot"), "^quick/")
        self.cairn("slot", "import", "other", "sent.cairnslot", status=1)
        self.assertIn("already is a slot", self.err)
        self.assertRegex(self.cairn("slot", "import", "other", "Report", "sent.cairnslot"), "^named-report-")
        self.cairn("slot", "export", "other", "Report", "copy")
        self.assertEqual(self.tree("copy"), self.tree("first"))
        self.cairn("slot", "import", "other", "first/world.data", status=1)
        self.assertIn("no exported slot", self.err)
        self.cairn("slot", "import", "other", "first", status=2)

    def test_an_import_keeps_the_metadata_and_the_backups(self):
        shutil.copytree(ROOT / "tests/released/1.0.0/saves", self.folder / "old")
        (slot,) = os.listdir(self.folder / "old/slots")
        for _ in range(4):
            self.cairn("slot", "import", "old", slot, "first")
        self.assertIn("Žofie's save", self.cairn("slots", "old"))
        self.assertEqual(len(list((self.folder / "old/backups" / slot).glob("*/manifest.data"))), 5)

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
        self.assertIn("so the metadata is that of " + self.version.removeprefix("saves/slots/"), self.err)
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
