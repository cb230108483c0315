"""Loading and saving."""

import os
import re
from dataclasses import dataclass
from typing import Any, Sequence, get_args, overload

from . import _native
from ._documents import Form, document_of, form_of, value_of

File = str | os.PathLike[str]


class Schema:
    """A schema that `cairn::schema_of` wrote. Wherever one is wanted, its file's name will do too."""

    def __init__(self, file: File) -> None:
        self._native = _native.Schema(os.fsencode(file))


@dataclass(frozen=True)
class Table:
    """How a CSV file is read and written. The members are those of `cairn::CsvOptions`."""

    path: str = ""
    delimiter: str | None = None
    decimal_mark: str | None = None
    header_row: int = 0
    skipped_columns: Sequence[str] = ()


@overload
def native_schema(schema: Schema | File) -> _native.Schema: ...
@overload
def native_schema(schema: None) -> None: ...


def native_schema(schema: Schema | File | None) -> _native.Schema | None:
    if schema is None:
        return None
    return (schema if isinstance(schema, Schema) else Schema(schema))._native


def native_table(table: Table, delimiter: str | None = None) -> _native.TableOptions:
    return _native.TableOptions(table.path, table.delimiter or delimiter, table.decimal_mark, table.header_row, list(table.skipped_columns))


def ending_of(file: File) -> str:
    return os.path.splitext(file)[1].lower()


def read(file: File, content: bytes | None, schema: Schema | File | None, table: Table | None, encoding: str, current_version: bool) -> Any:
    options = native_table(table) if table else None
    document = _native.load(os.fsencode(file), content, native_schema(schema), options, encoding, current_version)
    return value_of(document, has_schema=schema is not None)


def load(file: File, *, schema: Schema | File | None = None, table: Table | None = None, encoding: str = "", current_version: bool = False) -> Any:
    """Binary, XML and JSON are told by their content. A file is a table if it ends in .csv or .tsv, or `table` is given.

    `encoding` is that of JSON or a table without a byte-order mark, such as "windows-1252". By default it is UTF-8.
    With `current_version` and a schema, a struct that lacks its `$version` gets the current one.
    """
    if table is None and ending_of(file) in (".csv", ".tsv"):
        table = Table()
    return read(file, None, schema, table, encoding, current_version)


def loads(
    content: bytes | str, *, schema: Schema | File | None = None, table: Table | None = None, encoding: str = "", current_version: bool = False
) -> Any:
    """As `load`, for what a file would hold."""
    if isinstance(content, str):
        # A byte-order mark overrules an encoding that the text declares. It stays in the layout, so it is added only then.
        declares_other = re.match(r"\s*<\?xml[^>]*encoding\s*=\s*.(?!utf-8)", content, re.IGNORECASE)
        content, encoding = content.encode("utf-8-sig" if declares_other else "utf-8"), ""
    return read("", bytes(content), schema, table, encoding, current_version)


def write(file: File | None, value: Any, form: Form, schema: Schema | File | None, table: Table | None, current_version: bool) -> bytes:
    if form not in get_args(Form):
        raise ValueError(f"wanted one of the forms {', '.join(get_args(Form))}, found {form!r}")
    if table and form != "csv":
        raise ValueError(f"`table` is for the form csv, and this is {form}")
    name = None if file is None else os.fsencode(file)
    document = document_of(value, name or b"", schema is not None)
    types = native_schema(schema)
    if types:
        document.conform(types, False, current_version, name or b"")
    if form != "csv":
        return document.save(name, form, types, None)
    delimiter = "\t" if ending_of(file or "") == ".tsv" else None
    return document.save(name, form, types, native_table(table or Table(), delimiter))


def save(
    file: File, value: Any, *, form: Form | None = None, schema: Schema | File | None = None, table: Table | None = None, current_version: bool = False
) -> None:
    """Replaces the file atomically. Without `form`, the name's ending tells it, or else it is the one that `value` was loaded from."""
    by_ending: dict[str, Form] = {".xml": "xml", ".json": "json", ".csv": "csv", ".tsv": "csv", ".data": "binary"}
    write(file, value, form or by_ending.get(ending_of(file)) or ("csv" if table else form_of(value)), schema, table, current_version)


def dumps(
    value: Any, form: Form = "binary", *, schema: Schema | File | None = None, table: Table | None = None, current_version: bool = False
) -> bytes:
    """What `save` would write."""
    return write(None, value, form, schema, table, current_version)
