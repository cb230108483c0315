import ast
import collections
import copy
import json
import pickle
import re
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import cairn
import numpy

ROOT = Path(__file__).resolve().parents[2]

EVERYTHING = b"""<?xml version="1.0"?>
<!-- top -->
<Data>
  <!-- above -->
  <u_int8 id="level">7</u_int8> <!-- beside -->
  <float id="wear">0.1</float>
  <char id="mark">x</char>
  <s_int16 id="frame">1</s_int16>
  <u_int64 id="frame">18446744073709551615</u_int64>
  <string id="frame#1">another id</string>
  <string enc="hex">FF</string>
  <blob id="icon">00FF</blob>
  <record id="later" type="200">01</record>
  <array id="route" of="u_int16">
    3 <!-- first -->
    1 4
  </array>
  <array id="empty"/>
  <list id="pair">
    <s_int8>-1</s_int8>
    <null/>
  </list>
  <array id="bag">
    <!-- an axe -->
    <list>
      <string id="name">axe</string>
      <!-- inside -->
    </list>
  </array>
</Data>
"""


def schema_of(root, types=""):
    return f'<Data><u_int32 id="cairn_schema">1</u_int32><string id="root">{root}</string><list id="types">{types}</list></Data>'


def field(id, type, more=""):
    return f'<list id="{id}"><string id="type">{type}</string>{more}</list>'


HERO = schema_of(
    "Hero",
    '<list id="Hero"><string id="kind">struct</string><list id="fields">'
    + field("level", "u_int8", '<u_int8 id="minimum">1</u_int8><u_int8 id="maximum">99</u_int8>')
    + field("cell", "tuple(char, float)")
    + field("counts", "map(u_int16, u_int8)")
    + "</list></list>",
)


def records(value, **options):
    """In the standard layout, as a pickle leaves the file's own behind."""
    value = pickle.loads(pickle.dumps(value))
    return "".join(line.strip() for line in cairn.dumps(value, "xml", **options).decode().splitlines()[2:-1]).replace('"', "'")


class PackageTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.hero = self.folder / "hero.schema.xml"
        self.hero.write_text(HERO)
        caught = warnings.catch_warnings()
        caught.__enter__()
        self.addCleanup(caught.__exit__)
        warnings.simplefilter("error")

    def error_of(self, call, *arguments, **options):
        with self.assertRaises(cairn.Error) as caught:
            call(*arguments, **options)
        return caught.exception


