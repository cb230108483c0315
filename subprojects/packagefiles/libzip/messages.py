"""usage: messages.py ZIP_H ZIPINT_H OUTPUT

Writes libzip's tables of messages. Its headers have each in a comment after the error's number, with a letter for its kind.
"""

import re
import sys
from pathlib import Path

KINDS = {"L": "ET_LIBZIP", "N": "ET_NONE", "S": "ET_SYS", "Z": "ET_ZLIB", "E": "DETAIL_ET_ENTRY", "G": "DETAIL_ET_GLOBAL"}


def table(name: str, header: str) -> str:
    errors = re.findall(r"#define ZIP_ER_\w+ (\d+)\s+/\* (\w) (.*?) *\*/", Path(header).read_text(encoding="utf-8"))
    if [int(number) for number, _, _ in errors] != list(range(len(errors))):
        raise ValueError(f"{header} has an error without a message")
    rows = "".join(f'    {{ZIP_{KINDS[kind]}, "{message}"}},\n' for _, kind, message in errors)
    return f"const struct _zip_err_info {name}[] = {{\n{rows}}};\nconst int {name}_count = {len(errors)};\n"


public, private, output = sys.argv[1:]
Path(output).write_text('#include "zipint.h"\n' + table("_zip_err_str", public) + table("_zip_err_details", private), encoding="utf-8")
