"""Many edited versions of a program in one, with a switch to choose among them.

Compiling and sending each version on its own would cost twenty times as much as calling it.
"""

import ast
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from autograder.diagnosis.edits import Edit, Node, copied
from autograder.sandbox.names import MAIN
from autograder.submission.program import Program
from autograder.submission.statements import Statement

# While many edits are screened, loops are cut short: an edit often stops one from converging.
_SWITCH = """if True:
    import builtins as __b
    __b.__edit__, __b.__passes__ = {number}, None
    __b.__cut__ = __import__("itertools").islice
    __b.__few__ = lambda items: __cut__(items, __passes__) if __passes__ else items
    __b.__go_on__ = lambda: __passes__ is None or next(__fuel__, 0)
"""
SCREENING_DRIVER = """
def screen(student, number, *arguments):
    import builtins
    builtins.__edit__, builtins.__passes__, builtins.__fuel__ = number, 60, iter(range(1, 200))
    return {call}
"""


class Variants:
    """Edits are numbered from 1. Those that go together share a number."""

    def __init__(self, program: Program, edits: Sequence[Edit]) -> None:
        self.numbered: dict[int, Edit] = {}
        self._at: dict[Node, list[tuple[int, Edit]]] = defaultdict(list)
        groups: dict[str, int] = {}
        for number, edit in enumerate(edits, 1):
            number = groups.setdefault(edit.id, number) if edit.together else number
            self.numbered.setdefault(number, edit)
            self._at[edit.node].append((number, edit))
        self._name = program.name
        self._modules = {
            name: list(map(self._with_edits, s)) for name, s in program.modules.items()
        }

    def program(self, number: int = 0) -> Program:
        switch = Statement("", [], ast.parse(_SWITCH.format(number=number)).body[0])
        return Program(self._name, self._modules | {MAIN: [switch, *self._modules[MAIN]]})

    def _with_edits(self, statement: Statement) -> Statement:
        if not isinstance(statement.node, (ast.FunctionDef, ast.ClassDef, ast.Assign)):
            return statement
        edited = Statement(statement.file, statement.lines, statement.node)
        edited.runnable = self._switched(statement.runnable)
        return edited

    def _switched(self, node: Any, is_whole: bool = True) -> Any:
        """A copy of the tree that holds every edit. The edits' own parts hold none."""
        if isinstance(node, list):
            return [self._switched(each, is_whole) for each in node]
        if not isinstance(node, ast.AST) or not node._fields:
            return node
        clone = copied(node)
        for name in node._fields:
            if isinstance(part := getattr(node, name, None), (list, ast.AST)):
                setattr(clone, name, self._switched(part, is_whole))
        _cut_short(clone)
        for number, edit in self._at.get(node, ()) if is_whole and isinstance(node, Node) else ():
            new = edit.replacement()
            chosen = _is_chosen(number, edit.node)
            if isinstance(new, ast.stmt):
                clone = ast.If(chosen, [self._switched(new, is_whole=False)], [clone])
            else:
                clone = ast.IfExp(chosen, new, clone)
            ast.copy_location(clone, edit.node)
        return clone


def _place(node: Node) -> dict[str, Any]:
    return {"lineno": node.lineno, "col_offset": 0}


def _is_chosen(number: int, at: Node) -> ast.expr:
    switch = ast.Name("__edit__", ast.Load(), **_place(at))
    return ast.Compare(switch, [ast.Eq()], [ast.Constant(number, **_place(at))], **_place(at))


def _cut_short(node: ast.AST) -> None:
    def call(name: str, at: Node, *arguments: ast.expr) -> ast.expr:
        return ast.Call(ast.Name(name, ast.Load(), **_place(at)), [*arguments], [], **_place(at))

    if isinstance(node, ast.For):
        node.iter = call("__few__", node, node.iter)
    elif isinstance(node, ast.While):
        node.test = ast.BoolOp(ast.And(), [call("__go_on__", node), node.test], **_place(node))
