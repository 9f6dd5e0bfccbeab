"""A small edit of a syntax tree, and the places where edits are looked for."""

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

MAX_NODES = 3000
Node = ast.expr | ast.stmt
_QUOTED_CHARACTERS = 50


@dataclass(frozen=True)
class Edit:
    """`template` is an expression over `_0`, `_1`, ..., which stand for `parts`.

    Without one, the replacement is the only part. The fault may quote `{0}`, `{1}`, ... and `{it}`.
    """

    id: str
    fault: str
    node: Node
    template: str
    parts: tuple[Node, ...] = ()
    together: bool = False  # with all other edits of this id

    def replacement(self) -> Node:
        if not self.template:
            return self.parts[0]
        built: Node = self._filled(_parsed(self.template))
        return built

    def _filled(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name) and node.id.removeprefix("_").isdigit():
            return self.parts[int(node.id[1:])]
        clone = ast.copy_location(copied(node), self.node)
        for name, value in ast.iter_fields(node):
            if isinstance(value, list):
                setattr(clone, name, [self._filled(each) for each in value])
            elif isinstance(value, (ast.expr, ast.keyword)):
                setattr(clone, name, self._filled(value))
        return clone

    @property
    def description(self) -> str:
        return self.fault.format(*map(_quoted, self.parts), it=_quoted(self.node))


def copied(node: ast.AST) -> Any:
    """Like `copy.copy`, which takes five times as long."""
    clone = type(node).__new__(type(node))
    vars(clone).update(vars(node))
    return clone


@cache
def _parsed(template: str) -> ast.expr:
    return ast.parse(template, mode="eval").body


def _quoted(node: Node) -> str:
    text = ast.unparse(node).partition("\n")[0].replace("`", "'")
    return f"`{text[:_QUOTED_CHARACTERS]}{'…' * (len(text) > _QUOTED_CHARACTERS)}`"


@dataclass(frozen=True)
class Site:
    node: Node
    parent: ast.AST
    function: ast.FunctionDef | None  # whose body it is in
    in_loop: bool

    @property
    def label(self) -> str:
        """The name that this value is given to, or compared with."""
        match self.parent:
            case (
                ast.Assign([ast.Name(name)])
                | ast.Assign([ast.Attribute(attr=name)])
                | ast.AnnAssign(ast.Name(name))
                | ast.keyword(str(name))
                | ast.Compare(ast.Name(name))
            ):
                return name
            case ast.arguments(args=parameters, defaults=defaults) if self.node in defaults:
                return parameters[defaults.index(self.node) - len(defaults)].arg
            case ast.Dict(keys, values) if self.node in values:
                return ast.unparse(keys[values.index(self.node)] or self.node)
            case ast.Call(ast.Name("range")):
                return "iterations"
        return ""


Finder = Callable[[Site], Iterator[Edit]]


def sites_in(tree: ast.AST) -> list[Site]:
    """Every statement, and every expression that is read, outside messages and annotations."""
    found: list[Site] = []
    pending: list[tuple[ast.AST, ast.FunctionDef | None, bool]] = [(tree, None, False)]
    for parent, function, in_loop in pending:
        in_loop = in_loop or isinstance(parent, (ast.For, ast.While))
        for node in ast.iter_child_nodes(parent):
            if len(pending) > MAX_NODES or _is_beside_the_point(node, parent):
                continue
            is_body = isinstance(parent, ast.FunctionDef) and isinstance(node, ast.stmt)
            owner = parent if is_body and isinstance(parent, ast.FunctionDef) else function
            pending.append((node, owner, in_loop))
            if isinstance(node, Node) and _is_value_or_statement(node, parent):
                found.append(Site(node, parent, owner, in_loop))
    return found


def _is_beside_the_point(node: ast.AST, parent: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return True
        case ast.Raise() | ast.JoinedStr() | ast.arg() | ast.pattern() | ast.expr_context():
            return True
    return node is getattr(parent, "returns", None) or node is getattr(parent, "annotation", None)


def _is_value_or_statement(node: Node, parent: ast.AST) -> bool:
    if isinstance(node, (ast.Starred, ast.Slice)) or isinstance(
        getattr(node, "ctx", None), (ast.Store, ast.Del)
    ):
        return False
    return not (isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript))


def edits_of(trees: Iterable[ast.AST], finders: Iterable[Finder]) -> Iterator[Edit]:
    sites = [site for tree in trees for site in sites_in(tree)]
    return (edit for finder in finders for site in sites for edit in finder(site))


def called(node: ast.AST) -> str:
    """`inv` for a call of `np.linalg.inv`, and "" for anything but a call."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def operand_of(call: ast.Call) -> ast.expr | None:
    """The `a` in `np.sum(a)` and in `a.sum()`."""
    function = call.func
    while isinstance(function, ast.Attribute):
        function = function.value
    is_library = isinstance(function, ast.Name) and function.id in _LIBRARIES
    if isinstance(call.func, ast.Attribute) and not is_library:
        return call.func.value
    first = call.args[0] if call.args else None
    return None if isinstance(first, ast.Starred) else first


_LIBRARIES = ("np", "numpy", "math", "scipy", "sp", "la", "LA", "linalg", "sla", "npl")
