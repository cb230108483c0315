from command import CommandTest


class Config(CommandTest):
    def test_set_get_and_list(self):
        self.cairn("config", "set", "s.xml", "Video.Width", "-5")
        self.cairn("config", "set", "s.xml", "Player.Name", " a # <b> ")
        self.cairn("config", "set", "s.xml", "video.width", "640")
        self.assertEqual(self.cairn("config", "get", "s.xml", "Player.Name"), " a # <b> \n")
        self.assertEqual(self.cairn("config", "list", "s.xml"), 'Video.Width = 640\nPlayer.Name = " a # <b> "\n')

    def test_faults_change_nothing(self):
        self.cairn("config", "list", "absent.xml", status=1)
        self.write("s.xml", "<Configuration>\n<A></B>")
        self.cairn("config", "set", "s.xml", "A.B", "1", status=1)
        self.assertIn("s.xml:2:", self.err)
        self.assertEqual(self.read("s.xml"), b"<Configuration>\n<A></B>")
        self.write("s.xml", "<Configuration/>")
        self.cairn("config", "get", "s.xml", "A.B", status=1)
        self.cairn("config", "set", "s.xml", "A.", "1", status=1)
        self.cairn("config", "set", "s.xml", "NoDot", "1", status=2)
        self.cairn("config", status=2)
        self.assertEqual(self.read("s.xml"), b"<Configuration/>")

    def test_any_name_is_listed_as_it_is_typed(self):
        names = ["Xbox Wireless Controller.mymod:dash", '"Pad v1.2"."a=b"']
        for name in names:
            self.cairn("config", "set", "c.xml", name, "A")
            self.assertEqual(self.cairn("config", "get", "c.xml", name), "A\n")
        self.assertEqual(self.cairn("config", "list", "c.xml").splitlines(), [f"{name} = A" for name in names])

    def test_remove(self):
        self.write("c.xml", "<Configuration><A><!-- why --><B>1</B><C>2</C></A></Configuration>")
        self.cairn("config", "remove", "c.xml", "A.C")
        self.assertEqual(self.cairn("config", "list", "c.xml"), "A.B = 1\n")
        self.assertIn(b"<!-- why -->", self.read("c.xml"))
        self.cairn("config", "remove", "c.xml", "A.C", status=1)
