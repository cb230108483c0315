"""The man page, the completion and docs/command.md know just the commands and the options that `--help` lists."""

import re
import shlex
import unittest
from dataclasses import dataclass

from command import COMMAND, IS_WINDOWS, ROOT, CommandTest

OPTION = r"--[a-z][a-z-]*"


@dataclass
class Help:
    subcommands: list[str]
    # Each option but --help, with those of its choices that are words.
    options: dict[str, list[str]]


def parse_help(text):
    text = text.replace("\r", "").split("\nExamples:")[0]
    listed = re.search(r"^subcommands:\n(.*)", text, re.I | re.M | re.S)
    options = re.findall(rf"^ +({OPTION})(?: TEXT:\{{(.*?)\}})?", text, re.M)
    return Help(
        subcommands=re.findall(r"^  ([a-z]+) ", listed[1], re.M) if listed else [],
        options={name: re.findall("[a-z]+", choices) for name, choices in options},
    )


class Documents(CommandTest):
    def walk(self, *words):
        """The help of a command and of all below it, by their words."""
        own = parse_help(self.cairn(*words, "--help"))
        found = {words: own}
        for name in own.subcommands:
            found |= self.walk(*words, name)
        return found

    def setUp(self):
        super().setUp()
        self.helps = self.walk()
        self.assertEqual(self.helps["convert",].options["--decimal"], ["point", "comma"])
        self.assertIn("--salvage", self.helps["slot", "export"].options)

    def assert_covers(self, page, entries):
        """Each entry is a synopsis without the word cairn, and the text that explains it."""
        for option in ("--help", *self.helps[()].options):
            self.assertIn(option, page)
        commands = {words: own for words, own in self.helps.items() if not own.subcommands}

        def command_of(synopsis):
            return tuple(re.match(r"[a-z]+( [a-z]+)?", synopsis)[0].split())

        self.assertEqual({command_of(synopsis) for synopsis, _ in entries}, set(commands))
        for words, own in commands.items():
            with self.subTest(words):
                synopses = " ".join(synopsis for synopsis, _ in entries if command_of(synopsis) == words)
                explanations = " ".join(text for synopsis, text in entries if command_of(synopsis) == words)
                self.assertEqual(set(re.findall(OPTION, synopses)), set(own.options))
                self.assertLessEqual(set(own.options), set(re.findall(OPTION, explanations)))
                choices = {choice for choices in own.options.values() for choice in choices}
                self.assertLessEqual(choices, set(re.findall("[a-z]+", f"{synopses} {explanations}")))

    def test_the_man_page(self):
        source = (ROOT / "base/cli/cairn.1").read_text(encoding="utf-8")
        page = re.sub(r"\\f[BR]", "", source).replace("\\-", "-")
        section = page.split(".SH COMMANDS\n")[1].split(".SH ")[0]
        self.assert_covers(page, [entry.split("\n", 1) for entry in section.split(".TP\n")[1:]])

    def test_the_reference(self):
        page = (ROOT / "docs/command.md").read_text(encoding="utf-8")
        entries = []
        for block, text in re.findall(r"^```text\n(.*?)^```\n(.*?)(?=^#|\Z)", page, re.M | re.S):
            entries += [(synopsis, text) for synopsis in re.split("^cairn ", block, flags=re.M)[1:]]
        self.assert_covers(page, entries)

    def complete(self, *words):
        script = f"""
            cairn() {{ {shlex.join(COMMAND)} "$@"; }}
            source {shlex.quote(str(ROOT / "base/cli/cairn.bash"))}
            COMP_WORDS=(cairn {shlex.join(words)})
            COMP_CWORD={len(words)}
            _cairn cairn
            echo "${{COMPREPLY[@]}}"
        """
        return self.run_program(["bash", "-c", script]).split()

    @unittest.skipIf(IS_WINDOWS, "the completion is for POSIX systems")
    def test_the_completion(self):
        for words, own in self.helps.items():
            with self.subTest(words):
                self.assertEqual(self.complete(*words, ""), own.subcommands)
                self.assertEqual(set(self.complete(*words, "-")), {"--help", *own.options})
                for option, choices in own.options.items():
                    if choices:
                        self.assertEqual(self.complete(*words, option, ""), choices)
        self.assertEqual(self.complete("con"), ["convert", "config"])
        self.assertEqual(self.complete("set", "a.xml", "--type", "u_int1"), ["u_int16"])
