"""Between a user's values and the library's documents, whose root is always a list and whose comments lie apart."""

import os
import zlib
from collections import defaultdict
from typing import Any, Literal, NamedTuple

from . import _native
from ._errors import warn
from ._values import Array, Block, Comment, Numbers, Tuple, id_of

INSIDE = 1  # cairn::Comment::Place::inside
Step = tuple[str, int]
Form = Literal["binary", "xml", "json", "csv"]


def checksum_of(file: bytes) -> int | None:
    """Tells whether someone else has changed a file. A pipe has none, as it can be read only once."""
    if not os.path.isfile(file) or not os.access(file, os.R_OK):
        return None
    checksum = 0
    with open(file, "rb") as stream:
        while piece := stream.read(1 << 20):
            checksum = zlib.crc32(piece, checksum)
    return checksum


class Layout:
    """The file that a value was loaded from, and its text or its table. Copies share it, and a pickle leaves it behind."""

    def __init__(self, file: bytes = b"", encoding: str = "") -> None:
        self.file, self.encoding = file, encoding
        self.checksum = checksum_of(file)
        self.native = _native.Layout()
        self.table = _native.TableLayout()

    def __deepcopy__(self, memo: Any) -> "Layout":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, ()


class FileTraits(NamedTuple):
    """What a root remembers of its file."""

    form: Form
    has_checksum: bool
    schema_attributes: list[tuple[str, str]]
    layout: Layout


def form_of(value: Any) -> Form:
    """The one that it was loaded from, or else binary."""
    traits: FileTraits | None = getattr(value, "_traits", None)
    return traits.form if traits else "binary"


def layout_of(value: Any) -> Layout:
    traits: FileTraits | None = getattr(value, "_traits", None)
    return traits.layout if traits else Layout()


class MapEntry:
    """An item of a dict whose keys aren't all strings, as the list of `key` and `value` that it is stored as."""

    def __init__(self, owner: dict[Any, Any], key: Any) -> None:
        self._owner, self._key = owner, key

    def __getitem__(self, part: str) -> Any:
        return self._key if part == "key" else self._owner[self._key]

    def __setitem__(self, part: str, value: Any) -> None:
        if part == "key":
            raise TypeError("a dict's key can't be changed")
        self._owner[self._key] = value


class Walker:
    """Follows the steps of paths through containers that don't change meanwhile."""

    def __init__(self, root: Any) -> None:
        self._root = root
        self._stored: dict[int, Any] = {}
        self._keys: dict[int, dict[str | None, list[Any]]] = {}

    def find(self, steps: list[Step]) -> tuple[Any, Any]:
        """The container that holds the record, and the record's key or position there."""
        parent: Any = (self._root,)
        key: Any = 0
        for step in steps:
            parent = self._as_stored(parent[key])
            key = self._key_in(parent, step)
        return parent, key

    def _as_stored(self, container: Any) -> Any:
        if id(container) not in self._stored:
            is_map = isinstance(container, dict) and not is_root_list(container)
            self._stored[id(container)] = tuple(MapEntry(container, key) for key in container) if is_map else container
        return self._stored[id(container)]

    def _key_in(self, container: Any, step: Step) -> Any:
        record_id, index = step
        if isinstance(container, MapEntry):
            return record_id
        if not isinstance(container, dict):
            return index
        if id(container) not in self._keys:
            keys: dict[str | None, list[Any]] = defaultdict(list, {None: list(container)})
            for key in container:
                keys[id_of(key)].append(key)
            self._keys[id(container)] = keys
        return self._keys[id(container)][record_id or None][index]


def add_comment(container: Any, key: Any, comment: Comment) -> None:
    if not hasattr(container, "_comments"):
        container._comments = {}
    container._comments.setdefault(key, []).append(comment)


def attach_comments(root: Block | Tuple, document: _native.Document) -> None:
    """A comment goes to its record's key if it has one. Otherwise it goes to the container itself, which may move."""
    walker = Walker(root)
    for steps, comment in document.comments():
        parent, key = walker.find(steps)
        is_container = isinstance(parent[key], (Block, Array, Numbers))
        if is_container and (comment[1] == INSIDE or not isinstance(parent, Block)):
            add_comment(parent[key], None, comment)
        else:
            add_comment(parent, key, comment)


def is_root_list(value: Any) -> bool:
    """Whether the value is stored as the root itself, and not as the root's one record."""
    return isinstance(value, Tuple) or (isinstance(value, dict) and all(isinstance(key, str) for key in value))


def value_of(document: _native.Document, has_schema: bool = False, layout: Layout | None = None) -> Any:
    layout = layout or Layout()
    layout.native = document.layout
    # JSON has no widths to keep, so there a whole number may become a fraction.
    traits = FileTraits(*document.traits, layout)
    root: Any = document.root(has_schema or traits.form != "json")
    attach_comments(root, document)
    value = root[0] if isinstance(root, Tuple) and len(root) == 1 and not is_root_list(root[0]) else root
    if not isinstance(value, (Block, Array, Numbers)):
        if hasattr(root, "_comments"):
            warn("the file holds one bare value, which can't keep its comments")
        return value
    setattr(value, "_traits", traits)
    if value is not root and hasattr(root, "_comments"):
        setattr(value, "_root_comments", root._comments)
    return value


def root_of(value: Any) -> Any:
    if is_root_list(value):
        return value
    root = Tuple([value])
    setattr(root, "_comments", getattr(value, "_root_comments", None))
    return root


def document_of(value: Any, file: bytes = b"", has_schema: bool = False) -> _native.Document:
    document = _native.Document(root_of(value), file, has_schema)
    traits: FileTraits | None = getattr(value, "_traits", None)
    if traits:
        document.traits = (traits.form, traits.has_checksum, traits.schema_attributes)
        document.layout = traits.layout.native
    return document
