"""Random edits by two people to a file whose objects each have a hidden identity, so the true merge is known.

Two histories are left out, as their files are just those of another history: an object that is replaced by its exact
double, and an id that is given to a new object.
"""

import itertools
import json
import random
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

# The field "zone" isn't stored. It names the list that holds the object.
Fields = dict[str, object]
# By hidden identity, in the file's order.
Objects = dict[int, Fields]
# For each zone, the stored fields of its objects.
Zones = dict[str, list[Fields]]
KINDS = {"goblin": 10, "orc": 30, "crate": 10, "chest": 50, "torch": 1}
# What two ancestors disagree on. It equals nothing that a side has.
DISPUTED = object()


def document(lines: list[str]) -> str:
    return '<?xml version="1.0"?>\n<Data>\n' + "".join(f"  {line}\n" for line in lines) + "</Data>\n"


def record(name: str, value: object) -> str:
    element = "string" if isinstance(value, str) else "s_int32"
    return f'<{element} id="{name}">{value}</{element}>'


@dataclass
class Case:
    base: str
    ours: str
    theirs: str
    # Whether a merged file is right. Where the two people's intents clash, none is.
    is_right: Callable[[str], bool]
    flags: list[str] = field(default_factory=list)
    # Other files that the merge needs.
    files: dict[str, str] = field(default_factory=dict)
    # In a criss-cross merge, the two common ancestors, which `base` is the base of.
    ancestors: tuple[str, str] | None = None


def merged_value(base: object, ours: object, theirs: object) -> object:
    if ours == base:
        return theirs
    return ours if theirs in (base, ours) else DISPUTED


def merged_object(base: Fields | None, ours: Fields | None, theirs: Fields | None) -> Fields | None:
    if base and ours and theirs:
        return {name: merged_value(base[name], ours[name], theirs[name]) for name in base}
    whole = merged_value(base, ours, theirs)
    return whole if whole is None or isinstance(whole, dict) else dict.fromkeys(ours or theirs or {}, DISPUTED)


def true_objects(base: Objects, ours: Objects, theirs: Objects) -> Objects:
    merged = {identity: merged_object(base.get(identity), ours.get(identity), theirs.get(identity)) for identity in {**ours, **theirs}}
    return {identity: fields for identity, fields in merged.items() if fields}


def stored(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if name != "zone"}


def is_same_object(before: Fields, after: Fields) -> bool:
    """An object of which no value is left is a new one. So is one that has another id, and other data too."""
    kept = {name for name in stored(after) if before[name] == after[name]}
    return bool(kept) and ("id" not in after or "id" in kept or len(kept) == len(stored(after)) - 1)


def is_subsequence(some: list[Fields], whole: list[Fields]) -> bool:
    rest = iter(whole)
    return all(one in rest for one in some)


def has_true_order(merged: list[Fields], zone: str, truth: Objects, versions: list[Objects]) -> bool:
    """A side's order holds unless the other changed it. If both did, each pair's order is a value that is merged."""
    first, *later = [[one for one in objects if objects[one]["zone"] == zone] for objects in versions]
    is_reordered = [[one for one in side if one in first] != [one for one in first if one in side] for side in later]
    base, ours, theirs = [[one for one in order if one in truth and truth[one]["zone"] == zone] for order in (first, *later)]
    for side, is_overruled in ((ours, is_reordered[1]), (theirs, is_reordered[0])):
        if not is_overruled and not is_subsequence([stored(truth[one]) for one in side], merged):
            return False
    for pair in itertools.combinations([one for one in base if one in ours and one in theirs], 2):
        is_swapped = any(side.index(pair[0]) > side.index(pair[1]) for side in (ours, theirs))
        if not is_subsequence([stored(truth[one]) for one in (pair[::-1] if is_swapped else pair)], merged):
            return False
    return True


def has_a_double(base: Objects, side: Objects, touched: set[int]) -> bool:
    """Whether an exact double was made of an object that changed or left, or slid into the place of one."""

    def place(objects: Objects, one: int, others: set[int]) -> object:
        zone = objects[one]["zone"]
        return zone, [it for it in itertools.takewhile(lambda it: it != one, objects) if it not in others and base[it]["zone"] == zone]

    for zone in {fields["zone"] for fields in base.values()}:
        before, after = ([one for one in objects if objects[one]["zone"] == zone] for objects in (base, side))
        is_equal = [stored(base[old]) == stored(side[new]) for old, new in zip(before, after)]
        leaves_no_trace = len(before) == len(after) and is_equal.count(False) <= len(touched & set(before))
        if leaves_no_trace and any(same and old != new for same, old, new in zip(is_equal, before, after)):
            return True
    for old, new in itertools.product(touched & set(base), side):
        if old != new and stored(base[old]) == stored(side[new]):
            if new in touched or (old not in side or side[old] == base[old]) and place(base, old, touched | {new}) == place(side, new, touched | {new}):
                return True
    return False


