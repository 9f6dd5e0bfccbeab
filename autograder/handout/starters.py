"""The stubs as students get them: in one script, or in a notebook's cells."""

import ast
from collections.abc import Iterator, Sequence

from autograder.course.stubs import Stub

_Definition = ast.FunctionDef | ast.ClassDef
# Without these, nbgrader's `generate_assignment` would replace the whole cell, signature and all.
_BEGIN, _END = "### BEGIN SOLUTION", "### END SOLUTION"


def imports_of(stubs: Sequence[Stub]) -> str:
    nodes = (node for stub in stubs for node in _leading_imports(stub))
    lines = dict.fromkeys(map(ast.unparse, nodes))
    return "\n".join(sorted(lines, key=lambda line: not line.startswith("from __future__")))


def _leading_imports(stub: Stub) -> Iterator[ast.stmt]:
    for node in ast.parse(stub.source).body:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            yield node
        elif not isinstance(node, ast.Expr):
            break


def without_imports(stub: Stub) -> str:
    lines = stub.source.split("\n")
    for node in reversed(list(_leading_imports(stub))):
        del lines[node.lineno - 1 : node.end_lineno]
    return "\n".join(lines).strip()


def answer_cell(stub: Stub) -> str:
    """The statement is in the cell above, so the docstring keeps only its first paragraph."""
    source = without_imports(stub)
    lines = source.split("\n")
    definitions = [node for node in ast.parse(source).body if isinstance(node, _Definition)]
    definition = [node for node in definitions if node.name == stub.name][-1]
    docstring = definition.body[0]
    methods = [node for node in definition.body if isinstance(node, ast.FunctionDef)]
    has_methods = isinstance(definition, ast.ClassDef) and methods
    for function in reversed(methods) if has_methods else [definition]:
        _mark_body(lines, function)
    if docstring.lineno > definition.lineno:
        margin = lines[docstring.lineno - 1][: docstring.col_offset]
        summary = stub.statement.partition("\n\n")[0].replace("\n", f"\n{margin}")
        if '"""' not in summary and not summary.endswith(('"', "\\")):
            raw = "r" * ("\\" in summary)
            lines[docstring.lineno - 1 : docstring.end_lineno] = [f'{margin}{raw}"""{summary}"""']
    text = "\n".join(lines)
    return text if _BEGIN in text else f"{text}\n{_BEGIN}\n{_END}"


def _mark_body(lines: list[str], function: _Definition) -> None:
    first, end = function.body[0], function.end_lineno or 0
    margin = lines[first.lineno - 1][: first.col_offset]
    if margin.strip():
        return  # it is all on one line
    # Only the placeholder is marked, since nbgrader would delete any starter code.
    last = function.body[-1]
    is_placeholder = isinstance(last, (ast.Raise, ast.Pass)) or ast.unparse(last) == "..."
    start = last.lineno - 1 if is_placeholder else end
    lines[start:end] = [margin + _BEGIN, *lines[start:end], margin + _END]
