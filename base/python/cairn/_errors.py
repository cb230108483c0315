"""What the library has to tell: errors as exceptions, and notices as warnings."""

import inspect
import warnings


class Error(Exception):
    """What went wrong and where. `code` is the name of a `cairn::ErrorCode`, and `line` is 0 where there is none."""

    def __init__(self, message: str, code: str, cause: str, file: str, line: int, path: str) -> None:
        super().__init__(message, code, cause, file, line, path)
        self.code, self.cause, self.file, self.line, self.path = code, cause, file, line, path

    def __str__(self) -> str:
        return str(self.args[0])


class Notice(UserWarning):
    """Something worth knowing that is no failure, such as what a form doesn't keep."""

    file = ""
    line = 0
    path = ""


def warn(message: str, file: str = "", line: int = 0, path: str = "") -> None:
    """Blames the first caller outside this package."""
    notice = Notice(message)
    notice.file, notice.line, notice.path = file, line, path
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(notice, stacklevel=level)
