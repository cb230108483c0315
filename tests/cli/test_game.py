import os
import unittest

from command import IS_WINDOWS, ROOT, WRAPPER, CommandTest, read_until_exit

GAME = [*WRAPPER, os.path.abspath(os.environ["CAIRN_GAME"]), "--home", "."]
ADDON = ROOT / "data" / "addons" / "gilded"


class Game(CommandTest):
    def play(self, keys, *words):
        return self.run_program([*GAME, "--keys", keys, *words]).replace("\r", "")

    def test_a_save_brings_back_the_state_and_the_changed_map(self):
        self.assertIn("gold: 100\n", self.play("dddkq", "--addon", ADDON))
        self.assertIn("1: Talan with 100 gold (needs gilded)", self.play("l"))
        self.assertIn("gold: 100\n################\n#...@...#", self.play("l1"))
        self.assertIn("gold: 1\n", self.play("dd"))

    def test_options_steer_autosaves(self):
        self.cairn("config", "set", "settings.xml", "Player.Name", "Ada")
        self.assertIn("[auto] Ada with 0 gold", self.play("....l", "--Game.StepsPerSecond=2", "--Game.AutosaveSeconds=1"))
        self.assertEqual(sorted(os.listdir(self.folder / "saves/slots")), ["auto-1", "auto-2"])
        self.assertNotIn(b"StepsPerSecond", self.read("settings.xml"))

    def test_slots_lists_health(self):
        self.play("kddk")
        self.assertIn("\tok\tTalan with 1 gold\t", self.cairn("slots", "saves"))
        (state,) = self.folder.glob("saves/slots/quick/*/files/state.data")
        state.write_bytes(bytes(len(state.read_bytes())))
        self.assertIn("damaged, has a good backup", self.cairn("slots", "saves", status=1))
        self.assertIn("state.data: the slot is damaged", self.err)
        self.assertIn("an earlier version was loaded instead\nLoaded Talan with 0 gold", self.play("l1"))
        self.cairn("slots", "absent", status=1)

    def test_which(self):
        self.write("game/a.xml", "")
        self.write("second/a.xml", "")
        self.assertEqual(self.cairn("which", "--save", "none", "--addon", "first", "--addon", "second", "--game", "game", "a.xml"), "second/a.xml\n")
        self.cairn("which", "--user", "user", "--game", "game", "b.xml", status=1)
        self.assertIn("tried user/b.xml, game/b.xml", self.err)

    @unittest.skipIf(IS_WINDOWS, "needs a POSIX terminal")
    def test_it_plays_by_keyboard(self):
        import pty
        import subprocess

        ours, theirs = pty.openpty()
        with subprocess.Popen(GAME, cwd=self.folder, stdin=theirs, stdout=theirs) as game:
            os.read(ours, 4096)
            os.write(ours, b"d\x1b[Ckq")
            read_until_exit(ours, game)
        self.assertEqual(game.returncode, 0)
        os.close(theirs)
        os.close(ours)
        self.assertIn("with 1 gold", self.cairn("slots", "saves"))
