"""Splits a source into top-level statements, so that a syntax error costs only its own."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

_MAGIC = re.compile(r"(\s*)(?:\w+\s*=\s*)?[%!]")
_COLAB_CELL = re.compile(r"^# %%(?:time|timeit|capture|prun)\b.*\n(?:#.*\n?)*", re.M)
_TOKEN = re.compile(r"""#.*|'''|\"\"\"|'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?|[()\[\]{}]""")
_CLOSING = {quotes: re.compile(rf"(?:\\.|[^\\])*?{quotes}") for quotes in ("'''", '"""')}
_CONTINUES = re.compile(r"[\s#)\]}]|$|(?:else|elif|except|finally)\b")
_SURELY_STARTS = re.compile(r"(?:def|class|import) |from \S+ import |@\w|\w+ = .*[^,]$")
_DEFINES = re.compile(r"^\s*(?:def|class)\s+(\w+)|^(\w+)\s*=", re.M)
# Python's parser reports source that is nested too deeply with the last three.
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Broken:
    """A top-level statement that is not valid Python."""

    name: str | None  # what it was meant to define
    is_definition: bool
    line: int
    message: str

    @classmethod
    def because(cls, error: Exception, text: str, line: int) -> "Broken":
        match = _DEFINES.search(text)
        message = error.msg if isinstance(error, SyntaxError) else "it is nested too deeply"
        name = match and (match[1] or match[2])
        return cls(name, bool(match and match[1]), getattr(error, "lineno", 0) or line, message)


def parse(text: str) -> tuple[list[str], list[ast.stmt | Broken]]:
    """The lines as they were read, and their statements."""
    text = _COLAB_CELL.sub(lambda cell: re.sub(r"(?m)^# ?", "", cell[0]), text.replace("\0", ""))
    if text.lstrip("\n").startswith((" ", "\t")):
        text = textwrap.dedent(text)  # as Jupyter does
    lines = text.split("\n")
    with warnings.catch_warnings(action="ignore"):
        try:
            return lines, list(ast.parse(text).body)
        except PARSE_ERRORS:
            return lines, list(_parse_by_blocks(lines))


def _parse_by_blocks(lines: list[str]) -> Iterator[ast.stmt | Broken]:
    starts = _block_starts(lines, trust_strings=True) or _block_starts(lines, trust_strings=False)
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        block = "\n".join(lines[start:end]) + "\n"
        try:
            yield from ast.increment_lineno(ast.parse(block), start).body
        except PARSE_ERRORS as error:
            if isinstance(error, SyntaxError):
                error.lineno = min(start + (error.lineno or 1), end)
                error.msg = re.sub(
                    r"(?<=line )\d+", lambda n, s=start: str(int(n[0]) + s), error.msg
                )  # type: ignore[misc]
            yield Broken.because(error, block, start + 1)


def _block_starts(lines: list[str], trust_strings: bool) -> list[int]:
    """The lines that begin top-level statements, or none if a trusted string never ends.

    IPython's `%` and `!` lines are replaced on the way, since only here is it known that a line
    is not inside a string or brackets.
    """
    starts, quotes, depth, is_joined, is_decorated = [0], "", 0, False, False
    for number, line in enumerate(lines):
        if _SURELY_STARTS.match(line) and not (quotes and trust_strings):
            quotes, depth = "", 0
        if not (quotes or depth or is_joined):
            if magic := _MAGIC.match(line):
                line = lines[number] = f"{magic[1]}pass" if magic[1] else ""
            if not _CONTINUES.match(line):
                if number and not is_decorated:
                    starts.append(number)
                is_decorated = line.startswith("@")
        quotes, depth = _scan(line, quotes, depth)
        is_joined = line.endswith("\\")
    return [] if quotes and trust_strings else starts


def _scan(line: str, quotes: str, depth: int) -> tuple[str, int]:
    """Which triple quotes, and how many brackets, are open after this line."""
    position = 0
    while (
        match := _CLOSING[quotes].match(line, position) if quotes else _TOKEN.search(line, position)
    ):
        position = match.end()
        if quotes or match[0] in _CLOSING:
            quotes = "" if quotes else match[0]
        elif match[0] in "([{)]}":
            depth = max(0, depth + (1 if match[0] in "([{" else -1))
    return quotes, depth
