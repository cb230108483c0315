import json
import os
import unittest

from command import ROOT, WRAPPER, CommandTest
from schema_model import schema_and_data

try:
    import jsonschema
except ImportError:
    jsonschema = None


def struct(name, fields, more=""):
    members = "".join(f'<list id="{id}"><string id="type">{type}</string>{notes}</list>' for id, type, notes in fields)
    return f'<list id="{name}"><string id="kind">struct</string>{more}<list id="fields">{members}</list></list>'


NAMES = '<list id="enumerators"><list id="fire"><s_int64 id="number">1</s_int64></list><list id="ice"><s_int64 id="number">2</s_int64></list></list>'
FIELDS = [
    ("name", "string(4)", '<bool id="required">1</bool><string id="description">A "name"</string>'),
    ("level", "u_int8", '<u_int8 id="default">1</u_int8><u_int8 id="minimum">1</u_int8><u_int8 id="maximum">99</u_int8>'),
    ("floor", "bit_field(s_int8, 3)", ""),
    ("speed", "optional(float)", ""),
    ("cell", "tuple(char, blob)", ""),
    ("element", "Element", ""),
    ("resists", "Resists", ""),
    ("counts", "map(u_int8, bool)", ""),
    ("tasks", "sequence(a|b/c, 2)", ""),
]
SCHEMA = (
    '<Data><u_int32 id="cairn_schema">1</u_int32><string id="root">Hero</string><list id="types">'
    + struct("Hero", FIELDS, '<u_int32 id="version">2</u_int32>')
    + f'<list id="Element"><string id="kind">enum</string>{NAMES}</list><list id="Resists"><string id="kind">flags</string>{NAMES}</list>'
    + '<list id="a|b/c"><string id="kind">variant</string><list id="alternatives">'
    + '<list id="Hero"><string id="type">Hero</string></list><list id="bool"><string id="type">bool</string></list></list></list>'
    + "</list></Data>"
)
GOOD = {
    "$schema": "s.json", "$version": 2, "name": "Ada", "level": 99, "floor": -4, "speed": "inf", "cell": ["a", "0F"], "element": "ice",
    "resists": "fire | ice", "counts": {"1": True},
    "tasks": [{"$type": "bool", "$value": True}, {"$type": "Hero", "$version": 2, "name": "", "speed": None}],
}
BAD = [
    ("name", "Adalbert"), ("level", 100), ("level", 1.5), ("floor", 4), ("speed", "fast"), ("cell", ["ab", ""]), ("cell", ["a", "0"]), ("cell", ["a"]),
    ("element", "mud"), ("resists", "fire|mud"), ("counts", {"1": 5}), ("counts", {"x": True}),
    ("levle", 1), ("$version", 3), ("tasks", [{"$type": "int"}]),
    ("tasks", [{"$type": "Hero", "$version": 2}]), ("tasks", [{"$type": "bool", "$value": 1}]),
]


@unittest.skipUnless(jsonschema and os.environ["CAIRN_HAS_JSON"] == "1", "needs Python's jsonschema and the feature json")
class JsonSchema(CommandTest):
    def validator(self, schema):
        described = json.loads(self.cairn("schema", "json", schema))
        jsonschema.Draft7Validator.check_schema(described)
        return jsonschema.Draft7Validator(described)

    def test_it_agrees_with_the_check(self):
        self.write("schema.xml", SCHEMA)
        validator = self.validator("schema.xml")
        self.assertEqual(validator.schema["definitions"]["Hero"]["properties"]["level"]["default"], 1)
        validator.validate(GOOD)
        self.write("good.json", json.dumps(GOOD))
        self.cairn("check", "--schema", "schema.xml", "good.json")
        for number, (key, value) in enumerate(BAD):
            self.assertFalse(validator.is_valid({**GOOD, key: value}), (key, value))
            self.write(f"bad/{number}.json", json.dumps({**GOOD, key: value}))
        self.cairn("check", "--schema", "schema.xml", "bad", status=1)
        self.assertEqual(len({line.split(":")[0] for line in self.out.splitlines()}), len(BAD))

    def test_it_takes_the_files_of_the_example_game(self):
        for schema, file in (("items.xml", "items.xml"), ("map.xml", "maps/cellar.xml")):
            self.cairn("convert", ROOT / "data/game" / file, "a.json", "--schema", ROOT / "data/schemas" / schema)
            self.validator(ROOT / "data/schemas" / schema).validate(json.loads(self.read("a.json")))

    def test_it_takes_whatever_is_written_for_random_schemas(self):
        for seed in range(10 if WRAPPER else int(os.environ.get("CAIRN_SCHEMA_SEEDS", 150))):
            schema, data = schema_and_data(seed)
            with self.subTest(seed=seed, schema=schema, data=data):
                self.write("schema.xml", schema)
                self.write("data.xml", data)
                self.cairn("convert", "data.xml", "data.json", "--schema", "schema.xml")
                self.validator("schema.xml").validate(json.loads(self.read("data.json")))
