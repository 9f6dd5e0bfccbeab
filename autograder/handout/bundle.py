"""Packs a self-check: as much of the grader's code as `inside/` needs, and the public data."""

import ast
import base64
import io
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from autograder.files import PACKAGE
from autograder.handout.inside import boot

OLDEST_PYTHON = (3, 11)  # students do not choose the one that Colab or Kaggle has
_INSIDE = "autograder.handout.inside"
_SUBSTITUTES = f"{_INSIDE}.substitutes"
_EVERYTHING = "*"

Name = tuple[str, str]  # a module, and a global name in it


@dataclass(frozen=True)
class _Piece:
    """A top-level statement, or one name of an import."""

    text: str
    gives: set[str]
    needs: list[Name]


def packed(entries: tuple[str, ...], data: Mapping[str, bytes]) -> str:
    """A zip, in Base64, of `data` and of these modules of `inside/` with all that they import."""
    files = {"boot.py": Path(boot.__file__).read_bytes(), **_sources(entries), **data}
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)
    return base64.b64encode(buffer.getvalue()).decode()


@cache
def _sources(entries: tuple[str, ...]) -> dict[str, bytes]:
    wanted: dict[str, set[str]] = defaultdict(set)
    pending = [(f"{_INSIDE}.{entry}", _EVERYTHING) for entry in entries]
    for module, name in pending:
        library = module.partition(".")[0]
        if library not in (PACKAGE.name, "numpy", *sys.stdlib_module_names):
            raise ImportError(f"a self-check cannot import {name} from {module}")
        if library == PACKAGE.name and name not in wanted[module]:
            wanted[module].add(name)
            pending += [need for p in _pieces(module) if name in p.gives for need in p.needs]
    return {f"{_renamed(module)}.py": _source(module, wanted[module]) for module in sorted(wanted)}


def _source(module: str, names: set[str]) -> bytes:
    source = "\n".join(piece.text for piece in _pieces(module) if piece.gives & names)
    ast.parse(source, module, feature_version=OLDEST_PYTHON)
    return source.encode()


def _path(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def _pieces(module: str) -> list[_Piece]:
    source, pieces = _path(module).read_text(encoding="utf-8"), []
    lines = source.split("\n")
    for node in ast.parse(source).body:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            pieces += [_imported(module, node, alias) for alias in node.names]
            continue
        gives = {node.name} if isinstance(node, (ast.FunctionDef, ast.ClassDef)) else _changed(node)
        needs = [(module, name) for name in _names(node)]
        # As written: a newer Python's `ast.unparse` can give what an older one cannot read.
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        text = "\n".join(lines[first - 1 : node.end_lineno])
        pieces.append(_Piece(text, gives | {_EVERYTHING}, needs))
    return pieces


def _imported(module: str, node: ast.Import | ast.ImportFrom, alias: ast.alias) -> _Piece:
    gives = {alias.asname or alias.name.partition(".")[0]}
    if isinstance(node, ast.Import):
        return _Piece(f"import {ast.unparse(alias)}", gives, [(alias.name, _EVERYTHING)])
    origin = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
    if module != _SUBSTITUTES and any(
        {alias.name, _EVERYTHING} <= piece.gives for piece in _pieces(_SUBSTITUTES)
    ):
        origin = _SUBSTITUTES
    is_module = _path(f"{origin}.{alias.name}").is_file()
    needs = (f"{origin}.{alias.name}", _EVERYTHING) if is_module else (origin, alias.name)
    return _Piece(f"from {_renamed(origin)} import {ast.unparse(alias)}", gives, [needs])


def _changed(node: ast.stmt) -> set[str]:
    stored = (n for n in ast.walk(node) if isinstance(getattr(n, "ctx", None), ast.Store))
    return {name for target in stored for name in _names(target)}


def _names(node: ast.AST) -> Iterator[str]:
    """Annotations are passed over, since a self-check never evaluates them."""
    if isinstance(node, ast.Name):
        yield node.id
    annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _names(child)


def _renamed(module: str) -> str:
    """So that it cannot be mixed up with an installed grader."""
    top, dot, rest = module.partition(".")
    return f"{boot.PACKAGE}{dot}{rest}" if top == PACKAGE.name else module