def doubles_an_object(base: Objects, side: Objects, other: Objects) -> bool:
    """Whether a side added, edited or moved the exact double of another object that the other side edited or moved."""

    def earlier(objects: Objects, one: int, both: Objects) -> list[int]:
        return [it for it in itertools.takewhile(lambda it: it != one, objects) if it in base and it in both]

    def touched(objects: Objects) -> list[int]:
        return [one for one in objects if objects[one] != base.get(one) or earlier(objects, one, objects) != earlier(base, one, objects)]

    return any(side[one] == other[it] for one in touched(side) for it in touched(other) if it != one and it in base)


@dataclass
class World:
    """One kind of data. `make` gives a new object's fields, and `change` edits some."""

    dice: random.Random
    make: Callable[[int], Fields]
    change: Callable[[Fields], None]
    write: Callable[[Zones], str]
    read: Callable[[str], Zones]
    zones: list[str]
    # The field that a rename changes, and whether it is an identity.
    name: str | None = None
    is_keyed: bool = False
    deeds: tuple[str, ...] = ("append", "insert", "delete", "delete", "replace", "reorder", "swap", "rename", "succeed", "move", "copy")
    last_identity: int = 0
    # The kinds of edit that the last two sides made.
    done: set[str] = field(default_factory=set)

    def new(self, zone: object) -> tuple[int, Fields]:
        self.last_identity += 1
        return self.last_identity, {**self.make(self.last_identity), "zone": zone}

    def start(self) -> Objects:
        return dict(self.new(self.dice.choice(self.zones)) for _ in range(self.dice.choice([1, 2, 3, 5, 8, 12, 20, 40])))

    def edit(self, items: list[tuple[int, Fields]]) -> list[int]:
        """Returns the objects that it touched."""
        dice = self.dice
        deed = dice.choice(("change",) * 7 + self.deeds) if items else "append"
        self.done.add(deed)
        position = dice.randrange(len(items)) if items else 0
        identity, fields = items[position] if items else (0, {})
        if deed == "change":
            self.change(fields)
        elif deed in ("append", "insert", "copy"):
            added, own = self.new(dice.choice(self.zones))
            if deed == "copy" and not self.is_keyed:
                own.update(fields)
            items.insert(len(items) if deed == "append" else position, (added, own))
            return [added]
        elif deed in ("delete", "replace"):
            items[position:position + 1] = [self.new(fields["zone"])] * (deed == "replace")
        elif deed in ("reorder", "move"):
            fields["zone"] = dice.choice(self.zones) if deed == "move" else fields["zone"]
            items.insert(dice.randrange(len(items)), items.pop(position))
        elif deed == "swap":
            other = dice.randrange(len(items))
            items[position], items[other] = items[other], items[position]
            return [identity, items[position][0]]
        elif deed == "shift":
            items.append(self.new(fields["zone"]))
            return [items.pop(0)[0]]
        elif self.name:
            # A successor is a new object under the old name, which a key never is.
            added, own = self.new(fields["zone"])
            fields[self.name], own[self.name] = own[self.name], fields[self.name]
            if deed == "succeed" and not self.is_keyed:
                items.insert(position + dice.randrange(2), (added, own))
        return [identity]

    def edited(self, base: Objects) -> Objects:
        earlier = self.done
        while True:
            self.done = set(earlier)
            items = [(identity, dict(fields)) for identity, fields in base.items()]
            touched = {identity for _ in range(self.dice.randint(1, 4)) for identity in self.edit(items)}
            side = dict(item if item[0] not in base or is_same_object(base[item[0]], item[1]) else (self.new(None)[0], item[1]) for item in items)
            if not has_a_double(base, side, touched | (set(side) - set(base))):
                return side

    def text(self, objects: Objects) -> str:
        return self.write({zone: [stored(fields) for fields in objects.values() if fields["zone"] == zone] for zone in self.zones})

    def has_a_true_place(self, one: int, base: Objects, ours: Objects, theirs: Objects) -> bool:
        """Not if both sides put it into another list, or if it counts as a new element there: by its new key, or
        without a key, because it was changed by a side that also changed the order."""
        if not all(one in objects for objects in (base, ours, theirs)):
            return True
        if base[one]["zone"] not in (ours[one]["zone"], theirs[one]["zone"]):
            return False
        if self.is_keyed and self.name:
            return base[one][self.name] == ours[one][self.name] == theirs[one][self.name]
        return all(side[one] == base[one] or [it for it in side if it in base] == [it for it in base if it in side] for side in (ours, theirs))

    def both_edited(self, ours: Objects, theirs: Objects) -> tuple[Objects, Objects]:
        while True:
            self.done = set()
            sides = self.edited(ours), self.edited(theirs)
            if not (doubles_an_object(ours, sides[0], sides[1]) or doubles_an_object(theirs, sides[1], sides[0])):
                return sides

    def judge(self, base: Objects, ours: Objects, theirs: Objects, checks_order: bool = True) -> Callable[[str], bool]:
        truth = true_objects(base, ours, theirs)
        placed = {one: fields for one, fields in truth.items() if self.has_a_true_place(one, base, ours, theirs)}
        # What both sides added alike may be one addition.
        additions = [Counter(json.dumps(fields, sort_keys=True) for identity, fields in side.items() if identity not in base) for side in (ours, theirs)]

        def is_right(text: str) -> bool:
            if any(DISPUTED in fields.values() for fields in truth.values()):
                return False
            merged = self.read(text)
            found = Counter(json.dumps({**fields, "zone": zone}, sort_keys=True) for zone in merged for fields in merged[zone])
            wanted = Counter(json.dumps(fields, sort_keys=True) for fields in truth.values())
            if not wanted - (additions[0] & additions[1]) <= found <= wanted:
                return False
            return not checks_order or all(has_true_order(merged[zone], zone, placed, [base, ours, theirs]) for zone in self.zones)

        return is_right

    def case(self, *flags: str) -> Case:
        base = self.start()
        ours, theirs = self.both_edited(base, base)
        return Case(self.text(base), self.text(ours), self.text(theirs), self.judge(base, ours, theirs), list(flags))

    def criss_cross(self) -> Case:
        """Each branch merges the other's first commit, settles each clash in its own way, and may edit again."""
        root = self.start()
        first, second = self.both_edited(root, root)
        base = true_objects(root, first, second)

        def settled() -> Objects:
            chosen = {one: self.dice.choice([root, first, second]).get(one) if DISPUTED in fields.values() else fields for one, fields in base.items()}
            return {one: fields for one, fields in chosen.items() if fields}

        ours, theirs = settled(), settled()
        if self.dice.random() < 0.7:
            ours, theirs = self.both_edited(ours, theirs)
        # An object that is settled as a whole has no undisputed fields.
        for one, fields in base.items():
            if DISPUTED in fields.values() and None in (ours.get(one), theirs.get(one)):
                base[one] = dict.fromkeys(fields, DISPUTED)
        return Case(self.text(root), self.text(ours), self.text(theirs), self.judge(base, ours, theirs, False), ancestors=(self.text(first), self.text(second)))


