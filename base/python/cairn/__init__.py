"""Load, save, check, compare and merge the data files of games that use Cairn. The manual is docs/python.md."""

from . import _native
from ._errors import Error, Notice
from ._files import Schema, Table, dumps, load, loads, save
from ._tools import Change, Conflict, Excerpt, Match, Merged, check, check_file, diff, merge, select
from ._values import Array, Block, Key, Later, Numbers, Tuple
from ._values import char, float32, float64, s_int8, s_int16, s_int32, s_int64, u_int8, u_int16, u_int32, u_int64

__version__ = _native.version

__all__ = [
    "load", "loads", "save", "dumps", "check", "check_file", "diff", "merge", "select",
    "Schema", "Table", "Error", "Notice", "Change", "Conflict", "Excerpt", "Match", "Merged",
    "Block", "Array", "Tuple", "Numbers", "Key", "Later",
    "char", "float32", "float64", "s_int8", "s_int16", "s_int32", "s_int64", "u_int8", "u_int16", "u_int32", "u_int64",
]
