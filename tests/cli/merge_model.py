"""Random edits by two people to a file whose objects each have a hidden identity, so the true merge is known."""

import copy
import itertools
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

Fields = dict[str, int | str]
# By hidden identity, in the file's order.
Objects = dict[int, Fields]
KINDS = {"goblin": 10, "orc": 30, "crate": 10, "chest": 50, "torch": 1}


def document(lines: list[str]) -> str:
    return '<?xml version="1.0"?>\n<Data>\n' + "".join(f"  {line}\n" for line in lines) + "</Data>\n"


def record(name: str, value: int | str) -> str:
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


def merged_value(base: int | str, ours: int | str, theirs: int | str) -> int | str | None:
    if ours == base:
        return theirs
    return ours if theirs in (base, ours) else None


def true_objects(base: Objects, ours: Objects, theirs: Objects) -> Objects | None:
    result = {}
    for identity in {**ours, **theirs}:
        kept = ours.get(identity) or theirs[identity]
        if identity not in base:
            result[identity] = kept
        elif identity in ours and identity in theirs:
            values = {name: merged_value(base[identity][name], ours[identity][name], theirs[identity][name]) for name in kept}
            if None in values.values():
                return None
            result[identity] = {name: value for name, value in values.items() if value is not None}
        elif kept != base[identity]:
            return None
    return result


class ObjectEditor:
    """`make` gives a new object for an identity, and `change` edits one."""

    def __init__(self, dice: random.Random, make: Callable[[int], Fields], change: Callable[[Fields], None]) -> None:
        self.dice, self.make, self.change = dice, make, change
        self.identities: Iterator[int] = itertools.count(1)
        self.deleted: list[Fields] = []

    def inserted(self, objects: Objects, position: int) -> Objects:
        items = list(objects.items())
        identity = next(self.identities)
        fields = self.make(identity)
        # To delete an object and add its double leaves no trace in the file, so no tool could know of it.
        while fields in self.deleted:
            fields = self.make(identity)
        items.insert(position, (identity, fields))
        return dict(items)

    def edited(self, objects: Objects) -> Objects:
        objects = copy.deepcopy(objects)
        self.deleted = []
        for _ in range(self.dice.randint(1, 4)):
            deed = self.dice.choice(["change"] * 5 + ["append", "insert", "delete", "delete", "replace", "reorder"]) if objects else "append"
            if deed in ("append", "insert"):
                objects = self.inserted(objects, len(objects) if deed == "append" else self.dice.randint(0, len(objects)))
                continue
            position = self.dice.randrange(len(objects))
            identity = list(objects)[position]
            if deed == "change":
                self.change(objects[identity])
                continue
            taken = objects.pop(identity)
            if deed != "reorder":
                self.deleted.append(taken)
            if deed == "replace":
                objects = self.inserted(objects, position)
            elif deed == "reorder":
                items = list(objects.items())
                items.insert(self.dice.randint(0, len(items)), (identity, taken))
                objects = dict(items)
        return objects

    def case(self, text_of: Callable[[Objects], str], pieces_of: Callable[[str], list[str]], fewest: int = 1) -> Case:
        base: Objects = {}
        for position in range(self.dice.choice([fewest, 2, 3, 5, 8, 12, 20, 40])):
            base = self.inserted(base, position)
        ours, theirs = self.edited(base), self.edited(base)
        truth = true_objects(base, ours, theirs)

        def is_right(merged: str) -> bool:
            """Any order will do, as two additions at one place have no true one."""
            return truth is not None and sorted(pieces_of(merged)) == sorted(pieces_of(text_of(truth)))

        return Case(text_of(base), text_of(ours), text_of(theirs), is_right)


def inner_lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if "entities" not in line and "</array>" not in line][2:-1]


