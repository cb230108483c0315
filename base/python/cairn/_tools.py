"""Checking, comparing, merging and searching values."""

import os
from dataclasses import dataclass, field
from typing import Any, Literal, Sequence

from . import _native
from ._documents import Walker, document_of, form_of, is_root_list, value_of
from ._errors import Error
from ._files import File, Schema, native_schema


@dataclass(frozen=True)
class Excerpt:
    """A record in one version. `name` is its path with keys in place of positions, and `text` its value on one line."""

    path: str
    name: str
    type: str
    text: str


@dataclass(frozen=True)
class Change:
    """`kind` is added, removed, changed, moved, renamed or resized."""

    kind: str
    before: Excerpt | None
    after: Excerpt | None


@dataclass(frozen=True)
class Conflict:
    """`kind` is a name of `cairn::ConflictKind`, such as removed. A version that lacks the record has None."""

    reason: str
    base: Excerpt | None
    ours: Excerpt | None
    theirs: Excerpt | None
    kind: str


@dataclass(frozen=True)
class Merged:
    """Where a conflict has no winner, `value` holds both sides, and is saved as text with conflict markers."""

    value: Any
    conflicts: list[Conflict]


@dataclass(frozen=True)
class Match:
    """A record that a selector found. `set` changes the data that was searched."""

    path: str
    parent: Any = field(repr=False)
    key: Any

    @property
    def value(self) -> Any:
        return self.parent[self.key]

    def set(self, value: Any) -> None:
        self.parent[self.key] = value


def excerpts(parts: Sequence[tuple[str, str, str, str] | None]) -> list[Excerpt | None]:
    return [Excerpt(*part) if part else None for part in parts]


def conflict_of(kind: str, reason: str, *parts: tuple[str, str, str, str] | None) -> Conflict:
    base, ours, theirs = excerpts(parts)
    return Conflict(reason, base, ours, theirs, kind)


def documents_of(values: Sequence[Any], schema: _native.Schema | None) -> list[_native.Document]:
    documents = [document_of(value, has_schema=schema is not None) for value in values]
    if schema:
        for document in documents:
            document.conform(schema, True, False, b"")
    return documents


def check(value: Any, schema: Schema | File, *, current_version: bool = False) -> list[Error]:
    """Every mistake that the value would have if it were saved with this schema."""
    types = native_schema(schema)
    return documents_of([value], types)[0].check(types, current_version)


def check_file(file: File, schema: Schema | File, *, current_version: bool = False) -> list[Error]:
    """Every mistake in a file, with its line."""
    return _native.check_file(os.fsencode(file), native_schema(schema), current_version)


def diff(before: Any, after: Any, *, schema: Schema | File | None = None, keys: Sequence[str] = (), grids: Sequence[str] = ()) -> list[Change]:
    """Empty exactly when both hold the same data. A key is such as "items=name", and a grid such as "tiles=width"."""
    types = native_schema(schema)
    old, new = documents_of([before, after], types)
    return [Change(change[0], *excerpts(change[1:])) for change in _native.diff(old, new, _native.Rules(types, list(keys), list(grids)))]


def merge(
    base: Any,
    ours: Any,
    theirs: Any,
    *,
    schema: Schema | File | None = None,
    keys: Sequence[str] = (),
    grids: Sequence[str] = (),
    winner: Literal["ours", "theirs"] | None = None,
) -> Merged:
    """Both sides' changes to `base`, with their comments. `winner` settles each conflict."""
    if winner not in ("ours", "theirs", None):
        raise ValueError(f"wanted the winner ours or theirs, found {winner!r}")
    types = native_schema(schema)
    old, own, other = documents_of([base, ours, theirs], types)
    document, conflicts = _native.merge(old, own, other, _native.Rules(types, list(keys), list(grids)), winner)
    return Merged(value_of(document, types is not None), [conflict_of(*conflict) for conflict in conflicts])


def select(value: Any, selector: str) -> list[Match]:
    """The records that a path such as "items[price>100].name" matches.

    In a list that was loaded from JSON, paths start at its elements. Any other list at the root is `[0]`.
    """
    is_json_array = not is_root_list(value) and form_of(value) == "json"
    walker = Walker(value if is_root_list(value) or is_json_array else (value,))
    return [Match(path, *walker.find(steps)) for path, steps in document_of(value).select(selector, is_json_array)]
