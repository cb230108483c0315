"""Loading and saving."""

import os
import re
from dataclasses import dataclass
from typing import Any, Literal, Sequence, get_args, overload

from . import _native
from ._documents import Form, Layout, checksum_of, document_of, form_of, layout_of, value_of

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
    quotes: Literal["csv", "text"] | None = None
    as_typed: bool = False
    digests: bool = True


@overload
def native_schema(schema: Schema | File) -> _native.Schema: ...
@overload
def native_schema(schema: None) -> None: ...


def native_schema(schema: Schema | File | None) -> _native.Schema | None:
    if schema is None:
        return None
    return (schema if isinstance(schema, Schema) else Schema(schema))._native


def native_table(table: Table, delimiter: str | None = None) -> _native.TableOptions:
    if table.quotes not in (None, "csv", "text"):
        raise ValueError(f"wanted csv or text for `quotes`, found {table.quotes!r}")
    marks = table.delimiter or delimiter, table.decimal_mark
    return _native.TableOptions(table.path, *marks, table.header_row, list(table.skipped_columns), table.quotes, table.as_typed, table.digests)


def ending_of(file: File) -> str:
    return os.path.splitext(file)[1].lower()


def read(file: File, content: bytes | None, schema: Schema | File | None, table: Table | None, encoding: str, current_version: bool) -> Any:
    options = native_table(table) if table else None
    layout = Layout(os.fsencode(os.path.realpath(file)) if file else b"", encoding)
    document = _native.load(os.fsencode(file), content, native_schema(schema), options, encoding, current_version, layout.table)
    return value_of(document, schema is not None, layout)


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


def write(file: File | None, value: Any, form: Form, schema: Schema | File | None, table: Table | None, current_version: bool, force: bool = False) -> bytes:
    if form not in get_args(Form):
        raise ValueError(f"wanted one of the forms {', '.join(get_args(Form))}, found {form!r}")
    if table and form != "csv":
        raise ValueError(f"`table` is for the form csv, and this is {form}")
    name = None if file is None else os.fsencode(file)
    document = document_of(value, name or b"", schema is not None)
    types = native_schema(schema)
    if types:
        document.conform(types, False, current_version, name or b"")
    origin = layout_of(value)
    is_source = name is not None and os.path.realpath(name) == origin.file
    is_in_place = is_source and checksum_of(origin.file) == origin.checksum
    replacing = _native.Replacing(origin.file, is_in_place, origin.table, origin.encoding, force)
    delimiter = "\t" if ending_of(file or "") == ".tsv" else None
    written = document.save(name, form, types, native_table(table or Table(), delimiter) if form == "csv" else None, replacing)
    if is_source:
        origin.checksum = checksum_of(origin.file)
    return written


def save(
    file: File,
    value: Any,
    *,
    form: Form | None = None,
    schema: Schema | File | None = None,
    table: Table | None = None,
    current_version: bool = False,
    force: bool = False,
) -> None:
    """Replaces the file atomically. Without `form`, the name's ending tells it, or else it is the one that `value` was loaded from.

    Without `force`, it refuses to replace a file in which something would be lost, as the command does.
    """
    by_ending: dict[str, Form] = {".xml": "xml", ".json": "json", ".csv": "csv", ".tsv": "csv", ".data": "binary"}
    chosen = form or by_ending.get(ending_of(file)) or ("csv" if table else form_of(value))
    if form is None and chosen == "binary":
        _native.check_binary_ending(os.fsencode(file))
    write(file, value, chosen, schema, table, current_version, force)


def dumps(
    value: Any, form: Form = "binary", *, schema: Schema | File | None = None, table: Table | None = None, current_version: bool = False
) -> bytes:
    """What `save` would write."""
    return write(None, value, form, schema, table, current_version)
