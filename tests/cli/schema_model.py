"""Random schemas, each with random data that the game could have saved."""

import random
import struct
from dataclasses import dataclass, field
from typing import Callable

# Writes one record, given the attribute that holds its id.
Writer = Callable[[str], str]

INTEGERS = {"u_int8": (0, 2**8 - 1), "s_int16": (-(2**15), 2**15 - 1), "s_int64": (-(2**63), 2**63 - 1), "u_int64": (0, 2**64 - 1)}
TEXTS = [b"", b"axe", "\u00e9p\u00e9e".encode(), b"a\nb", b"\xff"]
NAMES = '<list id="enumerators"><list id="fire"><s_int64 id="number">1</s_int64></list><list id="ice"><s_int64 id="number">2</s_int64></list></list>'


def record(tag: str, attribute: str, content: object = "") -> str:
    return f"<{tag}{attribute}>{content}</{tag}>"


def named(name: str) -> str:
    return f' id="{name}"'


def as_float(number: float) -> float:
    rounded: float = struct.unpack("f", struct.pack("f", number))[0]
    return rounded


@dataclass
class Type:
    spelling: str
    write: Writer
    notes: str = ""
    may_be_null: bool = False


@dataclass
class Model:
    dice: random.Random
    definitions: list[str] = field(default_factory=list)
    objects: list[str] = field(default_factory=list)

    def one_of(self, tag: str, contents: list[object], attributes: str = "") -> Writer:
        return lambda at: record(tag, at + attributes, self.dice.choice(contents))

    def define(self, kind: str, content: str) -> str:
        name = f"Type{len(self.definitions)}"
        self.definitions.append(record("list", named(name), record("string", named("kind"), kind) + content))
        return name

    def integer(self, _depth: int) -> Type:
        tag = self.dice.choice(list(INTEGERS))
        return Type(tag, self.one_of(tag, [0, *INTEGERS[tag]]))

    def real(self, _depth: int) -> Type:
        tag = self.dice.choice(["float", "double"])
        if self.dice.random() < 0.3:
            return Type(tag, self.one_of(tag, ["0.1", "-0", "1e30", "inf", "-inf", "nan"]))
        ends = sorted(self.dice.sample([-float("inf"), -0.7, 0.1, 0.3, 1 / 3, 1e10, float("inf")], 2))
        if tag == "float" and self.dice.random() < 0.5:
            ends = [as_float(end) for end in ends]
        return Type(tag, self.one_of(tag, list(ends)), record("double", named("minimum"), ends[0]) + record("double", named("maximum"), ends[1]))

    def leaf(self, _depth: int) -> Type:
        ticks = record("s_int64", named("ticks"), 2**62) + record("s_int64", named("numerator"), 1) + record("s_int64", named("denominator"), 1)
        return self.dice.choice([
            Type("bool", self.one_of("bool", [0, 1])),
            Type("char", self.one_of("char", ["00", "41", "E9"], ' enc="hex"')),
            Type("string(8)", self.one_of("string", [text.hex() for text in TEXTS], ' enc="hex"')),
            Type("blob", self.one_of("blob", ["", "00FF"])),
            Type("block", self.one_of("list", ["", "<null/>", '<char id="a">b</char>', '<null id="a"/><null/>'])),
            Type("duration(s_int64, 1, 1000000000)", self.one_of("s_int64", [0, 7, -7000, 10**6, 60 * 10**9, 86400 * 10**9])),
            Type("duration(s_int64, 1, 1)", self.one_of("list", [ticks])),
            Type("duration(double, 1, 1)", self.one_of("double", [0, 0.1, 1e-9, 1e300, "inf", "nan"])),
            Type("bitset(2)", self.one_of("array", ["0 1"], ' of="bool"')),
        ])

    def enum(self, _depth: int) -> Type:
        if self.dice.random() < 0.5:
            return Type(self.define("enum", NAMES), self.one_of("string", ["fire", "ice"]))
        return Type(self.define("flags", NAMES), self.one_of("string", ["", "ice", "fire|ice"]))

    def sequence(self, depth: int) -> Type:
        element = self.any_type(depth - 1)
        count = self.dice.randrange(4)
        spelling = self.dice.choice([f"sequence({element.spelling})", f"array({element.spelling}, {count})"])
        return Type(spelling, lambda at: record("array", at, "".join(element.write("") for _ in range(count))), element.notes)

    def mapping(self, depth: int) -> Type:
        value = self.any_type(depth - 1)
        if self.dice.random() < 0.5:
            return Type(f"map(string, {value.spelling})", lambda at: record("list", at, value.write(named("$gold")) + value.write(named("a"))), value.notes)
        key = self.dice.choice([self.integer, self.enum, self.leaf])(0)
        return Type(
            f"multimap({key.spelling}, {value.spelling})",
            lambda at: record("array", at, record("list", "", key.write(named("key")) + value.write(named("value")))),
            value.notes,
        )

    def parts(self, depth: int) -> Type:
        parts = [self.any_type(depth - 1) for _ in range(self.dice.randint(1, 3))]
        return Type(f"tuple({', '.join(part.spelling for part in parts)})", lambda at: record("list", at, "".join(part.write("") for part in parts)))

    def nullable(self, depth: int) -> Type:
        held = self.any_type(depth - 1)
        if held.may_be_null:
            return held

        def write_pointer(at: str) -> str:
            self.objects.append(held.write(""))
            return record("list", at, record("u_int32", named("$ref"), len(self.objects) - 1))

        word, write, notes = self.dice.choice([("optional", held.write, held.notes), ("shared", write_pointer, "")])
        return Type(f"{word}({held.spelling})", lambda at: write(at) if self.dice.random() < 0.7 else record("null", at), notes, True)

    def structure(self, depth: int) -> Type:
        fields = {f"field{number}": self.any_type(depth - 1) for number in range(self.dice.randint(1, 4))}
        listed = "".join(record("list", named(name), record("string", named("type"), each.spelling) + each.notes) for name, each in fields.items())
        trait, extra = self.dice.choice([
            ("", ""),
            (record("u_int32", named("version"), 2), record("u_int32", named("$version"), 2)),
            (record("bool", named("keeps_unknown"), 1), record("u_int8", named("kept"), 2)),
        ])
        name = self.define("struct", trait + record("list", named("fields"), listed))
        return Type(name, lambda at: record("list", at, extra + "".join(each.write(named(id)) for id, each in fields.items())))

    def choice(self, depth: int) -> Type:
        held = self.dice.choice([self.leaf, self.sequence, self.nullable])(depth)
        is_struct = any(f'"{held.spelling}"><string id="kind">struct' in definition for definition in self.definitions)
        if is_struct:
            return held
        has_placeholder = self.dice.random() < 0.3
        alternatives = record("list", named("alternatives"), record("list", named("one"), record("string", named("type"), held.spelling)))
        name = self.define("base", record("bool", named("keeps_unknown"), int(has_placeholder)) + alternatives)
        stored = "griffin" if has_placeholder else "one"
        return Type(name, lambda at: record("list", at, record("string", named("$type"), stored) + held.write(named("$value"))))

    def any_type(self, depth: int) -> Type:
        leaves: list[Callable[[int], Type]] = [self.integer, self.real, self.leaf, self.leaf, self.enum]
        containers = [self.sequence, self.mapping, self.parts, self.nullable, self.structure, self.choice]
        return self.dice.choice([*leaves, *containers * depth])(depth)


def schema_and_data(seed: int) -> tuple[str, str]:
    """Both as XML."""
    model = Model(random.Random(seed))
    root = model.any_type(3)
    value = root.write("")
    if value.startswith("<list>") and not value.startswith('<list><u_int32 id="$ref">'):
        value = value.removeprefix("<list>").removesuffix("</list>")
    shared = record("array", named("$shared"), "".join(model.objects)) if model.objects else ""
    types = record("list", named("types"), "".join(model.definitions))
    schema = record("u_int32", named("cairn_schema"), 1) + record("string", named("root"), root.spelling) + types
    return record("Data", "", schema), record("Data", "", value + shared)
