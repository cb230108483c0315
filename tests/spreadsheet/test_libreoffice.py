"""Takes exported sheets through a real LibreOffice, and merges back what it saves."""

import itertools
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

COMMAND = os.path.abspath(os.environ["CAIRN_COMMAND"])
# A language's tag, and its number in the options of LibreOffice's CSV filter.
LANGUAGES = {"en-US": 1033, "de-DE": 1031, "fr-FR": 1036}
# The options of an export, and its delimiter.
DIALECTS = {"comma": ([], ","), "semicolon": (["--decimal", "comma"], ";"), "tab": (["--delimiter", "tab"], "\t")}

TEXTS = [
    *("007", "12", "1e3", "1.e3", "2.10", "1,5", "1 200", "1.200", "-3", "+3", "50%", "(5)", "1/2", "1 1/2", "12345678901234567890", "0x1F"),
    *("1-2", "1.2.3", "3/4/25", "2024-01-02", "2024-01-02T03:04:05", "12:30", "3 PM", "3:15 am", "Jan 5", "SEPT2", "MARCH1", "June 21"),
    *("5. März", "1. Dez 2024", "5 févr.", "3 août 2024", "Mon Jan 5 2026", "May", "$5", "5 €", "€5", "5 EUR", "£5"),
    *("TRUE", "wahr", "FAUX", "=1+1", "@x", "-x", "#REF!", "#N/A", "'tis", "'", "'5", "", " ", " padded ", "a\u00a0b"),
    *('say "hi"', '"', "a,b", "a;b", "a\tb", "two\nlines", "two\r\nlines", "a,b\nc,d", "Épée", "剣", "e4", "Level 2"),
]
FRACTIONS = [
    *(0.5, 0.125, 1.125, -2.375, 12.25, 1.5, 1.2, 12.2027, 1.10, 100.001, 1234.5, 1234567.891, 1 / 3, 0.1 + 0.2, 0.123456789012345),
    *(1.2345678e-05, 1e-09, 1.2345678e-25, 1.2345678e-60, 1e15 + 0.5, 1.2345678e30, 123456789.12345679),
]
INTEGERS = [0, -1, 1200, 99999999999, 123456789012, 2**63 - 1, -(2**63)]
VALUES = [*TEXTS, *FRACTIONS, *INTEGERS, True, False]

PROFILE = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>{}</value></prop></item>
</oor:items>
"""


def convert(*words):
    return subprocess.run([COMMAND, "convert", *map(str, words)], capture_output=True, text=True)


def rows_with(value):
    return [{"id": "probe", "value": value, "edit": 1}]


class LibreOffice(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def save_again(self, sheets, language, delimiter, detects, output):
        """Opens the sheets and saves them as they are shown, as a designer who works in this language would."""
        profile = self.folder / language
        if not profile.exists():
            (profile / "user").mkdir(parents=True)
            (profile / "user" / "registrymodifications.xcu").write_text(PROFILE.format(language))
        marks = f"{ord(delimiter)},34,76,1,,{LANGUAGES[language]}"
        opening = f"--infilter=CSV:{marks},false,{str(detects).lower()}"
        saving = f"csv:Text - txt - csv (StarCalc):{marks},false,false,true"
        words = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", opening, "--convert-to", saving, "--outdir", output]
        subprocess.run([*words, *sheets], check=True, capture_output=True, timeout=900)

    def export_each_value(self, name, flags):
        """One sheet for each value, so that a refusal hides no other."""
        (self.folder / name).mkdir()
        sheets = [self.folder / name / f"{number}.csv" for number in range(len(VALUES))]
        for sheet, value in zip(sheets, VALUES):
            sheet.with_suffix(".json").write_text(json.dumps(rows_with(value)))
            self.assertEqual(convert(sheet.with_suffix(".json"), sheet, *flags).returncode, 0)
            # The designer's one edit.
            text = sheet.read_bytes()
            end = text.rindex(b"1", 0, text.rindex(b"~") if b"digests" in text else len(text))
            sheet.write_bytes(text[:end] + b"2" + text[end + 1:])
        return sheets

    def refusals_among(self, sheets, saved, setting):
        refused = []
        for sheet, value in zip(sheets, VALUES):
            with self.subTest(setting=setting, value=value):
                data = shutil.copy(sheet.with_suffix(".json"), saved)
                merge = convert(saved / sheet.name, data, "--merge")
                wanted = rows_with(value)
                if merge.returncode == 0:
                    wanted[0]["edit"] = 2
                else:
                    self.assertIn("cell B2", merge.stderr)
                    refused.append(value)
                self.assertEqual(repr(json.loads(Path(data).read_text(encoding="utf-8"))), repr(wanted))
        return refused

    def test_each_untouched_value_is_kept_or_refused(self):
        for (dialect, (flags, delimiter)), omission in itertools.product(DIALECTS.items(), ([], ["--no-digests"])):
            sheets = self.export_each_value(dialect + "".join(omission), [*flags, *omission])
            for language, detects in itertools.product(LANGUAGES, (False, True)):
                setting = f"{sheets[0].parent.name} {language} {'with' if detects else 'without'} special numbers"
                saved = self.folder / setting
                self.save_again(sheets, language, delimiter, detects, saved)
                refused = self.refusals_among(sheets, saved, setting)
                print(f"{setting}: {len(VALUES) - len(refused)} kept, refused: {refused}", flush=True)
                if not omission:
                    self.assertEqual([value for value in refused if not isinstance(value, float)], [])

    def test_the_language_and_the_detection_take_effect(self):
        sheet = self.folder / "plain.csv"
        sheet.write_text("0.125,Jan 5\n")

        def saved_cells(language, detects):
            self.save_again([sheet], language, ",", detects, self.folder / "saved")
            return (self.folder / "saved" / sheet.name).read_text().strip().split(",")

        self.assertEqual(saved_cells("de-DE", False), ["125", "Jan 5"])
        self.assertNotEqual(saved_cells("en-US", True)[1], "Jan 5")
