import io
import os
import select
import shutil
import subprocess
import time
import unittest
import zipfile

from command import IS_WINDOWS, ROOT, CommandTest, data
from test_game import GAME

needs_zip = unittest.skipIf(os.environ.get("CAIRN_HAS_ZIP") == "0", "built without the feature zip")
ADDONS = ROOT / "data" / "addons"


def items(*elements):
    return data('<array id="items">', *(f'<list><string id="name">{name}</string>{more}</list>' for name, more in elements), "</array>")


def price(number):
    return f'<u_int32 id="price">{number}</u_int32>'


def zipped(files, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as out:
        for name, text in files.items():
            out.writestr(name, text)
    return archive.getvalue()


class Mods(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("game/defs/items.xml", items(("axe", price(1)), ("bow", price(2))))

    def resolve(self, *words, status=0):
        return self.cairn("resolve", "--game", "game", "defs/items.xml", *words, status=status).replace("\r", "")

    def test_a_patch_from_diff_gives_the_other_file(self):
        self.write("mine.xml", items(("net", price(3)), ("bow", price(4))))
        self.write("mod/defs/items.xml.patch", self.cairn("diff", "--patch", "game/defs/items.xml", "mine.xml"))
        self.assertNotIn("$replace", self.out)
        self.assertEqual(self.resolve("--addon", "mod"), self.cairn("show", "mine.xml").replace("\r", ""))
        self.cairn("diff", "--patch", "game", "mod", status=2)
        self.cairn("diff", "--patch", "mine.xml", "absent.xml", status=2)

    def test_origins_stay_comments(self):
        self.write("a---b/defs/items.xml.patch", items(("bow", price(5) + '<array id="n" of="u_int8">1 2\n3</array>')))
        shown = self.resolve("--addon", "a---b", "--origins")
        self.assertIn("1</u_int32> <!-- game/defs/items.xml:4 -->", shown)
        self.assertIn("5</u_int32> <!-- a-\\x2D-b/defs/items.xml.patch:4 -->", shown)
        self.assertEqual((shown.count("patch:4"), shown.count("patch:5")), (2, 1))
        self.write("shown.xml", shown)
        self.cairn("verify", "shown.xml")

    def test_keys_and_mistakes_come_from_the_schema(self):
        self.write("mod/items.xml.patch", (ADDONS / "chandler/items.xml.patch").read_text().replace(">7<", ">70000<"))
        words = ["resolve", "--addon", "mod", "--game", ROOT / "data/game", "items.xml"]
        self.assertIn("70000", self.cairn(*words, "--key", "items=sign"))
        self.assertIn("70000", self.cairn(*words, "--schema", ROOT / "data/schemas/items.xml", status=1))
        self.assertIn("mod/items.xml.patch:7: items[0].worth: ", self.err)
        self.cairn(*words, "--schema", "absent.xml", status=2)

    def test_keys_come_from_the_project_file(self):
        self.write(".cairn.xml", data('<list id="game/**/*.xml"><string id="key">items=price</string></list>'))
        self.write("mod/defs/items.xml.patch", items(("sling", price(2))))
        self.assertIn("sling", self.resolve("--addon", "mod"))

    @needs_zip
    def test_archives_as_tools_make_them(self):
        class Pipe(io.BytesIO):
            def seek(self, *arguments):
                raise OSError

        patch = items(("bow", price(9)))
        streamed = Pipe()
        with zipfile.ZipFile(streamed, "w", zipfile.ZIP_DEFLATED) as out, out.open("defs/items.xml.patch", "w", force_zip64=True) as entry:
            entry.write(patch.encode())
        archives = [streamed.getvalue(), zipped({"Mod/DEFS/Items.xml.patch": patch, "__MACOSX/._Mod": "x"}, zipfile.ZIP_STORED)]
        archives.append(zipped({"x-main/x/cairn-addon.xml": data('<string id="id">x</string>'), "x-main/x/defs/items.xml.patch": patch}))
        archives.append(zipped({"defs/items.xml.patch": patch, **{f"f/{n}": "" for n in range(66000)}}, zipfile.ZIP_STORED))
        for archive in archives:
            self.write("mod.pak", archive)
            self.assertIn(price(9), self.resolve("--addon", "mod.pak"))
            self.assertEqual(self.err, "")
        self.write("mod.zip", zipped({"gfx/é.png": "x", "b": ""}))
        self.assertEqual(self.cairn("which", "--addon", "mod.zip", "--game", "game", "gfx/e\u0301.png"), "mod.zip/gfx/é.png\n")

    @needs_zip
    def test_bzip2_is_read(self):
        self.write("mod.zip", zipped({"defs/items.xml.patch": items(("bow", price(9)))}, zipfile.ZIP_BZIP2))
        self.assertIn(price(9), self.resolve("--addon", "mod.zip"))

    def test_resolve_fails_on_a_missing_add_on_and_on_a_dead_patch(self):
        self.write("mod/defs/items.xml.patch", items(("bwo", price(9))))
        for addon in ("mdo", "mod"):
            self.assertEqual(self.resolve("--addon", addon, status=1), "")
            self.assertIn(addon, self.err)

    def test_mods_lists_the_order_every_mistake_and_every_clash(self):
        def manifest(name, needs):
            text = data(f'<string id="id">{name}</string><string id="version">1.0</string><array id="needs"><string>{needs}</string></array>')
            self.write(f"mods/{name}/cairn-addon.xml", text)

        manifest("c", "a")
        self.write("game/axe.png", "")
        for name, number in (("a", 5), ("c", 6)):
            self.write(f"mods/{name}/defs/items.xml.patch", items(("axe", price(number))))
            self.write(f"mods/{name}/axe.png", name)
            self.write(f"mods/{name}/README.md", name)
        self.write("mods/a/map.xml", "<map/>")
        order = self.cairn("mods", "--game", "game", "mods").replace("\r", "")
        self.assertEqual(order, "c\t1.0\tmods/c\tc\na\t\tmods/a\ta\n")
        self.assertIn("c/defs/items.xml.patch:4: items[0].price: sets this, and so overrules mods/a/defs/items.xml.patch:4", self.err)
        self.assertIn("mods/a/axe.png: has no effect", self.err)
        self.assertIn("0 mistakes, 2 clashes", self.err)

        manifest("d", "absent")
        self.write("mods/e/defs/items.xml.patch", items(("net", price(1)), ("bow", '<u_int32 id="prcie">1</u_int32>')))
        self.write("mods/e/items.xml.patch", items())
        self.write("mods/e/new.xml", "<Data>")
        self.write("mods/b/defs/items.xml", items(("axe", price(1))))
        self.cairn("mods", "--game", "game", "mods", status=1)
        for place in ("d: needs absent", "e/defs/items.xml.patch:4: items[0]", "items[1].prcie", "e/items.xml.patch: has no file", "e/new.xml:1"):
            self.assertIn(place, self.err)
        self.assertIn("5 mistakes", self.err)
        self.assertEqual(self.cairn("mods", "--game", "game", "mods", "--enable", "b").split("\t")[0], "b")
        self.cairn("mods", "--game", "absent", "mods", status=1)
        self.cairn("mods", "--game", "game", "absent", status=1)

    def test_mods_checks_against_the_project_files_schemas(self):
        shutil.copytree(ROOT / "data/game", self.folder / "cellar")
        shutil.copy(ROOT / "data/schemas/items.xml", self.folder / "schema.xml")
        self.write(".cairn.xml", data('<list id="cellar/items.xml"><string id="schema">schema.xml</string></list>'))
        self.cairn("mods", "--game", "cellar", ADDONS)
        self.write("mods/a/items.xml.patch", (ADDONS / "chandler/items.xml.patch").read_text().replace(">7<", ">70000<"))
        self.cairn("mods", "--game", "cellar", "mods", status=1)
        self.assertIn("mods/a/items.xml.patch:7: items[0].worth: ", self.err)

        self.write(".cairn.xml", data('<list id="game/defs/*.xml"><string id="key">items=price</string></list>'))
        self.write("twins/a/defs/items.xml", items(("axe", price(1)), ("bow", price(1))))
        self.cairn("mods", "--game", "game", "twins", status=1)
        self.assertIn("twins/a/defs/items.xml:", self.err)

    def test_the_game_leaves_out_a_faulty_add_on_and_those_that_need_it(self):
        self.write("bad/items.xml.patch", data('<u_int32 id="itmes">1</u_int32>'))
        self.write("more/cairn-addon.xml", data('<string id="id">more</string><array id="needs"><string>bad</string></array>'))
        screen = self.run_program([*GAME, "--keys", "dd", "--addon", "bad", "--addon", "more", "--addon", ADDONS / "gilded"])
        for text in ("gold: 100", "Left out bad: bad/items.xml.patch", "Left out more: needs bad"):
            self.assertIn(text, screen)

    @needs_zip
    def test_archives_that_cant_be_used(self):
        sound = zipped({"defs/items.xml": items(*[("axe", price(n)) for n in range(50)])})
        encrypted = bytearray(sound)
        encrypted[6] |= 1
        encrypted[sound.rindex(b"PK\1\2") + 8] |= 1
        imploded = bytearray(sound)
        imploded[8] = imploded[sound.rindex(b"PK\1\2") + 10] = 6
        cases = {"is encrypted": encrypted, "method 6": imploded, "cut short": sound[:-30]}
        cases["is damaged"] = sound[:60] + bytes(8) + sound[68:]
        for cause, archive in cases.items():
            self.write("mod.zip", bytes(archive))
            self.resolve("--addon", "mod.zip", status=1)
            self.assertRegex(self.err, f"mod.zip.*{cause}")

        link = zipfile.ZipInfo("defs/items.xml")
        link.create_system, link.external_attr = 3, 0o120777 << 16
        self.write("mod.zip", zipped({link: "../elsewhere"}))
        self.assertIn("axe", self.resolve("--addon", "mod.zip"))
        self.assertIn("symbolic link", self.err)

    @unittest.skipIf(IS_WINDOWS, "needs symbolic links")
    def test_links_that_lead_back_end_the_listing(self):
        for name in ("up", "again"):
            os.symlink("..", self.folder / "game/defs" / name)
        self.assertIn("axe", self.resolve())

    @needs_zip
    @unittest.skipIf(IS_WINDOWS, "needs a POSIX terminal")
    def test_the_game_loads_a_zipped_mod_and_a_patch_and_reloads_its_items(self):
        import pty

        shutil.make_archive(self.folder / "gilded", "zip", ADDONS, "gilded")
        shutil.copytree(ADDONS / "chandler", self.folder / "chandler")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)

        def wait_for(text):
            shown = b""
            deadline = time.monotonic() + 120
            while text not in shown:
                self.assertLess(time.monotonic(), deadline, shown[-2000:])
                self.assertTrue(select.select([ours], [], [], 120)[0], shown)
                shown += os.read(ours, 4096)

        words = [*GAME, "--addon", "chandler", "--addon", "gilded.zip"]
        with subprocess.Popen(words, cwd=self.folder, stdin=theirs, stdout=theirs) as game:
            try:
                os.close(theirs)
                wait_for(b"gold: 0")
                os.write(ours, b"dd")
                wait_for(b"gold coin")
                self.write("chandler/items.xml.patch", self.read("chandler/items.xml.patch").replace(b"beeswax", b"tallow"))
                wait_for(b"reloaded")
                os.write(ours, b"dddssaaa")
                wait_for(b"tallow candle")
            finally:
                game.kill()
