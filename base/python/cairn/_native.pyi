from typing import Any

from ._documents import Form
from ._errors import Error
from ._values import Block, Comment, Tuple

_Steps = list[tuple[str, int]]
_Excerpt = tuple[str, str, str, str] | None

version: str

class Schema:
    def __init__(self, file: bytes, /) -> None: ...

class Rules:
    def __init__(self, schema: Schema | None, keys: list[str], grids: list[str], /) -> None: ...

class TableOptions:
    def __init__(
        self,
        path: str,
        delimiter: str | None,
        decimal_mark: str | None,
        header_row: int,
        skipped_columns: list[str],
        quotes: str | None,
        as_typed: bool,
        digests: bool,
        /,
    ) -> None: ...

class TableLayout:
    def __init__(self) -> None: ...

class Replacing:
    def __init__(self, source: bytes, is_in_place: bool, table: TableLayout, encoding: str, force: bool, /) -> None: ...

class Layout:
    def __init__(self) -> None: ...

class Document:
    layout: Layout
    traits: tuple[Form, bool, list[tuple[str, str]]]
    def __init__(self, root: Any, file: bytes, has_schema: bool, /) -> None: ...
    def root(self, remembers_types: bool, /) -> Block | Tuple: ...
    def comments(self) -> list[tuple[_Steps, Comment]]: ...
    def conform(self, schema: Schema, keeps_misfits: bool, current_version: bool, file: bytes, /) -> None: ...
    def check(self, schema: Schema, current_version: bool, /) -> list[Error]: ...
    def select(self, selector: str, is_in_value: bool, /) -> list[tuple[str, _Steps]]: ...
    def save(self, file: bytes | None, form: str, schema: Schema | None, table: TableOptions | None, replacing: Replacing, /) -> bytes: ...

def load(
    file: bytes, content: bytes | None, schema: Schema | None, table: TableOptions | None, encoding: str, current_version: bool, layout: TableLayout, /
) -> Document: ...
def check_binary_ending(file: bytes, /) -> None: ...
def check_file(file: bytes, schema: Schema, current_version: bool, /) -> list[Error]: ...
def diff(before: Document, after: Document, rules: Rules, /) -> list[tuple[str, _Excerpt, _Excerpt]]: ...
def merge(
    base: Document, ours: Document, theirs: Document, rules: Rules, winner: str | None, /
) -> tuple[Document, list[tuple[str, str, _Excerpt, _Excerpt, _Excerpt]]]: ...