def records_in(text: str) -> list[tuple[str, object]]:
    return [(name, value if kind == "string" else int(value)) for kind, name, value in re.findall(r'<(string|s_int32) id="(\w+)">(.*?)</', text)]


def zone_texts(text: str) -> dict[str, str]:
    return dict(re.findall(r'<(?:array|list) id="(\w+)"(.*?)(?=<(?:array|list) id=|\Z)', text, re.S))


def write_lists(zones: Zones) -> str:
    def lines_of(fields: Fields) -> list[str]:
        return ["  <list>", *(f"    {record(*item)}" for item in fields.items()), "  </list>"]

    return document([line for zone, objects in zones.items() for line in (f'<array id="{zone}">', *itertools.chain(*map(lines_of, objects)), "</array>")])


def read_lists(text: str) -> Zones:
    return {zone: [dict(records_in(one)) for one in inner.split("<list>")[1:]] for zone, inner in zone_texts(text).items()}


def write_shared(zones: Zones) -> str:
    numbers = itertools.count()
    pointers: Zones = {zone: [{"$ref": next(numbers)} for _ in objects] for zone, objects in zones.items()}
    text = write_lists({**pointers, "$shared": list(itertools.chain(*zones.values()))})
    return re.sub(r'<s_int32 (id="\$ref">\d+)</s_int32>', r"<u_int32 \1</u_int32>", text)


def read_shared(text: str) -> Zones:
    pointers, _, table = text.partition('<array id="$shared"')
    objects = [dict(records_in(one)) for one in table.split("<list>")[1:]]
    return {zone: [objects[int(number)] for number in re.findall(r'"\$ref">(\d+)', inner)] for zone, inner in zone_texts(pointers).items()}


