import json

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
FOES = '{"foes": [{"id": "rat", "hp": 1}, {"id": "bat", "hp": 2}]}'
SCHEMA = '''{"cairn_schema": 1, "root": "sequence(R)",
"types": {"R": {"kind": "struct", "fields": {"id": {"type": "string"}, "hp": {"type": "u_int8"}}}}}'''


class Tables(CommandTest):
    def test_an_array_goes_out_and_is_merged_back(self):
        self.write("items.xml", ITEMS)
        self.cairn("convert", "items.xml", "items.csv", "--path", "shop.items[0]", status=1)
        self.cairn("convert", "items.xml", "items.csv", "--path", "shop.items", "--decimal", "comma", "--no-digests")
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

    def edit(self, name, old, new):
        self.assertIn(old.encode(), self.read(name))
        self.write(name, self.read(name).replace(old.encode(), new.encode()))

    def test_a_merge_lists_its_changes_and_a_dry_run_only_lists(self):
        self.write("foes.json", FOES)
        self.cairn("convert", "foes.json", "foes.csv")
        self.edit("foes.csv", "rat,1,", "rat,5,")
        self.cairn("set", "foes.json", "foes[1].hp", "9")
        before = self.read("foes.json")
        self.assertEqual(self.cairn("convert", "foes.csv", "foes.json", "--merge", "--dry-run"), "~ foes[id=rat].hp: 1 -> 5\n")
        self.assertEqual(self.read("foes.json"), before)
        self.assertEqual(self.cairn("convert", "foes.csv", "foes.json", "--merge"), "~ foes[id=rat].hp: 1 -> 5\n")
        self.assertEqual(self.cairn("get", "foes.json", "foes[*].hp"), "5\n9\n")

        self.edit("foes.csv", "bat,2,", "bat,3,")
        self.cairn("convert", "foes.csv", "foes.json", "--merge", status=1)
        self.assertIn("foes.csv:3: cell B3", self.err)
        self.cairn("convert", "foes.csv", "foes.json", "--merge", "--prefer", "sheet")
        self.assertEqual(self.cairn("get", "foes.json", "foes[*].hp"), "5\n3\n")

    def test_an_export_replaces_a_sheet_only_once_its_edits_are_merged(self):
        self.write("foes.json", FOES)
        export = ["convert", "foes.json", "foes.csv"]
        self.cairn(*export)
        self.cairn("set", "foes.json", "foes[1].hp", "9")
        self.cairn(*export)
        fresh = self.read("foes.csv")
        self.assertIn(b"bat,9,", fresh)
        with_notes = fresh.replace(b"\r\n", b",dear\r\n").replace(b",dear", b",notes", 1)
        for sheet in (fresh + b"imp,3\r\n", b"My foes\r\n\r\n" + fresh, with_notes, b"Dear diary\n", fresh.replace(b"rat,1,", b"rat,5,")):
            self.write("foes.csv", sheet)
            self.cairn(*export, status=1)
            self.assertEqual(self.read("foes.csv"), sheet)
        self.cairn("convert", "foes.csv", "foes.json", "--merge")
        self.cairn(*export)
        self.edit("foes.csv", "rat,5,", "rat,6,")
        self.cairn(*export, "--force")
        self.assertIn(b"rat,5,", self.read("foes.csv"))

    def test_a_sheet_without_a_key_or_without_digests_is_exported_again(self):
        for flags in ([], ["--no-digests"]):
            self.write("points.json", '[{"x": 1.5}]')
            for _ in range(2):
                self.cairn("convert", "points.json", f"{len(flags)}.csv", *flags)
            self.write("points.json", '[{"x": 2.5}]')
            self.cairn("convert", "points.json", f"{len(flags)}.csv", *flags, status=len(flags))

    def test_the_projects_key_matches_the_rows(self):
        self.write(".cairn.xml", data('<list id="*.json"><string id="key">foes=hp</string></list>'))
        self.write("foes.json", FOES)
        self.write("foes.csv", "id,hp\nmouse,1\n")
        self.cairn("convert", "foes.csv", "foes.json", "--merge")
        self.assertEqual(self.cairn("get", "foes.json", "foes[*].id"), "mouse\nbat\n")
        self.cairn("convert", "foes.csv", "foes.json", "--merge", "--key", "id", "--key", "hp")
        self.assertEqual(self.out, "")

    def test_other_commands_read_a_table_by_its_ending(self):
        self.write("row.json", SCHEMA)
        self.write(".cairn.xml", data('<list id="src/*.csv"><string id="schema">row.json</string></list>'))
        self.write("src/foes.csv", "id;hp\n12;1\nbat;2\n")
        self.write("old.tsv", "id\thp\n'12\t1\n")
        self.cairn("check", "src")
        self.assertEqual(self.cairn("verify", "src"), "src/foes.csv: ok (a table)\n")
        self.assertEqual(self.cairn("get", "src", "[0][id=bat].hp"), "src/foes.csv: 2\n")
        self.assertIn('<u_int8 id="hp">2<', self.cairn("show", "src/foes.csv"))
        self.assertIn("bat", self.cairn("diff", "old.tsv", "src/foes.csv", status=1))
        self.cairn("set", "src/foes.csv", "[0][0].hp", "3", status=1)
        self.assertEqual(self.read("src/foes.csv"), b"id;hp\n12;1\nbat;2\n")

        self.cairn("convert", "src", "out")
        self.assertEqual(self.cairn("diff", "src", "out"), "")
        self.write("src/foes.csv", "id,hp\nrat,300\nbat,2\nimp,x\n")
        self.assertRegex(self.cairn("check", "src", status=1), r"^src/foes.csv:2: cell B2: .*\nsrc/foes.csv:4: cell B4: .*\n$")

    def test_the_flag_that_an_error_names_settles_it(self):
        words = ["convert", "-", "-", "--from", "csv", "--to", "xml"]
        self.cairn(*words, stdin=b'name,price\naxe,"1,200"\n', status=1)
        self.assertRegex(self.err, "standard input:2: cell B2: .* --decimal point")
        self.assertIn(">1200<", self.cairn(*words, "--decimal", "point", stdin=b'name,price\naxe,"1,200"\n'))

    def test_options_of_tables_need_a_table(self):
        self.write("items.xml", ITEMS)
        for option in (["--path", "shop"], ["--merge"], ["--key", "name"], ["--no-digests"], ["--dry-run"], ["--header-row", "2"]):
            self.cairn("convert", "items.xml", "items.data", *option, status=2)
        self.cairn("convert", "items.xml", "items.xlsx", status=2)

    def test_a_workbook_and_a_bad_header_row_are_wrong_usage(self):
        self.write("items.xlsx", b"PK\3\4\0\0")
        self.cairn("convert", "items.xlsx", "items.xml", status=2)
        self.assertIn("workbook", self.err)
        for row in ("0", "-1"):
            self.cairn("convert", "items.csv", "items.xml", "--header-row", row, status=2)
            self.assertIn("range 1 to", self.err)

    def test_an_array_of_char_is_one_cell(self):
        fields = {"name": {"type": "array(char, 4)"}, "hp": {"type": "u_int8"}}
        self.write("s.json", json.dumps({"cairn_schema": 1, "root": "sequence(R)", "types": {"R": {"kind": "struct", "fields": fields}}}))
        self.write("a.csv", "name,hp\n12,1\n,2\n")
        self.cairn("convert", "a.csv", "a.json", "--schema", "s.json")
        self.assertEqual(json.loads(self.read("a.json")), [{"name": "12", "hp": 1}, {"name": "", "hp": 2}])

    def test_a_terminal_gets_no_control_characters(self):
        self.write("a.csv", "name\n\x1b[2J\n")
        self.cairn("convert", "a.csv", "a.data")
        self.assertNotIn("\x1b", self.on_terminal("convert", "a.data", "-", "--to", "csv"))