def entities(dice: random.Random, identity_field: str | None) -> Case:
    has_many_fields = dice.random() < 0.5

    def make(identity: int) -> Fields:
        kind = dice.choice(list(KINDS))
        fields: Fields = {identity_field: identity} if identity_field else {}
        fields.update(kind=kind, x=32 * dice.randrange(20), y=32 * dice.randrange(20), hp=KINDS[kind])
        return {**fields, "layer": 0, "facing": dice.randrange(4), "script": "", "loot": 0} if has_many_fields else fields

    def change(fields: Fields) -> None:
        for name in dice.choice([["x", "y"], ["x", "y"], ["x"], ["hp"], ["hp"]] + [["facing"], ["loot"], ["hp", "loot"]] * has_many_fields):
            fields[name] = 32 * dice.randrange(20) if name in "xy" else dice.randrange(1000)

    def text_of(objects: Objects) -> str:
        lists = [["  <list>", *(f"    {record(*item)}" for item in fields.items()), "  </list>"] for fields in objects.values()]
        return document(['<array id="entities">', *itertools.chain(*lists), "</array>"])

    return ObjectEditor(dice, make, change).case(text_of, lambda text: "".join(inner_lines(text)).split("<list>"))


def keyed_entities(dice: random.Random) -> Case:
    case = entities(dice, "serial")
    case.flags = ["--key", "entities=serial"]
    return case


def interleaved(dice: random.Random, leader: str) -> Case:
    """Pairs of a name and a position in one list. Many stand at one spawn point."""

    def position() -> str:
        return "[0, 0, 0]" if dice.random() < 0.4 else f"[{dice.randrange(900)}, {dice.randrange(900)}, 0]"

    def make(identity: int) -> Fields:
        return {leader: f"npc_{identity}" if leader == "id" else dice.choice(list(KINDS)), "p3d": position()}

    def text_of(objects: Objects) -> str:
        return document(['<list id="entities">', *(f"  {record(*item)}" for fields in objects.values() for item in fields.items()), "</list>"])

    def pieces_of(text: str) -> list[str]:
        return "".join(inner_lines(text)).replace("</list>", "").split(f'<string id="{leader}">')

    # One pair without an id is a struct of two fields, whose edits rightly merge.
    return ObjectEditor(dice, make, lambda fields: fields.update(p3d=position())).case(text_of, pieces_of, 1 if leader == "id" else 2)


# By x and y, which a resize doesn't change, so they may be negative.
Tiles = dict[tuple[int, int], int]


def tile_text(tiles: Tiles) -> str:
    columns, rows = (sorted({place[axis] for place in tiles}) for axis in (0, 1))
    lines = ["  " + " ".join(str(tiles[x, y]) for x in columns) for y in rows]
    return document([record("width", len(columns)), record("height", len(rows)), '<array id="tiles" of="u_int16">', *lines, "</array>"])


def edited_tiles(dice: random.Random, tiles: Tiles) -> Tiles:
    is_blank = not any(tiles.values())
    tiles = dict(tiles)
    for _ in range(dice.randint(1, 3)):
        columns, rows = (sorted({place[axis] for place in tiles}) for axis in (0, 1))
        deed = dice.choice(["paint"] * 9 + ["right", "bottom", "left", "top"])
        # A blank map shows no sign of which edge it grew at, so then it is the one that the manual names.
        if deed in ("left", "top") and is_blank:
            deed = "right"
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
    both = {**ours, **theirs}
    whole = itertools.product({x for x, _ in both}, {y for _, y in both})
    values = {place: merged_value(base.get(place, 0), ours.get(place, 0), theirs.get(place, 0)) for place in whole}
    truth = {place: value for place, value in values.items() if isinstance(value, int)}

    def is_right(merged: str) -> bool:
        return len(truth) == len(values) and merged.split() == tile_text(truth).split()

    return Case(tile_text(base), tile_text(ours), tile_text(theirs), is_right, ["--grid", "tiles=width"] if is_declared else [])


# For each kind of data: how to make a case, and whether its objects have a key or an id.
WORKLOADS: dict[str, tuple[Callable[[random.Random], Case], bool]] = {
    "entities with a declared key": (keyed_entities, True),
    "entities with an id": (lambda dice: entities(dice, "id"), True),
    "entities without an id": (lambda dice: entities(dice, None), False),
    "interleaved records with an id": (lambda dice: interleaved(dice, "id"), True),
    "interleaved records without an id": (lambda dice: interleaved(dice, "model"), False),
    "tile maps with a declared grid": (lambda dice: tile_map(dice, True), False),
    "tile maps without one": (lambda dice: tile_map(dice, False), False),
}
