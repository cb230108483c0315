"""Windows' shells leave wildcards to the program."""

from command import IS_WINDOWS, CommandTest, data


class Wildcards(CommandTest):
    def test_they_are_expanded_in_names_of_files_and_only_on_windows(self):
        names = ["maps/a.xml", "maps/B.XML", "maps/.hidden.xml", "maps/c.xmlx", "more/a.xml"]
        for name in names:
            self.write(name, data('<string id="name">old</string>'))
        self.cairn("set", "maps/*.xml", "name", "*", status=0 if IS_WINDOWS else 1)
        self.assertEqual([name for name in names if b">*<" in self.read(name)], names[:2] if IS_WINDOWS else [])
        self.cairn("verify", "m*/a.xm?", status=0 if IS_WINDOWS else 1)
        self.cairn("verify", "maps/*.data", status=1)
        self.assertIn("maps/*.data", self.out + self.err)
