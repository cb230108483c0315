import json

from command import ROOT, CommandTest, data


def items(**prices):
    lists = (f'  <list><string id="name">{name}</string><u_int8 id="price">{price}</u_int8></list>' for name, price in prices.items())
    return data('<array id="items">', *lists, "</array>")


def tiles(paint=(), tile=7):
    rows = (" ".join(str(tile if (x, y) in paint else 0) for x in range(30)) for y in range(30))
    return data('<array id="tiles" of="u_int8">', *(f"  {row}" for row in rows), "</array>")


class ManyFiles(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("data/a.xml", items(axe=10, bow=30))
        self.write("data/sub/b.xml", items(axe=11))
        self.cairn("convert", "data/sub/b.xml", "data/sub/b.xml", "--to", "binary", "--force")
        self.write("data/c.xml", items(club=2))
        self.write("data/BIG.bmp", b"BM6\0\0\0\0\0")
        self.write("data/tiled.xml", "<map/>")

    def test_queries_and_bulk_edits(self):
        self.assertEqual(self.cairn("get", "data/a.xml", "items[price>5].name"), "axe\nbow\n")
        self.assertEqual(self.cairn("get", "--json", "data/a.xml", "items[1].name"), '"bow"\n')
        self.assertEqual(json.loads(self.cairn("get", "--json", "data/a.xml", "items[name=axe]")), [{"name": "axe", "price": 10}])
        untouched = self.read("data/c.xml")
        self.cairn("set", "data", "items[name=axe].price", "12")
        self.assertIn("set 2 records in 2 files", self.err)
        self.assertEqual(self.read("data/c.xml"), untouched)
        self.assertEqual(self.cairn("get", "data", "items[name=axe].price"), "data/a.xml: 12\ndata/sub/b.xml: 12\n")
        self.cairn("remove", "data/a.xml", "data/c.xml", "items[price<20]")
        self.assertEqual(json.loads(self.cairn("get", "--json", "data", "items[*].name")), {"data/a.xml": ["bow"], "data/sub/b.xml": ["axe"]})
        self.cairn("set", "data", "items[name=sword].price", "1", status=1)
        self.cairn("get", "data/a.xml", "absent.xml", "items", status=1)
        self.cairn("get", "data/a.xml", status=2)

    def test_verify_lists_every_bad_value_in_a_folder(self):
        self.write("data/bad.xml", items(axe=300, bow="x"))
        self.write("data/empty.data", "")
        self.assertEqual(self.cairn("verify", "data", status=1).count(": ok"), 3)
        for part in ("bad.xml:4: items[0].price", "bad.xml:5: items[1].price", "empty.data", "passed over 2 files"):
            self.assertIn(part, self.err)

    def test_format_takes_a_folder(self):
        self.cairn("convert", "data/a.xml", "data/a.data.gz")
        self.cairn("format", "--check", "data", status=1)
        self.cairn("format", "data")
        self.cairn("format", "--check", "data")
        self.assertEqual(self.read("data/tiled.xml"), b"<map/>")

    def test_convert_can_pass_over_or_copy_other_files(self):
        self.cairn("convert", "data", "failed", status=1)
        self.cairn("convert", "data", "skipped", "--others", "skip")
        self.assertEqual(sorted(path.name for path in (self.folder / "skipped").iterdir()), ["a.xml", "c.xml", "sub"])
        self.cairn("convert", "data", "copied", "--others", "copy")
        self.assertEqual(self.cairn("diff", "data", "copied"), "")
        self.write("data/cut.data", self.read("copied/a.xml")[:20])
        self.cairn("convert", "data", "copied", "--others", "copy", status=1)

    def test_diff_takes_folders(self):
        self.cairn("convert", "data", "new", "--others", "copy")
        self.write("new/a.xml", items(axe=12, longbow=30))
        self.write("new/tiled.xml", "<map></map>")
        (self.folder / "new/c.xml").rename(self.folder / "new/d.xml")
        self.assertEqual(
            self.cairn("diff", "data", "new", status=1).splitlines(),
            [
                "a.xml:",
                "~ items[name=axe].price: 10 -> 12",
                "> items[name=longbow]: renamed from items[name=bow]",
                "- c.xml: the file is gone",
                "+ d.xml: a new file",
                "~ tiled.xml: differs, and is no data file",
            ],
        )

    def test_diff_says_where_only_one_version_is_data(self):
        self.cairn("convert", "data", "new", "--others", "copy")
        self.write("new/tiled.xml", items(axe=1))
        for folders in (("data", "new"), ("new", "data")):
            self.assertEqual(self.cairn("diff", *folders, status=1), "~ tiled.xml: differs, and only one of the two is a data file\n")

    def test_check_goes_by_the_project_file(self):
        self.cairn("check", "data/a.xml")
        self.assertIn("only the form of 1 file", self.err)
        self.write("schemas/items.xml", (ROOT / "data/schemas/items.xml").read_bytes())
        self.write(".cairn.xml", data('<list id="data/a.xml"><string id="schema">schemas/items.xml</string></list>'))
        self.assertIn("data/a.xml:4: items[0].price: unknown id", self.cairn("check", ".", status=1))
        self.write("data/a.xml", (ROOT / "data/game/items.xml").read_bytes())
        self.cairn("check", "data")


class Readable(CommandTest):
    def test_strings_are_escaped_and_ids_are_renamed(self):
        self.write("a.xml", data('<string id="s">a" -> "b\\&#10;</string><u_int8 id="energy">5</u_int8>'))
        self.write("b.xml", data('<string id="s">c</string><u_int8 id="stamina">5</u_int8>'))
        self.assertEqual(self.cairn("diff", "a.xml", "b.xml", status=1), '~ s: "a\\" -> \\"b\\\\\\x0A" -> "c"\n> stamina: renamed from energy\n')

    def test_a_grid_keeps_its_rows_and_its_changes_come_as_areas(self):
        square = {(x, y) for x in range(3, 23) for y in range(4, 24)}
        self.write(".cairn.xml", data('<list id="*.xml"><string id="grid">tiles=30</string></list>'))
        self.write("base.xml", tiles())
        self.write("ours.xml", tiles(square))
        self.write("theirs.xml", tiles(square, 8))
        self.assertEqual(self.cairn("diff", "base.xml", "ours.xml", status=1), "~ tiles[x=3..22, y=4..23]: 0 -> 7 (400 cells)\n")
        self.cairn("merge", "base.xml", "ours.xml", "theirs.xml", status=1)
        self.assertEqual(self.err.count("conflict"), 1)
        our_rows, their_rows = tiles(square).splitlines(), tiles(square, 8).splitlines()
        marked = [*our_rows[:7], "<<<<<<< ours", *our_rows[7:27], "=======", *their_rows[7:27], ">>>>>>> theirs", *our_rows[27:]]
        self.assertEqual(self.read("ours.xml").decode().splitlines(), marked)
        self.cairn("set", "base.xml", "tiles[31]", "7")
        self.assertEqual(self.read("base.xml").decode(), tiles({(1, 1)}))

    def test_a_key_that_matches_nothing_changes_nothing(self):
        self.write("a.xml", items(axe=1))
        self.write("b.xml", items(axe=2))
        self.cairn("merge", "a.xml", "a.xml", "b.xml", "--key", "itmes=name", status=2)
        self.assertEqual(self.read("a.xml").decode(), items(axe=1))
        self.cairn("diff", "a.xml", "b.xml", "--key", "items=nmae", status=2)
