import os

from command import CommandTest, data

ITEMS = data(
    '<list id="shop">',
    '  <array id="items">',
    "    <!-- first -->",
    "    <list>",
    '      <string id="name">axe</string>',
    '      <float id="price">1.5</float>',
    "    </list>",
    "  </array>",
    "</list>",
)


class Tables(CommandTest):
    def test_an_array_goes_out_and_is_merged_back(self):
        self.write("items.xml", ITEMS)
        self.cairn("convert", "items.xml", "items.csv", status=1)
        self.assertIn("--path", self.err)
        self.cairn("convert", "items.xml", "items.csv", "--path", "shop.items", "--decimal", "comma")
        self.assertEqual(self.read("items.csv"), b"name;price\r\naxe;1,5\r\n")
        self.write("items.txt", "Name\tPrice\r\naxe\t2,5\r\n".encode("utf-16"))
        self.cairn("convert", "items.txt", "items.xml", "--path", "shop.items", "--merge")
        self.assertEqual(self.read("items.xml").decode(), ITEMS.replace("1.5", "2.5"))

    def test_a_forgotten_merge_loses_nothing(self):
        self.write("items.xml", ITEMS)
        self.write("items.csv", "name\naxe\n")
        self.cairn("convert", "items.csv", "items.xml", "--path", "shop.items", status=1)
        self.assertEqual(self.read("items.xml").decode(), ITEMS)
        for old in (data('<array><list><string id="name">a</string><u_int8 id="hp">1</u_int8></list></array>'), "<Data><!-- cut"):
            self.write("old.xml", old)
            self.cairn("convert", "items.csv", "old.xml", status=1)
            self.assertEqual(self.read("old.xml").decode(), old)
        for _ in range(2):
            self.cairn("convert", "items.csv", "new.data", "--path", "shop.items")
        self.assertEqual(self.cairn("get", "new.data", "shop.items[0].name"), "axe\n")

    def test_an_export_spares_a_sheet_that_was_edited_since(self):
        export = ["convert", "items.xml", "items.csv", "--path", "shop.items"]
        self.write("items.xml", ITEMS)
        for _ in range(2):
            self.cairn(*export)
        self.write("items.csv", "name,price,notes\naxe,9,dear\n")
        self.cairn(*export, status=1)
        self.assertIn(b"dear", self.read("items.csv"))
        os.utime(self.folder / "items.csv", (1e9, 1e9))
        self.cairn(*export)
        self.assertEqual(self.read("items.csv"), b"name,price\r\naxe,1.5\r\n")

    def test_the_flag_that_an_error_names_settles_it(self):
        words = ["convert", "-", "-", "--from", "csv", "--to", "xml"]
        self.cairn(*words, stdin=b'name,price\naxe,"1,200"\n', status=1)
        self.assertRegex(self.err, "standard input:2: cell B2: .* --decimal point")
        self.assertIn(">1200<", self.cairn(*words, "--decimal", "point", stdin=b'name,price\naxe,"1,200"\n'))

    def test_options_of_tables_need_a_table(self):
        self.write("items.xml", ITEMS)
        for option in (["--path", "shop"], ["--merge"], ["--key", "name"], ["--header-row", "2"]):
            self.cairn("convert", "items.xml", "items.data", *option, status=2)
        self.cairn("convert", "items.xml", "items.xlsx", status=2)

    def test_a_workbook_and_a_bad_header_row_are_wrong_usage(self):
        self.write("items.xlsx", b"PK\3\4\0\0")
        self.cairn("convert", "items.xlsx", "items.xml", status=2)
        self.assertIn("workbook", self.err)
        for row in ("0", "-1"):
            self.cairn("convert", "items.csv", "items.xml", "--header-row", row, status=2)
            self.assertIn("range 1 to", self.err)

    def test_a_terminal_gets_no_control_characters(self):
        self.write("a.csv", "name\n\x1b[2J\n")
        self.cairn("convert", "a.csv", "a.data")
        self.assertNotIn("\x1b", self.on_terminal("convert", "a.data", "-", "--to", "csv"))
