"""Many edited versions of a program in one, with a switch to choose among them.

Compiling and sending each version on its own would cost twenty times as much as calling it.
"""

import ast
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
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
Places = dict[ast.AST, list[tuple[int, Edit]]]  # the numbered edits of each node


class Variants:
    """Edits are numbered from 1. Those that go together share a number."""

    def __init__(self, program: Program, edits: Sequence[Edit]) -> None:
        self._program = program
        self.numbered: dict[int, Edit] = {}
        self._edits: list[tuple[int, Edit]] = []
        groups: dict[str, int] = {}
        for number, edit in enumerate(edits, 1):
            number = groups.setdefault(edit.id, number) if edit.together else number
            self.numbered.setdefault(number, edit)
            self._edits.append((number, edit))

    def all(self) -> Program:
        """For `SCREENING_DRIVER`, which chooses among them."""
        return self._holding(self._edits, 0)

    def only(self, number: int) -> Program:
        """Without the other switches, a solver runs several times as fast."""
        return self._holding([each for each in self._edits if each[0] == number], number)

    def _holding(self, edits: list[tuple[int, Edit]], chosen: int) -> Program:
        places: Places = defaultdict(list)
        for number, edit in edits:
            places[edit.node].append((number, edit))
        modules = {
            name: [_with_edits(statement, places) for statement in statements]
            for name, statements in self._program.modules.items()
        }
        return Program(self._program.name, modules | {MAIN: [_switch(chosen), *modules[MAIN]]})


@cache
def _switch(number: int) -> Statement:
    return Statement("", [], ast.parse(_SWITCH.format(number=number)).body[0])


def _with_edits(statement: Statement, places: Places) -> Statement:
    if not isinstance(statement.node, (ast.FunctionDef, ast.ClassDef, ast.Assign)):
        return statement
    edited = Statement(statement.file, statement.lines, statement.node)
    edited.runnable = _switched(statement.runnable, places)
    return edited


def _switched(node: Any, places: Places) -> Any:
    """A copy of the tree that holds these edits. The edits' own parts hold none."""
    if isinstance(node, list):
        return [_switched(each, places) for each in node]
    if not isinstance(node, ast.AST) or not node._fields:
        return node
    clone = copied(node)
    for name in node._fields:
        if isinstance(part := getattr(node, name, None), (list, ast.AST)):
            setattr(clone, name, _switched(part, places))
    _cut_short(clone)
    for number, edit in places.get(node, ()):
        new = edit.replacement()
        chosen = _is_chosen(number, edit.node)
        if isinstance(new, ast.stmt):
            clone = ast.If(chosen, [_switched(new, {})], [clone])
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