class Values(PackageTest):
    def test_a_load_and_a_save_keep_everything_also_through_copies(self):
        value = cairn.loads(EVERYTHING)
        for same in (value, value.copy(), value | {}, copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
            self.assertEqual(cairn.dumps(same, "xml"), EVERYTHING)

    def test_the_released_files_come_back(self):
        files = [*ROOT.glob("tests/vectors/valid/*.xml"), *ROOT.glob("data/game/**/*.xml")]
        self.assertTrue(files)
        for file in files:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                value = cairn.load(file)
                self.assertEqual(cairn.diff(value, cairn.loads(cairn.dumps(value))), [], file)

    def test_values_are_dicts_and_lists(self):
        value = cairn.loads(EVERYTHING)
        self.assertEqual(json.dumps(value["bag"]), '[{"name": "axe"}]')
        self.assertEqual((value["route"], value["pair"], value["empty"]), ([3, 1, 4], [-1, None], []))
        self.assertEqual(value["route"][1:] + [5], [1, 4, 5])
        self.assertEqual(cairn.loads('<?xml version="1.0" encoding="ISO-8859-1"?><Data><string>é</string></Data>'), "é")
        self.assertEqual(value.get_all("frame"), [1, 2**64 - 1])
        self.assertEqual(value["frame#1"], "another id")
        for text in ("7", "null", "[]", '[{"a": [1, 2.5]}]'):
            self.assertEqual(cairn.loads(text), json.loads(text))
            self.assertEqual(json.loads(cairn.dumps(cairn.loads(text), "json")), json.loads(text))

    def test_a_save_keeps_the_layout_of_what_is_unchanged(self):
        text = b"<Data>\r\n\t<!-- why --><float id='a'>1.50</float>\r\n\t<s_int32 id='b'>1</s_int32>\r\n</Data>"
        value = copy.deepcopy(cairn.loads(text))
        value["b"] = 2
        self.assertEqual(cairn.dumps(value, "xml"), text.replace(b">1<", b">2<"))
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "a.xml")
            file.write_bytes(text)
            cairn.save(file, {"a": cairn.float32(1.5), "b": 3})
            self.assertEqual(file.read_bytes(), text.replace(b">1<", b">3<"))

    def test_comments_stay_with_their_records_when_values_are_rebuilt(self):
        lines = ["<Data><array id='a'>", "<string>x</string> <!--x-->", "<string>y</string> <!--y-->", "<!--z-->"]
        lines += ["<list><null id='n'/></list>", "<!--end-->", "</array></Data>"]
        value = cairn.loads("\n".join(lines))
        del value["a"][0]
        self.assertEqual(cairn.dumps(value, "xml").decode().splitlines(), lines[:1] + lines[2:])
        value["a"] = [value["a"][0], dict(value["a"][1])]
        self.assertEqual(cairn.dumps(value, "xml").decode().splitlines(), lines[:1] + lines[2:])

    def test_edits_keep_types_and_comments(self):
        value = cairn.loads(EVERYTHING)
        value.update(level=numpy.int64(8), wear=2, mark="y", route=[5, 6])
        value["pair"][0] = 3
        value["bag"].insert(0, {})
        value.add("frame", 0.5)
        text = records(value)
        for part in ("<u_int8 id='level'>8</u_int8> <!-- beside -->", "<float id='wear'>2<", "<char id='mark'>y<", "of='u_int16'>5 6<",
                     "<s_int8>3<", "<list/><!-- an axe -->", "<double id='frame'>0.5<"):
            self.assertIn(part, text)

    def test_new_values_get_their_types_from_wrappers_or_a_schema(self):
        self.assertEqual(
            records({"a": 1, "b": 2**40, "c": cairn.float32(1), "d": cairn.s_int8.array([1]), "e": (True, "x")}),
            "<s_int32 id='a'>1</s_int32><s_int64 id='b'>1099511627776</s_int64><float id='c'>1</float>"
            "<array id='d' of='s_int8'>1</array><array id='e'><bool>1</bool><string>x</string></array>",
        )
        self.assertEqual(
            records({"level": 3, "cell": ("a", 1), "counts": {5: 6}}, schema=self.hero),
            "<u_int8 id='level'>3</u_int8><list id='cell'><char>a</char><float>1</float></list>"
            "<array id='counts'><list><u_int16 id='key'>5</u_int16><u_int8 id='value'>6</u_int8></list></array>",
        )
        self.assertRaises(OverflowError, cairn.u_int8, 256)
        self.assertRaises(ValueError, cairn.u_int8, 1.5)

    def test_with_a_schema_a_time_and_a_version_are_never_guessed(self):
        schema = self.folder / "spell.schema.xml"
        schema.write_text(
            '<Data><u_int32 id="cairn_schema">1</u_int32><string id="root">Spell</string><list id="types"><list id="Spell">'
            '<string id="kind">struct</string><u_int32 id="version">2</u_int32><list id="fields">'
            '<list id="cooldown"><string id="type">duration(s_int64, 1, 1000)</string></list></list></list></list></Data>'
        )
        two_seconds = "<u_int32 id='$version'>2</u_int32><s_int64 id='cooldown'>2000000000</s_int64>"
        spell = cairn.loads('{"cooldown": "5s"}', schema=schema, current_version=True)
        self.assertEqual(spell, {"$version": 2, "cooldown": 5_000_000_000})
        for time in (2.0, "2s", 2_000_000_000):
            spell["cooldown"] = time
            self.assertEqual(records(spell, schema=schema), two_seconds)
        self.assertEqual(records({"cooldown": 2.0}, schema=schema, current_version=True), two_seconds)
        for unclear in ({"cooldown": 2.0}, {"$version": 2, "cooldown": 2}):
            self.assertEqual(self.error_of(cairn.dumps, unclear, schema=schema).code, "ambiguous")

    def test_an_ordered_dict_is_saved_in_its_own_order(self):
        for first, second in (("a", "b"), (1, 2)):
            ordered = collections.OrderedDict({first: "x", second: "y"})
            ordered.move_to_end(first)
            self.assertEqual(records(ordered), records({second: "y", first: "x"}))

    def test_numpy_reads_and_writes_arrays_in_place(self):
        value = cairn.loads(EVERYTHING)
        view = numpy.asarray(value["route"])
        self.assertEqual(view.dtype, numpy.uint16)
        view += 1
        self.assertEqual(value["route"], [4, 2, 5])
        value["route"] = view * 2.0
        self.assertIn("of='u_int16'>8 4 10<", records(value))
        value.update(route=numpy.ones((1, 2)), pair=(3, 4))
        self.assertIn("<array id='route'><array of='u_int16'>1 1</array></array><array id='empty'/><list id='pair'>", records(value))
        grid = numpy.arange(6, dtype=">i2").reshape(2, 3).T[::-1]
        self.assertEqual(cairn.loads(cairn.dumps(grid)), grid.tolist())
        self.assertEqual(records({"a": numpy.array([True, False])}), "<array id='a' of='bool'>1 0</array>")


