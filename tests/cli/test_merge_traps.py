"""Merges that look harmless and aren't. The data is written as Python's own values."""

import json

from command import CommandTest, needs_git


def element(value, name=None):
    """A tuple of pairs is a list whose ids may repeat."""
    start = "" if name is None else f' id="{name}"'
    if isinstance(value, (dict, tuple)):
        pairs = value.items() if isinstance(value, dict) else value
        return f"<list{start}>{''.join(element(inner, key) for key, inner in pairs)}</list>"
    if isinstance(value, list):
        return f"<array{start}>{''.join(map(element, value))}</array>"
    if value is None:
        return f"<null{start}></null>"
    kind = "string" if isinstance(value, str) else "u_int32"
    return f"<{kind}{start}>{value}</{kind}>"


SWORD = {"id": 7, "kind": "sword"}
GRIDS = ("--grid", "tiles=width", "--grid", "decor=width")


class MergeTraps(CommandTest):
    def merge(self, base, ours, theirs, *flags, status=0):
        for name, value in (("base", base), ("ours", ours), ("theirs", theirs)):
            self.write(name, value if isinstance(value, str) else "<Data>" + element(value)[6:-7] + "</Data>")
        self.cairn("merge", "base", "ours", "theirs", *flags, status=status)
        return json.loads(self.cairn("show", "--json", "ours")) if status == 0 else None

    def assert_conflict(self, base, one, other, *flags):
        for ours, theirs in ((one, other), (other, one)):
            self.merge(base, ours, theirs, *flags, status=1)
            self.assertIn(b"<<<<<<<", self.read("ours"))

    def test_an_edit_does_not_land_on_a_successor_of_the_same_name(self):
        knight, archer = {"name": "Guard", "model": "knight", "hp": 10}, {"name": "Guard", "model": "archer", "hp": 10}
        self.assert_conflict({"e": [knight]}, {"e": [{**knight, "name": "Captain"}, archer]}, {"e": [{**knight, "hp": 99}]})

    def test_an_edit_does_not_land_on_a_replacement(self):
        crate, goblin = {"id": 1, "kind": "crate", "hp": 1}, {"id": 2, "kind": "goblin", "hp": 1}
        for wrap in (lambda it: {"e": it}, lambda it: {"e": {"$ref": 0}, "$shared": [it]}):
            self.assert_conflict(wrap(crate), wrap(goblin), wrap({**crate, "hp": 99}))

    def test_the_line_that_a_conflict_gives_settles_it(self):
        versions = [f'{{"a&b": [{{"tag": "rat", "hp": {hp}, "x": {x}}}]}}' for hp, x in ((1, 1), (2, 1), (1, 3))]
        self.merge(*versions, status=1)
        self.write(".cairn.xml", f"<Data>{self.err.splitlines()[-1].removeprefix('cairn:')}</Data>")
        self.assertEqual(self.merge(*versions), {"a&b": [{"tag": "rat", "hp": 2, "x": 3}]})

    def test_an_edit_does_not_follow_a_namesake(self):
        def world(first, second):
            return {"e": [{"id": 1, **first}, {"id": 2, **second}]}

        self.assert_conflict(world({"health": {"max": 1}}, {}), world({}, {"health": {"max": 1}}), world({"health": {"max": 9}}, {}))
        coin, apple = {"id": 1}, {**SWORD, "kind": "apple"}
        base = world({"bag": [coin, SWORD]}, {"bag": [coin]})
        self.assert_conflict(base, world({"bag": [coin]}, {"bag": [coin, apple]}), world({"bag": [coin, {**SWORD, "n": 5}]}, {"bag": [coin]}))

    def test_an_edit_does_not_follow_its_id_into_another_table(self):
        axe, quest = {"id": 1, "name": "axe"}, {"id": 1, "name": "ring"}
        self.assert_conflict({"items": [axe], "quests": []}, {"items": [], "quests": [quest]}, {"items": [{**axe, "n": 5}], "quests": []})

    def test_an_element_without_an_id_takes_nothing_from_the_others(self):
        edited = {**SWORD, "kind": "axe"}
        self.assertEqual(self.merge({"e": [SWORD]}, {"e": [edited, {"note": 1}]}, {"e": [{**SWORD, "n": 5}]}), {"e": [{**edited, "n": 5}, {"note": 1}]})

    def test_two_moves_never_double_an_object(self):
        empty = {"hand": None, "chest": [], "shop": []}
        self.assert_conflict({**empty, "hand": SWORD}, {**empty, "chest": [SWORD]}, {**empty, "shop": [SWORD]})
        self.assert_conflict({**empty, "hand": [SWORD]}, {**empty, "chest": [{**SWORD, "day": 1}]}, {**empty, "shop": [{**SWORD, "price": 1}]})
        rooms = [[{"x": 0, "bag": [SWORD]}], *([{"x": 0, "bag": []}, {"x": x, "bag": [SWORD]}] for x in (1, 2))]
        self.assert_conflict(*({"rooms": version} for version in rooms))

    def test_two_moves_never_double_a_round(self):
        stays, leaves = (("id", 1), ("p", 0)), (("id", 7), ("p", 0))
        versions = [{"a": stays + leaves, "b": (), "c": ()}, {"a": stays, "b": leaves, "c": ()}, {"a": stays, "b": (), "c": leaves}]
        beside_a_conflict = [{**version, "n": number} for number, version in enumerate(versions)]
        in_a_shared_object = [{"world": {"$ref": 0}, "$shared": [{"id": 99, **version}]} for version in versions]
        for case in (versions, beside_a_conflict, in_a_shared_object):
            self.assert_conflict(*case)
            self.merge(*case, "--theirs")
            self.assertEqual(self.cairn("diff", "ours", "theirs"), "")

    def test_an_edit_of_a_shared_object_conflicts_with_a_new_version_of_the_root(self):
        def world(version, hp):
            return {"$version": version, "pet": {"$ref": 0}, "$shared": [{"hp": hp}]}

        self.assert_conflict(world(1, 1), world(2, 1), world(1, 5))
        self.assertEqual(self.merge(world(1, 1), world(2, 1), world(1, 5), "--ours"), world(2, 1))

    def test_two_renames_with_edits_conflict(self):
        axe = {"name": "axe", "price": 1, "weight": 3, "about": "sharp"}
        self.assert_conflict({"e": [axe]}, {"e": [{**axe, "name": "Axe", "price": 4}]}, {"e": [{**axe, "name": "War axe", "weight": 9}]})

    def test_a_winner_gets_its_own_record_and_no_other(self):
        self.assertEqual(self.merge({"a": 5}, {"b": 5}, {"a": 6}, "--theirs"), {"a": 6})
        self.assertEqual(self.merge({"a": 5}, {"b": 5}, {"a": 6}, "--ours"), {"b": 5})
        base = {"width": 1, "height": 3, "tiles": [1, 0, 0]}
        painted = {**base, "tiles": [1, 0, 9]}
        self.assertEqual(self.merge(base, {**base, "height": 2, "tiles": [1, 0]}, painted, "--theirs", *GRIDS[:2]), painted)
        newer = {**SWORD, "$version": 2}
        moved = self.merge({"bag": [SWORD], "on": {}}, {"bag": [], "on": {"hand": {**SWORD, "n": 1}}}, {"bag": [newer], "on": {}}, "--theirs")
        self.assertEqual(moved, {"bag": [newer], "on": {}})

    def test_a_new_field_stays_with_its_round(self):
        rounds = (("id", "a"), ("p", 1), ("id", "b"), ("p", 2))
        merged = self.merge(rounds, rounds + (("id", "c"), ("p", 3)), rounds + (("act", "x"),))
        self.assertEqual(list(merged.values()), ["a", 1, "b", 2, "x", "c", 3])

    def test_layers_stay_in_step(self):
        base = {"width": 2, "tiles": [1, 2, 0, 0], "decor": [0] * 4}
        self.assert_conflict(base, {"width": 3, "tiles": [0, 1, 2, 0, 0, 0], "decor": [0] * 6}, {**base, "decor": [0, 9, 0, 0]}, *GRIDS)
        self.assert_conflict({"width": 2, "tiles": [0] * 6}, {"width": 3, "tiles": [0] * 9}, {"width": 2, "tiles": [0] * 6, "decor": [9] * 6}, *GRIDS)

        def layered(width, tiles):
            return {"width": width, "layers": [{"name": "ground", "tiles": tiles}]}

        versions = layered(1, [1, 0]), layered(2, [1, 0, 0, 0]), layered(1, [1, 9])
        self.assertEqual(self.merge(*versions, "--theirs", "--grid", "layers[].tiles=width"), versions[2])

    def test_a_grid_that_grew_at_one_edge_and_shrank_at_the_other_conflicts(self):
        self.assert_conflict({"width": 4, "tiles": [0, 3, 0, 0]}, {"width": 5, "tiles": [0, 0, 0, 3, 0]}, {"width": 4, "tiles": [9, 3, 0, 0]}, *GRIDS[:2])

    def test_new_values_stay_with_their_ids(self):
        def shop(*prices, weight=1):
            return {"e": [{"id": number, "price": price, "weight": weight} for number, price in enumerate(prices)]}

        self.assertEqual(self.merge(shop(10, 20, 30), shop(20, 30, 40), shop(10, 20, 30, weight=2)), shop(20, 30, 40, weight=2))

    def test_what_ancestors_disagree_on_is_a_conflict_later(self):
        for base, one, other, settled in (({"a": 5}, {"b": 5}, {"c": 5}, {"b": 5}), ({"t": [0, 0]}, {"t": [1, 0]}, {"t": [2, 0]}, {"t": [0, 0]})):
            self.merge(base, one, other, "--ancestors")
            self.assert_conflict(self.read("ours").decode(), settled, other)

    def test_a_comment_survives_the_other_sides_new_version(self):
        def text(version, comment=""):
            return f'<Data><u_int32 id="$version">{version}</u_int32>\n{comment}\n<array id="t" of="bool">{"0 " * version}\n{comment}</array></Data>'

        self.merge(text(1), text(2), text(1, "<!--why-->"))
        self.assertEqual(self.read("ours").count(b"<!--why-->"), 2)

    def test_a_file_that_is_named_twice_is_edited_once(self):
        self.write("d/a.xml", '<Data><array id="t" of="u_int8">1 2 3</array></Data>')
        self.cairn("remove", "d", "d/a.xml", "t[0]")
        self.assertEqual(self.cairn("get", "--json", "d/a.xml", "t"), "[2, 3]\n")

    @needs_git
    def test_utf_16_gets_markers_too(self):
        self.write("base", "<Data/>")
        self.write("ours", '<Data><null id="a"/></Data>'.encode("utf-16"))
        self.write("theirs", "<Data><oops></Data>")
        self.cairn("merge", "base", "ours", "theirs", status=1)
        self.assertRegex(self.read("ours").decode(), r'(?s)<<<<<<<.*id="a".*oops')
