"""Which statements may change a name's value without binding the name."""

import ast
import builtins
from collections.abc import Iterable

from autograder.submission.bindings import Bindings
from autograder.submission.cells import Cells
from autograder.submission.statements import (
    DEFINITIONS,
    SETTINGS,
    STAR,
    Statement,
    last_name,
    root_name,
)

_CONTAINERS = (ast.Dict, ast.List, ast.Set, ast.DictComp, ast.ListComp)
_MAKES_CONTAINER = ("dict", "list", "set", "deque", "zeros", "empty")
_MOST_ALIASES = 20

Changers = dict[Statement, bool]  # and whether each surely does


def find_changers(name: str, cells: Cells, bindings: Bindings, graded: Iterable[str]) -> Changers:
    if name == STAR:
        return dict.fromkeys(filter(_is_setting, cells.find(STAR)), True)
    binders = bindings.all(name)
    if not binders and name in vars(builtins):
        return {}
    is_library = all(name in each.imported and not bindings.is_local(each) for each in binders)
    if binders and is_library:
        return {each: True for each in cells.find(name) if name in _changed(each.nodes, False)}
    found: Changers = {}
    names = _aliases(name, cells)
    is_container = any(_binds_container(each) for one in names for each in bindings.all(one))
    for alias in names if is_container else [name]:
        for statement in cells.find(alias, f"{alias}.("):
            if alias in _changed(statement.nodes) or (
                statement.defines and alias in statement.calls
            ):
                found[statement] = alias == name or found.get(statement, False)
            elif statement.defines and (is_container or "global" in statement.written):
                found |= _callers(statement, alias, cells, set(graded))
            elif is_container and statement not in found and not statement.replaces(name):
                found[statement] = False  # it may hand the value to anything
    return found


def _aliases(name: str, cells: Cells) -> list[str]:
    """The names that may stand for the same object, or for a part of it."""
    names = [name]
    for each in names:
        for statement in cells.find(each):
            match statement.node:
                case ast.Assign(value=ast.Name() | ast.Subscript() as value):
                    linked = {root_name(value), *statement.binds} - {""}
                    names += sorted(linked.difference(names)) if each in linked else []
        if len(names) > _MOST_ALIASES:
            break
    return names[:_MOST_ALIASES]


def _binds_container(statement: Statement) -> bool:
    value = getattr(statement.node, "value", None)
    for part in value.elts if isinstance(value, ast.Tuple) else [value]:
        maker = last_name(part) if isinstance(part, ast.Call) else ""
        if isinstance(part, _CONTAINERS) or maker[:1].isupper() or maker.endswith(_MAKES_CONTAINER):
            return True
    return False


def _callers(definition: Statement, name: str, cells: Cells, graded: set[str]) -> Changers:
    """A set-up function or a registering decorator changes what its body changes."""
    found: Changers = {}
    node = definition.node
    if not isinstance(node, DEFINITIONS) or name not in definition.reads_later:
        return found
    functions = [node.name] if name in _changed(ast.walk(node)) else []
    for function in (each for each in functions if each not in graded):
        for user in cells.find(function, f"{function}(", f"{function}.("):
            if function in user.calls:
                found[user] = _has_no_data(user)
            elif user.defines and function in user.reads_later:
                functions += user.defines.difference(functions)
    return found


def _changed(nodes: Iterable[ast.AST], is_own: bool = True) -> set[str]:
    """A library's functions are taken to leave the library as it is."""
    changed = set()
    for node in nodes:
        match node:
            case ast.Global(names):
                changed.update(names)
            case (
                ast.Attribute(ctx=ast.Store() | ast.Del())
                | ast.Subscript(ctx=ast.Store() | ast.Del())
            ):
                changed.add(root_name(node))
            case ast.Call(ast.Name("setattr"), [target, *_]):
                changed.add(root_name(target))
            case ast.Expr(ast.Call(ast.Attribute() as method)) if is_own:
                changed.add(root_name(method))
    return changed


def _is_setting(statement: Statement) -> bool:
    return any(last_name(node) in SETTINGS for node in statement.nodes)


def _has_no_data(statement: Statement) -> bool:
    """A helper that is called with variables is more likely being tried out than setting up."""
    return bool(statement.defines) or statement.reads_now <= statement.calls
