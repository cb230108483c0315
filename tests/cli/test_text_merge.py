import os
from unittest import mock

from command import CommandTest, needs_git


def page(first, last):
    return f"<page>\r\n<a>{first}</a>\r\n<b/>\r\n<c>{last}</c>\r\n</page>\r\n".encode()


@needs_git
class TextMerge(CommandTest):
    def merge(self, ours, theirs, status, **environment):
        self.write("base", page(0, 0))
        self.write("ours", ours)
        self.write("theirs", theirs)
        (self.folder / "temporary").mkdir()
        with mock.patch.dict(os.environ, TMPDIR=str(self.folder / "temporary"), GIT_CONFIG_GLOBAL=os.devnull, **environment):
            self.cairn("merge", "base", "ours", "theirs", status=status)
        self.assertEqual(list((self.folder / "temporary").iterdir()), [])
        return self.read("ours")

    def test_other_programs_xml_merges_by_line(self):
        self.assertEqual(self.merge(page(1, 0), page(0, 2), 0), page(1, 2))

    def test_lines_that_clash_get_markers_with_the_files_line_ends(self):
        self.assertIn(b"<<<<<<< ours\r\n<a>1</a>\r\n=======\r\n<a>2</a>\r\n>>>>>>> theirs\r\n", self.merge(page(1, 0), page(2, 0), 1))

    def test_a_git_that_fails_leaves_a_conflict(self):
        self.write("bin/git", "#!/bin/sh\nkill -9 $$\n")
        (self.folder / "bin/git").chmod(0o755)
        merged = self.merge(page(1, 0), page(0, 2), 1, PATH=f"{self.folder / 'bin'}:{os.environ['PATH']}")
        self.assertTrue(merged.startswith(b"<<<<<<< ours\nThis file was left without their changes"))
        self.assertTrue(merged.endswith(page(1, 0)))
        self.assertIn(b"git merge-file failed", merged)