class Files(PackageTest):
    def test_each_form_goes_by_its_ending_or_its_origin(self):
        rows = [{"name": "axe", "price": 3}]
        for name, start in (("a.data", b"\x1f\x8b"), ("a.xml", b"<?xml"), ("a.json", b"["), ("a.csv", b"name,"), ("a.tsv", b"name\t")):
            cairn.save(self.folder / name, rows)
            self.assertTrue((self.folder / name).read_bytes().startswith(start), name)
            self.assertEqual(cairn.load(self.folder / name), rows)
        cairn.save(self.folder / "a.ldtk", cairn.load(self.folder / "a.json"))
        self.assertEqual(json.loads((self.folder / "a.ldtk").read_text()), rows)

    def test_a_save_destroys_no_other_work(self):
        items, sheet = self.folder / "items.xml", self.folder / "items.csv"
        text = b'<Data><array id="items"><!-- why --><list><string id="name">axe</string></list></array><u_int8 id="tax">5</u_int8></Data>'
        items.write_bytes(text)
        cairn.save(sheet, cairn.load(items))
        for value, options in ((cairn.load(sheet), {}), ({"a": 1}, {"form": "binary"}), ({"a": 1}, {})):
            self.assertEqual(self.error_of(lambda: cairn.save(items, value, **options)).code, "already_exists")
            self.assertEqual(items.read_bytes(), text)
        sheet.write_bytes(sheet.read_bytes() + b"bow\r\n")
        self.assertEqual(self.error_of(cairn.save, sheet, cairn.load(items)).code, "already_exists")
        cairn.save(items, cairn.load(sheet), force=True)
        self.assertEqual(cairn.load(items), [{"name": "axe"}, {"name": "bow"}])
        self.assertEqual(self.error_of(cairn.save, self.folder / "a.yaml", {"a": 1}).code, "invalid")

    def test_a_save_spares_what_a_colleague_wrote_since_the_load(self):
        file = self.folder / "a.json"
        file.write_text('{"a": 1}')
        value = cairn.load(file)
        file.write_text('{"a": 1, "b": 2}')
        self.assertEqual(self.error_of(cairn.save, file, value).code, "already_exists")

    def test_a_table_keeps_its_columns_and_its_privacy(self):
        table = self.folder / "t.csv"
        table.write_bytes(b"id;bonus;spare;cost\r\na;;;0,5\r\nb;2;;6\r\n")
        table.chmod(0o600)
        rows = cairn.load(table)
        cairn.save(table, rows)
        del rows[1]
        cairn.save(table, rows)
        self.assertEqual(table.read_bytes(), b"id;bonus;spare;cost\r\na;;;0,5\r\n")
        cairn.save(self.folder / "t.data", rows)
        self.assertEqual((self.folder / "t.data").stat().st_mode & 0o777, 0o600)

    def test_errors_have_the_file_the_line_and_the_path(self):
        file = self.folder / "bad.json"
        file.write_text('{\n"level": 300}')
        error = self.error_of(cairn.load, file, schema=self.hero)
        self.assertEqual((error.code, error.file, error.line, error.path), ("out_of_range", str(file), 2, "level"))
        self.assertEqual(self.error_of(cairn.load, self.folder / "none").code, "not_found")
        table = self.folder / "a.csv"
        self.assertEqual(self.error_of(cairn.save, table, {"no": "array"}).file, str(table))

    def test_a_value_that_cannot_be_saved_leaves_the_file(self):
        file = self.folder / "a.xml"
        file.write_bytes(EVERYTHING)
        loop = []
        loop.append(loop)
        cases = (("level", 256, "level"), ("route", numpy.array([1, 0.5]), "route[1]"), ("bag", [1, {"x": {2}}], "bag[1].x"),
                 ("new", 2**64, "new"), ("new", numpy.zeros(1, complex), "new"), ("new", numpy.timedelta64(5, "s"), "new"),
                 ("new", numpy.ma.array([1]), "new"), ("new", loop, "new" + "[0]" * 128))
        for key, bad, path in cases:
            error = self.error_of(cairn.save, file, with_value(cairn.load(file), key, bad))
            self.assertEqual((error.file, error.path), (str(file), path))
        self.assertEqual(file.read_bytes(), EVERYTHING)

    def test_notices_are_warnings_of_the_caller(self):
        with self.assertWarns(cairn.Notice) as caught:
            cairn.dumps(cairn.loads(EVERYTHING))
        self.assertEqual(caught.filename, __file__)