def entities(dice: random.Random, key: str | None, form: str = "lists") -> World:
    has_many_fields = dice.random() < 0.5
    name = key or dice.choice(["name", None])

    def make(identity: int) -> Fields:
        kind = dice.choice(list(KINDS))
        fields: Fields = {name: identity if name == "id" else f"n{identity}"} if name else {}
        fields.update(kind=kind, x=32 * dice.randrange(20), y=32 * dice.randrange(20), hp=KINDS[kind])
        return {**fields, "layer": 0, "facing": dice.randrange(4), "script": "", "loot": 0} if has_many_fields else fields

    def change(fields: Fields) -> None:
        for changed in dice.choice([["x", "y"], ["x", "y"], ["x"], ["hp"], ["hp"]] + [["facing"], ["loot"], ["hp", "loot"]] * has_many_fields):
            fields[changed] = 32 * dice.randrange(20) if changed in "xy" else dice.randrange(1000)

    forms: dict[str, tuple[Callable[[Zones], str], Callable[[str], Zones]]] = {
        "lists": (write_lists, read_lists),
        "shared": (write_shared, read_shared),
        "json": (lambda zones: json.dumps(zones, indent=2), json.loads),
    }
    return World(dice, make, change, *forms[form], ["inn", "yard", "mine"][: dice.randint(1, 3)], name, key is not None)


def keyed_entities(dice: random.Random) -> Case:
    world = entities(dice, "tag")
    return world.case(*itertools.chain(*(("--key", f"{zone}=tag") for zone in world.zones)))


def interleaved(dice: random.Random, leader: str) -> Case:
    """Pairs of a name and a position in one list. Many stand at one spawn point."""

    def position() -> str:
        return "[0, 0, 0]" if dice.random() < 0.4 else f"[{dice.randrange(900)}, {dice.randrange(900)}, 0]"

    def make(identity: int) -> Fields:
        return {leader: f"npc_{identity}" if leader == "id" else dice.choice(list(KINDS)), "p3d": position()}

    def write(zones: Zones) -> str:
        lines = {zone: [f"  {record(*item)}" for fields in objects for item in fields.items()] for zone, objects in zones.items()}
        return document([line for zone in zones for line in (f'<list id="{zone}">', *lines[zone], "</list>")])

    def read(text: str) -> Zones:
        found = {zone: records_in(inner) for zone, inner in zone_texts(text).items()}
        return {zone: [dict(records[at:at + 2]) for at in range(0, len(records), 2)] for zone, records in found.items()}

    zones = ["inn", "yard"][: dice.randint(1, 2)]
    world = World(dice, make, lambda fields: fields.update(p3d=position()), write, read, zones, "id" if leader == "id" else None, leader == "id")
    while True:
        case = world.case()
        # A list that never has two pairs is a struct, so a new pair in it takes the ids of the old one's records.
        pairs = [[len(objects) for objects in read(text).values()] for text in (case.base, case.ours, case.theirs)]
        if leader == "id" or all(max(counts) != 1 for counts in zip(*pairs)):
            return case


def write_numbers(zones: Zones) -> str:
    lines = {zone: [f"  {one['n']}" for one in objects] for zone, objects in zones.items()}
    return document([line for zone in zones for line in (f'<array id="{zone}" of="s_int32">', *lines[zone], "</array>")])


def read_numbers(text: str) -> Zones:
    return {zone: [{"n": int(number)} for number in re.findall(r"\b\d+\b", inner)] for zone, inner in zone_texts(text).items()}


def numbers(dice: random.Random) -> Case:
    values = range(dice.choice([8, 30, 1000]))
    deeds = ("shift", "shift", "shift", "append", "insert", "delete", "reorder", "swap")
    world = World(dice, lambda _: {"n": dice.choice(values)}, lambda it: it.update(n=dice.choice(values)), write_numbers, read_numbers, ["costs"])
    world.deeds = deeds
    case = world.case()
    is_in_true_order = case.is_right

    def is_right(text: str) -> bool:
        """Where both sides only swapped or overwrote numbers, each position may also be a value that is merged."""
        versions = [[one["n"] for one in read_numbers(version)["costs"]] for version in (case.base, case.ours, case.theirs, text)]
        return is_in_true_order(text) or world.done <= {"swap", "change"} and list(map(merged_value, *versions[:3])) == versions[3]

    case.is_right = is_right
    return case


