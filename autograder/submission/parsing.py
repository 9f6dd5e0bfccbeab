"""Splits a source into top-level statements, so that a syntax error costs only its own."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from autograder.submission import magics

# Python's names may hold characters that `\w` does not match, such as the hat over a letter.
_SIGNS = r"\x00-\x2d/:-@\[-^`{-\x7f"  # all of ASCII but letters, digits, `_` and `.`
NAME, DOTTED_NAME = f"[^.{_SIGNS}]+", f"[^.{_SIGNS}][^{_SIGNS}]*"
_TOKEN = re.compile(r"""#.*|'''|\"\"\"|'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?|[()\[\]{}]""")
_CLOSING = {quotes: re.compile(rf"(?:\\.|[^\\])*?{quotes}") for quotes in ("'''", '"""')}
_INSIDE = re.compile(r"[\s#]|$")
_CLAUSE = re.compile(r"(?:else|elif|except|finally)\b")
_OPENS_CLAUSES = re.compile(r"(?:if|for|while|try)\b")
# Text that is pasted from a web page or a PDF brings these, and no editor shows them.
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_NO_WIDTH = re.compile("[\0\xad\u200b-\u200f\u2060\ufeff]")
_SURELY_STARTS = re.compile(r"(?:def|class|import) |from \S+ import |@\w|\w+ = .*[^,]$")
_DEFINES = re.compile(rf"^\s*(?:def|class)\s+({NAME})|^({NAME})\s*=", re.M)
_MOST_BLANK_LINES = 1000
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
    text = magics.cell_body(magics.undo_colab_comments(_NO_WIDTH.sub("", text)))
    if text.lstrip("\n").startswith((" ", "\t")):
        text = textwrap.dedent(text)  # as Jupyter does
    with warnings.catch_warnings(action="ignore"):
        with suppress(*PARSE_ERRORS):
            return text.split("\n"), list(ast.parse(text).body)
        text = _ODD_SPACE.sub(" ", text)
        lines, starts = _blocks(text, trust_strings=True)
        blocks = pairwise([*starts, len(lines)])
        return lines, [node for start, end in blocks for node in _parse_block(lines, start, end)]


def _parse_block(lines: list[str], start: int, end: int) -> Sequence[ast.stmt | Broken]:
    """`lines` is given any repair that was needed."""
    block = "\n".join(lines[start:end])
    errors = []
    for version in _versions(block):
        try:
            nodes = _parse_at(start, version)
        except PARSE_ERRORS as error:
            errors.append(error)
        else:
            lines[start:end] = version.split("\n")
            return nodes
    first = errors[0]
    if isinstance(first, SyntaxError):
        first.lineno = min(first.lineno or end, end)
        if isinstance(first, IndentationError) and (before := _complete(lines, start, first)):
            rest = "\n".join(lines[first.lineno - 1 : end])
            return [*before, Broken.because(first, rest, first.lineno)]
    return [Broken.because(first, block, start + 1)]


def _parse_at(start: int, block: str) -> list[ast.stmt]:
    """Blank lines number a block faster than a walk of its tree does, until they are many."""
    blank = start % _MOST_BLANK_LINES
    rest = start - blank
    try:
        tree = ast.parse("\n" * blank + block + "\n")
    except SyntaxError as error:
        error.lineno = (error.lineno or 1) + rest
        error.msg = re.sub(r"(?<=line )\d+", lambda n: str(int(n[0]) + rest), error.msg)
        raise
    return (ast.increment_lineno(tree, rest) if rest else tree).body


def _versions(block: str) -> Iterator[str]:
    """Itself, then as it may have been valid where it was written: with tabs, or newer Python."""
    yield block
    if "\t" in block:
        yield from (block.expandtabs(4), block.expandtabs(8))
    if "{" in block:
        yield "\n".join(map(_with_other_inner_quotes, block.split("\n")))


def _with_other_inner_quotes(line: str) -> str:
    """Colab's Python takes `f"{d["a"]}"`, which Python 3.11 does not."""
    if not (opening := re.search(r"\bf([\"'])", line)):
        return line
    other = "'" if opening[1] == '"' else '"'
    return re.sub(r"\{[^{}]*\}", lambda field: field[0].replace(opening[1], other), line)


def _complete(lines: list[str], start: int, error: IndentationError) -> list[ast.stmt]:
    """What comes before a badly indented line, if that line cannot have been part of it."""
    stray = (error.lineno or 1) - 1
    try:
        before = _parse_at(start, "\n".join(lines[start:stray]))
    except PARSE_ERRORS:
        return []
    match before:
        case [ast.FunctionDef(body=[*_, last])]:
            is_over = isinstance(last, ast.Return) or lines[stray].lstrip().startswith("def ")
            return before if is_over and error.msg.startswith("unindent") else []
        case [ast.Import() | ast.ImportFrom() | ast.Assign() | ast.Expr(), *_]:
            return before
    return []


def _blocks(text: str, trust_strings: bool) -> tuple[list[str], list[int]]:
    """The lines, and those that begin top-level statements.

    IPython's `%` and `!` lines are replaced on the way, since only here is it known that a line
    is not inside a string or brackets.
    """
    lines, starts, quotes, depth = text.split("\n"), [0], "", 0
    is_joined = is_command = is_decorated = False
    for number, line in enumerate(lines):
        if _SURELY_STARTS.match(line) and not (quotes and trust_strings):
            quotes, depth = "", 0
        if is_joined and is_command:
            lines[number] = ""
        elif not (quotes or depth or is_joined):
            python = magics.as_python(line)
            if is_command := python is not None:
                lines[number] = python or ""
            is_clause = _CLAUSE.match(line) and _OPENS_CLAUSES.match(lines[starts[-1]])
            if not (is_clause or _INSIDE.match(lines[number])):
                if number and not is_decorated:
                    starts.append(number)
                is_decorated = line.startswith("@")
        quotes, depth = _scan(lines[number], quotes, depth)
        is_joined = line.endswith("\\") and (is_command or "#" not in line)
    is_unclosed = quotes and trust_strings
    return _blocks(text, trust_strings=False) if is_unclosed else (lines, starts)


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