def with_value(block, key, value):
    block[key] = value
    return block


class Tools(PackageTest):
    def test_json_that_was_loaded_without_its_schema_is_still_read_as_json(self):
        self.assertEqual(cairn.check(cairn.loads('{"cell": ["a", "inf"]}'), self.hero), [])

    def test_check(self):
        self.assertEqual([error.path for error in cairn.check({"level": 0, "cell": ["ab", 1], "x": 1}, self.hero)], ["level", "cell[0]", "x"])
        file = self.folder / "a.json"
        file.write_text('{\n"level": 0}')
        self.assertEqual([(error.line, error.code) for error in cairn.check_file(file, cairn.Schema(self.hero))], [(2, "out_of_range")])

    def test_a_conflict_is_listed_and_can_be_settled(self):
        sides = [{"a": number, "b": 1} for number in (1, 2, 3)]
        (conflict,) = cairn.merge(*sides).conflicts
        self.assertEqual((conflict.kind, conflict.ours.path, conflict.theirs.text), ("changed", "a", "3"))
        for form in ("xml", "json"):
            self.assertIn(b"<<<<<<<", cairn.dumps(cairn.merge(*sides).value, form))
        self.assertEqual(self.error_of(cairn.dumps, cairn.merge(*sides).value).code, "invalid")
        self.assertEqual(cairn.merge(*sides, winner="theirs").value, {"a": 3, "b": 1})

    def test_selectors_reach_repeated_ids_and_numbers(self):
        value = cairn.loads(EVERYTHING)
        self.assertEqual([match.value for match in cairn.select(value, "frame#1")], [2**64 - 1])
        for match in cairn.select(value, "route[.>2]"):
            match.set(0)
        self.assertEqual(value["route"], [0, 1, 0])
        by_number = {"m": {1: "a", 0: "b"}}
        cairn.select(by_number, "m[key=0].value")[0].set("c")
        self.assertEqual(by_number, {"m": {1: "a", 0: "c"}})

    def test_the_manual_prints_what_it_says(self):
        page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
        code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.S))
        shown = "".join(re.findall(r"```console\n(.*?)```", page, re.S)).splitlines()
        done = subprocess.run([sys.executable, "-c", code], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertTrue(shown)
        self.assertEqual(done.stdout.splitlines(), shown)


def declared_in(scope):
    """By name, what a scope of a stub declares: a function's number of parameters, a class's members, or None."""
    members = {}
    for node in scope.body:
        if isinstance(node, ast.FunctionDef):
            members[node.name] = len(node.args.posonlyargs + node.args.args)
        elif isinstance(node, ast.ClassDef):
            members[node.name] = declared_in(node)
        elif isinstance(node, ast.AnnAssign):
            members[node.target.id] = None
    return members


def defined_in(scope):
    """The same for the module itself. pybind11 begins each function's docstring with its signature."""
    members = {}
    for name, member in vars(scope).items():
        if name.startswith("_") and name != "__init__":
            continue
        if isinstance(member, type):
            members[name] = defined_in(member)
        elif callable(member):
            members[name] = len(re.findall(r"\b(?:self|arg\d+): ", getattr(scope, name).__doc__))
        else:
            members[name] = None
    return members


class Stub(unittest.TestCase):
    def test_the_stub_has_the_names_and_the_numbers_of_parameters_of_the_module(self):
        stub = ast.parse((ROOT / "base/python/cairn/_native.pyi").read_text())
        self.assertEqual(declared_in(stub), defined_in(cairn._native))
