"""The tools treat the version of a base class as they do a struct's own."""

from command import CommandTest, data


def knight(version, gold=1, rank=1):
    return data(f'<u_int32 id="$version:Person">{version}</u_int32>', f'<s_int32 id="gold">{gold}</s_int32>', f'<s_int32 id="rank">{rank}</s_int32>')


def schema(version):
    fields = "".join(f'<list id="{name}"><string id="type">s_int32</string></list>' for name in ("gold", "rank"))
    bases = f'<list id="base_versions"><list id="Person"><u_int32 id="version">{version}</u_int32></list></list>'
    struct = f'<list id="Knight"><string id="kind">struct</string>{bases}<list id="fields">{fields}</list></list>'
    return data('<u_int32 id="cairn_schema">1</u_int32>', '<string id="root">Knight</string>', f'<list id="types">{struct}</list>')


class BaseVersions(CommandTest):
    def test_a_merge_mixes_no_edits_of_two_versions(self):
        self.write("base.xml", knight(1))
        self.write("ours.xml", knight(2, gold=100))
        self.write("theirs.xml", knight(1, rank=2))
        self.cairn("merge", "base.xml", "ours.xml", "theirs.xml", status=1)
        self.assertIn("$version:Person", self.out + self.err)

    def test_a_patch_is_for_one_version(self):
        self.write("old.xml", knight(1))
        self.write("new.xml", knight(1, gold=5))
        self.write("mod/k.xml.patch", self.cairn("diff", "--patch", "old.xml", "new.xml"))
        self.write("game/k.xml", knight(1))
        self.assertEqual(self.cairn("resolve", "k.xml", "--game", "game", "--addon", "mod"), knight(1, gold=5))
        self.write("game/k.xml", knight(2))
        self.cairn("resolve", "k.xml", "--game", "game", "--addon", "mod", status=1)
        self.assertIn("give it that $version:Person", self.err)

    def test_a_salvage_marks_a_lost_version(self):
        self.write("k.xml", knight("x"))
        self.assertIn('<null id="$version:"/>', self.cairn("salvage", "k.xml", "-", "--to", "xml"))

    def test_a_schema_adds_the_current_version_on_request(self):
        self.write("s.xml", schema(3))
        self.write("k.xml", data('<s_int32 id="gold">1</s_int32>', '<s_int32 id="rank">1</s_int32>') + "\n")
        self.cairn("convert", "--schema", "s.xml", "k.xml", "out.xml", status=1)
        self.assertIn("has no $version:Person", self.err)
        self.cairn("convert", "--schema", "s.xml", "--current-version", "k.xml", "out.xml")
        self.assertEqual(self.cairn("get", "out.xml", "$version:Person"), "3\n")

    def test_a_version_must_not_go_back(self):
        self.write("old.xml", schema(3))
        self.write("new.xml", schema(2))
        self.assertIn("went back from version 3 to 2", self.cairn("schema", "compare", "old.xml", "new.xml", status=1))