def number_set(dice: random.Random) -> Case:
    base = set(dice.sample(range(30), dice.randint(0, 12)))
    ours, theirs = (base ^ set(dice.sample(range(30), dice.randint(1, 6))) for _ in range(2))
    truth = (ours & theirs) | ((ours | theirs) - base)
    schema = {"cairn_schema": 1, "root": "S", "types": {"S": {"kind": "struct", "fields": {"ids": {"type": "set(s_int32)"}}}}}
    files = {"set.json": json.dumps(schema), ".cairn.xml": document(['<list id="ours">', record("schema", "set.json"), "</list>"])}
    texts = [write_numbers({"ids": [{"n": number} for number in sorted(members)]}) for members in (base, ours, theirs)]
    return Case(texts[0], texts[1], texts[2], lambda text: Counter(one["n"] for one in read_numbers(text)["ids"]) == Counter(truth), files=files)


# By x and y, which a resize doesn't change, so they may be negative.
Tiles = dict[tuple[int, int], int]


def tile_text(tiles: Tiles) -> str:
    columns, rows = (sorted({place[axis] for place in tiles}) for axis in (0, 1))
    lines = ["  " + " ".join(str(tiles[x, y]) for x in columns) for y in rows]
    return document([record("width", len(columns)), record("height", len(rows)), '<array id="tiles" of="u_int16">', *lines, "</array>"])


def edited_tiles(dice: random.Random, tiles: Tiles) -> Tiles:
    tiles = dict(tiles)
    for _ in range(dice.randint(1, 3)):
        columns, rows = (sorted({place[axis] for place in tiles}) for axis in (0, 1))
        deed = dice.choice(["paint"] * 9 + ["right", "bottom", "left", "top"])
        if deed == "paint":
            left, top, tile = dice.choice(columns), dice.choice(rows), dice.randint(1, 9)
            area = itertools.product(range(left, left + dice.randint(1, 3)), range(top, top + dice.randint(1, 3)))
            tiles.update({place: tile for place in area if place in tiles})
        elif deed in ("left", "right"):
            tiles.update({(columns[0] - 1 if deed == "left" else columns[-1] + 1, y): 0 for y in rows})
        else:
            tiles.update({(x, rows[0] - 1 if deed == "top" else rows[-1] + 1): 0 for x in columns})
    return tiles


def tile_map(dice: random.Random, is_declared: bool) -> Case:
    density = dice.choice([0, 0.1, 0.5, 1])
    places = itertools.product(range(dice.randint(4, 24)), range(dice.randint(4, 16)))
    base = {place: dice.randint(1, 9) if dice.random() < density else 0 for place in places}
    ours, theirs = edited_tiles(dice, base), edited_tiles(dice, base)
    # Where different edges grew and the tiles are the same, each tile of one side is the exact double of the other's.
    while set(ours) != set(theirs) and tile_text(ours).split("<array")[1].split() == tile_text(theirs).split("<array")[1].split():
        theirs = edited_tiles(dice, base)
    both = {**ours, **theirs}
    whole = itertools.product({x for x, _ in both}, {y for _, y in both})
    values = {place: merged_value(base.get(place, 0), ours.get(place, 0), theirs.get(place, 0)) for place in whole}
    truth = {place: value for place, value in values.items() if isinstance(value, int)}

    def is_right(merged: str) -> bool:
        return len(truth) == len(values) and merged.split() == tile_text(truth).split()

    return Case(tile_text(base), tile_text(ours), tile_text(theirs), is_right, ["--grid", "tiles=width"] if is_declared else [])


WORKLOADS: dict[str, Callable[[random.Random], Case]] = {
    "entities with a declared key": keyed_entities,
    "entities with an id": lambda dice: entities(dice, "id").case(),
    "entities without an id": lambda dice: entities(dice, None).case(),
    "JSON with ids": lambda dice: entities(dice, "id", "json").case(),
    "JSON without ids": lambda dice: entities(dice, None, "json").case(),
    "shared objects with an id": lambda dice: entities(dice, "id", "shared").case(),
    "shared objects without an id": lambda dice: entities(dice, None, "shared").case(),
    "interleaved records with an id": lambda dice: interleaved(dice, "id"),
    "interleaved records without an id": lambda dice: interleaved(dice, "model"),
    "numbers": numbers,
    "sets": number_set,
    "tile maps with a declared grid": lambda dice: tile_map(dice, True),
    "tile maps without one": lambda dice: tile_map(dice, False),
    "criss-crosses with ids": lambda dice: entities(dice, "id").criss_cross(),
    "criss-crosses without ids": lambda dice: entities(dice, None).criss_cross(),
}
