"""A quick look at a file, to compare it with the others in a hand-in. It decides no marks."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator

from autograder.submission.codefile import CodeFile
from autograder.submission.magics import undo_colab_comments

_DEFINITION = re.compile(r"^(?P<margin>[ \t]*)def[ \t]+(?P<name>\w+)[ \t]*\(", re.MULTILINE)
_LAMBDA = re.compile(r"^(\w+)[ \t]*=[ \t]*(lambda\b.*)", re.MULTILINE)
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t]+([^\n#]+)", re.MULTILINE)
_BLOCK_END = re.compile(r"\n(?=[^\s#)])")
_TRIES = 20  # unindented lines that one function's docstring may hold


def answers(file: CodeFile, functions: frozenset[str] | None) -> dict[str, str]:
    """The filled-in functions, each as text that ignores its layout, comments and docstring."""
    found = {}
    for source in file.sources:
        for name, code in _definitions(source.text):
            if functions is None or name in functions:
                found[name] = code
    essences = {name: _essence(code) for name, code in found.items()}
    return {name: essence for name, essence in essences.items() if essence}


def imported_words(file: CodeFile) -> set[str]:
    lines = (line for source in file.sources for line in _IMPORT.findall(source.text))
    return {word for line in lines for word in re.findall(r"\w+", line)}


def _definitions(text: str) -> Iterator[tuple[str, str]]:
    """Each top-level function's name, and the text from its `def` to the next one."""
    yield from _LAMBDA.findall(text)
    text = undo_colab_comments(text)
    starts = list(_DEFINITION.finditer(text))
    starts = [m for m in starts if not m["margin"]] or starts
    for match, following in zip(starts, [*starts[1:], None], strict=False):
        yield match["name"], text[match.start() : following.start() if following else None]


def _essence(code: str) -> str:
    """Empty for a stub. Code that does not parse counts as an attempt."""
    code = textwrap.dedent(code)
    ends = [match.start() for match in _BLOCK_END.finditer(code)]
    for end in [*ends[:_TRIES], len(code)]:
        try:
            with warnings.catch_warnings(action="ignore"):
                node = ast.parse(code[:end]).body[0]
            if not isinstance(node, ast.FunctionDef):
                return ast.dump(node)
            work = [ast.dump(line) for line in node.body if not _is_placeholder(line)]
            return ast.dump(node.args) + "".join(work) if work else ""
        except SyntaxError, ValueError, RecursionError, MemoryError:
            continue
    return "".join(code[: ends[0] if ends else None].split())


def _is_placeholder(line: ast.stmt) -> bool:
    match line:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return True
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False
