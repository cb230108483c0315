import os
import re
import shlex
import shutil
import unittest
from unittest import mock

from command import COMMAND, IS_WINDOWS, CommandTest, data, needs_git


def numbers(a=1, e=1):
    return data(f'<u_int8 id="a">{a}</u_int8>', '<null id="b"/>', '<null id="c"/>', f'<u_int8 id="e">{e}</u_int8>')


@unittest.skipUnless(IS_WINDOWS, "only Windows looks for a program in the current folder")
class GitOnWindows(CommandTest):
    def test_a_git_among_the_repositorys_files_is_not_run(self):
        shutil.copy(COMMAND[-1], self.folder / "git.exe")
        self.cairn("git", "setup", status=1)
        self.assertEqual(self.err.count("cairn: "), 1, self.err)
        self.assertNotIn("--help", self.err)


@needs_git
class Git(CommandTest):
    def setUp(self):
        super().setUp()
        self.write(".bin/cairn", f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
        (self.folder / ".bin/cairn").chmod(0o755)
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        environment.update(PATH=f"{self.folder}/.bin:{os.environ['PATH']}", GIT_CONFIG_GLOBAL=os.devnull, GIT_MERGE_AUTOEDIT="no")
        patch = mock.patch.dict(os.environ, environment, clear=True)
        patch.start()
        self.addCleanup(patch.stop)
        self.git("init", "-b", "main")
        self.git("config", "user.name", "Test")
        self.git("config", "user.email", "test@example.invalid")

    def git(self, *words, status=0):
        return self.run_program(["git", *words], status)

    def commit(self, files):
        for name, text in files.items():
            self.write(name, text)
            if name.endswith(".data") and isinstance(text, str):
                self.cairn("convert", name, name, "--force")
        self.git("add", ".")
        self.git("commit", "-m", "edit")

    def diverge(self, base, ours, theirs):
        self.cairn("git", "setup", "--command", "cairn")
        self.commit(base)
        self.git("switch", "-c", "other")
        self.commit(theirs)
        self.git("switch", "main")
        self.commit(ours)

    def test_setup_can_be_repeated_and_needs_a_clone(self):
        self.write(".gitattributes", "*.png binary\n# no merge=cairn yet")
        for patterns in ([], [], ["my saves/*.sav"], ["my saves/*.sav"]):
            self.cairn("git", "setup", *patterns)
        self.assertEqual(len(self.read(".gitattributes").splitlines()), 6)
        self.assertIn("merge: cairn", self.git("check-attr", "merge", "my saves/a.sav"))
        self.assertIn(COMMAND[-1], self.git("config", "merge.cairn.driver"))
        (self.folder / ".git").rename(self.folder / "gone")
        os.environ["GIT_CEILING_DIRECTORIES"] = str(self.folder.parent)
        self.cairn("git", "setup", status=1)

    def attributes(self, *files, name="merge"):
        return [line.rpartition(" ")[2] for line in self.git("check-attr", name, "--", *files).splitlines()]

    def test_the_rules_that_a_team_has_still_win(self):
        self.write(".gitattributes", "generated/*.xml -merge\ngame/notes.xml merge=union\n")
        self.write("game/.cairn.xml", data())
        top, self.folder = self.folder, self.folder / "game"
        self.cairn("git", "setup")
        self.folder = top
        found = self.attributes("generated/a.xml", "game/notes.xml", "game/maps/a.xml", "game/a.json", "tools/a.json")
        self.assertEqual(found, ["unset", "union", "cairn", "cairn", "unspecified"])

    def test_a_pattern_means_the_same_files_to_git(self):
        self.write(".cairn.xml", data(*(f'<list id="{pattern}"/>' for pattern in ("levels/**", "./top.map", "a//./b/*.map", "!x.sav", "#y z.sav", "*.csv"))))
        self.cairn("git", "setup")
        self.assertEqual(self.attributes("levels/a/b.lvl", "top.map", "a/b/c.map", "d/!x.sav", "#y z.sav"), ["cairn"] * 5)
        self.assertEqual(self.attributes("a/top.map", "a/b/c/d.map", "foes.csv"), ["unspecified"] * 3)
        self.assertEqual(self.attributes("levels/a.xml", "top.map", "a.data", name="text"), ["unspecified", "unspecified", "unset"])

    def test_text_that_is_no_data_merges_as_git_merges_it(self):
        def files(first, last):
            return {".cairn.xml": data('<list id="maps/**"/>'), "maps/a.csv": f"{first}\n-\n{last}\n", "b.json": f"{{\n  a: {first},\n\n  b: {last}\n}}\n"}

        self.write(".cairn.xml", files(0, 0)[".cairn.xml"])
        self.diverge(files("x", "x"), files("y", "x"), files("x", "z"))
        self.git("merge", "other")
        self.assertEqual({name: self.read(name).decode() for name in files(0, 0)}, files("y", "z"))

    def test_markers_follow_gits_settings(self):
        def files(a):
            return {"a.json": f"[\n{a}\n]\n", "b.xml": f"<map>\n{a}\n</map>\n"}

        self.write(".gitattributes", "* conflict-marker-size=9\n")
        self.git("config", "merge.conflictStyle", "diff3")
        self.diverge(files(1), files(2), files(3))
        self.git("merge", "other", status=1)
        for name in files(0):
            self.assertIn(b"\n<<<<<<<<< ours\n2\n||||||||| base\n1\n=========\n3\n>>>>>>>>> theirs\n", self.read(name))

    def test_a_change_shows_though_neither_revision_can_be_read(self):
        self.cairn("git", "setup", "--command", "cairn")
        self.commit({"pack.data": b"\0\1"})
        self.write("pack.data", b"\0\2")
        self.assertIn("+cairn: it has 2 bytes", self.git("diff"))

    def test_binary_files_merge_and_an_unreadable_revision_does_not_end_the_log(self):
        self.diverge({"a b.data": numbers()}, {"a b.data": numbers(a=2)}, {"a b.data": numbers(e=3)})
        self.git("merge", "other")
        self.assertEqual(self.cairn("show", "a b.data"), numbers(2, 3))
        self.commit({"a b.data": self.read("a b.data")[:-9]})
        log = self.git("log", "-p")
        self.assertIn("+cairn: this revision can't be read", log)
        self.assertIn('+  <u_int8 id="a">1</u_int8>', log)

    def test_a_side_that_cannot_be_read_leaves_markers_and_both_edits(self):
        self.diverge({"maps/m.xml": numbers()}, {"maps/m.xml": numbers(a=77)}, {"maps/m.xml": numbers(e=300)})
        self.git("merge", "other", status=1)
        self.assertIn("maps/m.xml (theirs):6: e:", self.err)
        self.assertRegex(self.read("maps/m.xml").decode(), r"(?s)^<<<<<<< .*>>>>>>> theirs\n" + re.escape(numbers(77, 300)))

    def test_a_key_that_matches_nothing_leaves_markers(self):
        project = data('<list id="m.xml"><string id="key">itmes=id</string></list>')
        self.diverge({"m.xml": numbers(), ".cairn.xml": project}, {"m.xml": numbers(a=2)}, {"m.xml": numbers(e=3)})
        self.git("merge", "other", status=1)
        self.assertIn("itmes", self.err)
        self.assertIn(b"<<<<<<<", self.read("m.xml"))

    def test_other_xml_merges_as_text(self):
        def other(a=1, b=1):
            return f"<!-- <Data> -->\n<map>\n<a>{a}</a>\n<gap/>\n<b>{b}</b>\n</map>\n"

        self.diverge({"x.xml": other(), "y.xml": other()}, {"x.xml": other(a=2), "y.xml": other(a=2)}, {"x.xml": other(b=3), "y.xml": other(a=3)})
        self.git("merge", "other", status=1)
        self.assertEqual(self.git("diff", "--name-only", "--diff-filter=U"), "y.xml\n")
        self.assertEqual(self.read("x.xml").decode(), other(2, 3))
        self.assertIn(b"<<<<<<< ours\n<a>2</a>\n=======\n<a>3</a>\n>>>>>>> theirs\n", self.read("y.xml"))

    def criss_cross(self, name, ours, theirs):
        """The two ancestors disagree on `a`, and each branch then settles that and makes its next edit."""
        self.diverge({name: numbers()}, {name: numbers(a=2)}, {name: numbers(a=3)})
        for branch, merged, text in (("main", "other", ours), ("other", "main^", theirs)):
            self.git("switch", branch)
            self.git("merge", merged, status=1)
            self.commit({name: text})
        self.git("switch", "main")
        self.assertEqual(len(self.git("merge-base", "--all", "main", "other").split()), 2)

    def test_a_criss_cross_merge_is_clean_where_both_settled_alike(self):
        self.criss_cross("m.data", numbers(a=3), numbers(a=3, e=9))
        self.git("merge", "other")
        self.assertEqual(self.cairn("show", "m.data"), numbers(3, 9))

    def test_a_criss_cross_merge_conflicts_where_they_did_not(self):
        self.criss_cross("m.xml", numbers(a=1), numbers(a=3, e=9))
        self.git("merge", "other", status=1)
        self.assertRegex(self.read("m.xml").decode(), r'(?s)<<<<<<< ours\n.*>1<.*=======\n.*>3<.*>>>>>>> theirs\n.*"e">9<')
