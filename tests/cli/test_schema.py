from command import ROOT, CommandTest, data

ITEMS = ROOT / "data/schemas/items.xml"


def item(*lines):
    return data('<array id="items">', "<list>", *lines, "</list>", "</array>")


class Check(CommandTest):
    def test_every_mistake_in_a_folder_is_listed(self):
        self.write("data/good.xml", item('<char id="sign">a</char>'))
        self.write("data/.hidden", "junk")
        self.write("data/schema.xml", ITEMS.read_bytes())
        self.assertEqual(self.cairn("check", "--schema", "data/schema.xml", "data"), "")

        self.write("data/typo.xml", item('<char id="sign">a</char>', '<u_int32 id="wroth">1</u_int32>', '<u_int8 id="worth">300</u_int8>'))
        self.write("data/x.xml", "junk")
        lines = self.cairn("check", "--schema", "data/schema.xml", "data", "absent.xml", status=1).replace("\\", "/").splitlines()
        self.assertEqual(lines[0], 'data/typo.xml:6: items[0].wroth: unknown id; did you mean "worth"?')
        self.assertEqual([line.split(" ")[0] for line in lines[1:]], ["data/typo.xml:7:", "data/x.xml:", "absent.xml:"])

    def test_binary_and_standard_input(self):
        self.write("a.xml", item('<null id="name"/>', '<char id="sign">a</char>'))
        self.cairn("convert", "a.xml", "a.data")
        self.assertIn("a.data: items[0].name: ", self.cairn("check", "--schema", ITEMS, "a.data", status=1))
        self.assertIn("standard input:5: ", self.cairn("check", "--schema", ITEMS, "-", status=1, stdin=self.read("a.xml")))

    def test_a_check_of_nothing_does_not_pass(self):
        (self.folder / "empty").mkdir()
        self.cairn("check", "--schema", ITEMS, "empty", status=1)
        self.write("a.xml", data())
        self.cairn("check", "--schema", "a.xml", "a.xml", status=2)

    def test_a_mod_is_sent_to_resolve(self):
        for name in ("items.xml.patch", "mod.zip"):
            self.write(name, data())
            self.assertIn("cairn resolve --schema", self.cairn("check", "--schema", ITEMS, name, status=1))

    def test_a_missing_version(self):
        self.write("schema.xml", ITEMS.read_bytes())
        self.cairn("set", "schema.xml", "types.Catalogue.version", "1", "--type", "u_int32")
        self.write("a.xml", data())
        self.assertIn("$version", self.cairn("check", "--schema", "schema.xml", "a.xml", status=1))
        self.cairn("check", "--schema", "schema.xml", "a.xml", "--current-version")


class Compare(CommandTest):
    def test_only_a_breaking_change_fails(self):
        self.write("new.xml", ITEMS.read_bytes())
        self.cairn("set", "new.xml", "types.Item.fields.worth.type", "u_int64")
        self.assertEqual(self.cairn("schema", "compare", ITEMS, "new.xml"), "")
        self.assertIn("Item.worth: was u_int64", self.cairn("schema", "compare", "new.xml", ITEMS, status=1))

    def test_an_unsound_schema_is_named_with_its_line(self):
        self.write("new.xml", ITEMS.read_bytes())
        self.cairn("set", "new.xml", "root", "Catalog")
        self.cairn("schema", "compare", ITEMS, "new.xml", status=2)
        self.assertIn("new.xml:4: root: ", self.err)
