"""What the grader's code gets in a self-check, in place of the names that need more than NumPy."""

import codecs
from typing import Any

from autograder.text import with_unix_line_ends

Sandbox = None


def Session(local: Any, imports: object) -> Any:
    return local.watching()


def load_cases(assignment: None, task: Any) -> Any:
    return task.suites


def draw_cases(*_: object) -> list[Any]:
    return []


def decode(data: bytes) -> str:
    encoding = "utf-16" if data.startswith(codecs.BOM_UTF16_LE) else "utf-8-sig"
    return with_unix_line_ends(data.decode(encoding, errors="replace"))


def shrink(*_: object) -> None:
    pass
