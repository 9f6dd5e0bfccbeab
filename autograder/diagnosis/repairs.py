"""Diagnoses that come from one small edit of the student's code making its failures pass.

The message names the line and the idea. It never gives the edited code.
"""

import ast
import copy
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from autograder.diagnosis.examples import Examples
from autograder.diagnosis.experiments import confirming_cases
from autograder.grading.result import Diagnosis
from autograder.submission.program import Program
from autograder.submission.statements import IMPORTS, Statement

MAX_EDITS = 80
MAX_NODES = 3000
_COUNTS_ITERATIONS = re.compile(r"iter|step|sweep|epoch|pass|round|cycle|maxfun|^it$", re.I)
_NARROW_TYPES = ("float32", "float16", "single", "half")


@dataclass(frozen=True)
class Edit:
    id: str
    message: str  # with {line}
    node: ast.expr
    replacement: ast.expr
    together: bool = False  # with all other edits of this id


Finder = Callable[[ast.expr, ast.AST, bool], Iterator[Edit]]


def _code(template: str, *parts: ast.expr) -> ast.expr:
    return ast.parse(template.format(*(f"({ast.unparse(p)})" for p in parts)), mode="eval").body


def _label(node: ast.expr, parent: ast.AST) -> str:
    """The name that a constant is given to, or compared with."""
    match parent:
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) | ast.keyword(str(name)):
            return name
        case ast.Compare(ast.Name(name)):
            return name
        case ast.arguments(args=parameters, defaults=defaults) if node in defaults:
            return parameters[defaults.index(node) - len(defaults)].arg
        case ast.Dict(keys, values) if node in values:
            return ast.unparse(keys[values.index(node)] or node)
        case ast.Call(ast.Name("range")):
            return "iterations"
    return ""


def _stopping(node: ast.expr, parent: ast.AST, in_loop: bool) -> Iterator[Edit]:
    match node:
        case ast.Constant(int(count)) if 1 < count < 5000 and (
            _COUNTS_ITERATIONS.search(_label(node, parent))
        ):
            message = (
                f"Your solver stops short: {count} iterations (line {{line}}) are too few for some "
                "datasets. With more, the same code gets there."
            )
            yield Edit("stops_short", message, node, ast.Constant(5000), together=True)
        case ast.Constant(float(value)) if 0 < value <= 0.1:
            if isinstance(parent, ast.BinOp) and isinstance(parent.op, (ast.Add, ast.Mult)):
                name, role = "small_constant_matters", "is not negligible for every dataset"
            elif in_loop and isinstance(parent, ast.Compare):
                name, role = (
                    "tolerance_too_loose",
                    "is too coarse a threshold, so it acts too early",
                )
            else:
                name, role = "threshold_too_coarse", "is too coarse a tolerance or cut-off"
            message = (
                f"The constant {value:g} on line {{line}} {role}. With a far smaller one, the cases "
                "that failed come out right."
            )
            yield from (Edit(name, message, node, ast.Constant(value * f)) for f in (1e-7, 1e-30))
        case ast.Call(ast.Attribute(attr="allclose" | "isclose") as function, [a, b, *_]):
            message = (
                "The test for closeness on line {line} is too loose: it takes values that are "
                "merely small, or merely near, for equal."
            )
            strict = _code("{}({}, {}, rtol=1e-12, atol=0)", function, a, b)
            yield Edit("tolerance_too_loose", message, node, strict)


def _precision(node: ast.expr, parent: ast.AST, _: bool) -> Iterator[Edit]:
    is_type = _label(node, parent) == "dtype" or "astype" in getattr(
        getattr(parent, "func", None), "attr", ""
    )
    match node:
        case ast.Attribute(attr=name) | ast.Constant(str(name)) if name in _NARROW_TYPES:
            message = f"`{name}` on line {{line}} keeps too few digits. Stay in double precision."
            yield Edit("low_precision", message, node, _code("float"), together=True)
        case ast.Name("int") | ast.Attribute(attr="int64" | "int32") if is_type:
            message = "The integer array on line {line} cuts off every fraction that it is given."
            yield Edit("integer_array", message, node, _code("float"))
        case ast.Call(ast.Attribute(attr="array" | "full" | "repeat" | "diag" | "zeros_like")):
            message = "The array made on line {line} holds integers, so it cuts off any fraction."
            yield Edit("integer_array", message, node, _code("1.0 * {}", node))
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("np"), name), [value, *_]) | ast.Call(
            ast.Attribute(value, name)
        ) if name in _NEEDLESS:
            identifier, harm = _NEEDLESS[name]
            message = f"The `{name}` on line {{line}} {harm}. Without it, the failures go away."
            yield Edit(identifier, message, node, value)


_NEEDLESS = {
    **dict.fromkeys(["round", "around", "rint"], ("rounds", "throws away digits that matter")),
    **dict.fromkeys(["int", "floor", "trunc"], ("truncates", "cuts off a fraction that matters")),
    **dict.fromkeys(["unique", "set"], ("drops_repeats", "drops repeated values, which all count")),
    **dict.fromkeys(["sort", "sorted"], ("sorts", "changes an order that matters")),
    **dict.fromkeys(["abs", "fabs"], ("drops_sign", "loses a sign that matters")),
    **dict.fromkeys(
        ["clip", "maximum", "minimum", "max", "min"], ("clips", "cuts off real values")
    ),
    "squeeze": ("squeezes", "removes a dimension when there is only one row or one column"),
    "sqrt": ("needless_root", "takes a root where none belongs"),
}


def _aliasing(node: ast.expr, parent: ast.AST, _: bool) -> Iterator[Edit]:
    is_view = isinstance(node, (ast.Name, ast.Subscript)) and isinstance(node.ctx, ast.Load)
    if is_view and isinstance(parent, ast.Assign):
        message = (
            "The assignment on line {line} makes no copy: both names refer to one array, so a "
            "change through one shows in the other."
        )
        yield Edit("alias_not_copy", message, node, _code("__import__('copy').copy({})", node))


_OPERATORS: list[tuple[type[ast.operator], type[ast.operator], str, str]] = [
    (ast.Mult, ast.MatMult, "elementwise_product", "`*` multiplies entry by entry, not matrices"),
    (ast.FloorDiv, ast.Div, "floor_division", "`//` rounds the quotient down"),
    (ast.Add, ast.Sub, "wrong_sign", "a term has the wrong sign"),
    (ast.Sub, ast.Add, "wrong_sign", "a term has the wrong sign"),
    (ast.Mult, ast.Div, "multiplies_for_divides", "you multiply where you need to divide"),
    (ast.Div, ast.Mult, "divides_for_multiplies", "you divide where you need to multiply"),
    (ast.Mult, ast.Pow, "product_for_power", "`*` multiplies; a power is written `**`"),
]


def _slips(node: ast.expr, parent: ast.AST, _: bool) -> Iterator[Edit]:
    def edit(name: str, fault: str, replacement: ast.expr) -> Edit:
        message = f"Look at line {{line}}: {fault}. With that one change, the failures go away."
        return Edit(name, message, node, replacement)

    match node:
        case ast.BinOp(left, operator, right):
            for old, new, name, fault in _OPERATORS:
                if isinstance(operator, old) and (new is not ast.Pow or ast.unparse(right) == "2"):
                    yield edit(name, fault, ast.BinOp(left, new(), right))
            if isinstance(right, ast.Constant):
                yield edit("stray_constant", f"the {right.value!r:.9} does not belong", left)
        case ast.Attribute(value, "T"):
            yield edit("stray_transpose", "a matrix is transposed that should not be", value)
        case ast.Constant(0 | 1 as axis) if _label(node, parent) == "axis" or (
            isinstance(parent, ast.Subscript) and getattr(parent.value, "attr", "") == "shape"
        ):
            yield edit("wrong_axis", "rows and columns are mixed up", ast.Constant(1 - axis))
    is_bound = isinstance(parent, ast.Slice) or (
        isinstance(parent, ast.Call) and node in parent.args and "range" in ast.unparse(parent.func)
    )
    if is_bound or (isinstance(parent, ast.Compare) and node is not parent.left):
        for sign in "+-":
            yield edit("off_by_one", "a bound is off by one", _code(f"{{}} {sign} 1", node))
    if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.MatMult):
        is_named = isinstance(node, ast.Name)
        yield from [
            edit("missing_transpose", "a transpose is missing", _code("{}.T", node))
        ] * is_named


def _edits(program: Program, finder: Finder) -> list[tuple[Statement, Edit]]:
    found = []
    for statement in program.statements:
        if isinstance(statement.node, ast.stmt) and not isinstance(statement.node, IMPORTS):
            pending: list[tuple[ast.AST, bool]] = [(statement.node, False)]
            for parent, in_loop in pending:
                for node in ast.iter_child_nodes(parent):
                    pending.append((node, in_loop or isinstance(parent, (ast.For, ast.While))))
                    if isinstance(node, ast.expr) and len(pending) < MAX_NODES:
                        found += [
                            (statement, each) for each in finder(node, parent, pending[-1][1])
                        ]
    return found


def _apply(program: Program, edits: list[tuple[Statement, Edit]]) -> Program:
    # deepcopy takes what is already in its memo for the copy, which makes the substitution.
    memo = {id(edit.node): _located(edit) for _, edit in edits}
    edited = {s: replace(s, node=copy.deepcopy(s.node, dict(memo))) for s, _ in edits}
    modules = {name: [edited.get(s, s) for s in body] for name, body in program.modules.items()}
    return Program(program.name, modules)


def _located(edit: Edit) -> ast.expr:
    replacement = copy.deepcopy(edit.replacement)
    for node in ast.walk(replacement):
        ast.copy_location(node, edit.node)
    return replacement


def repair(examples: Examples, finders: tuple[Finder, ...]) -> list[Diagnosis]:
    evidence, program = examples.evidence, examples.evidence.subject.program
    if program is None:
        return []
    edits = [each for finder in finders for each in _edits(program, finder)][:MAX_EDITS]
    cases = confirming_cases(examples)
    for index, (_, edit) in enumerate(edits):
        group = (
            [each for each in edits if each[1].id == edit.id] if edit.together else [edits[index]]
        )
        if group[0][1] is edit:
            subject = evidence.subject.edited(_apply(program, group))
            stages = (cases[:1], cases[1:])
            if not any(t.faults for stage in stages for t in evidence.retry(stage, subject)):
                message = edit.message.replace("{line}", str(edit.node.lineno))
                return [Diagnosis(id=edit.id, message=message)]
    return []


TELLING: tuple[Finder, ...] = (_aliasing, _stopping, _precision)
SLIPS: tuple[Finder, ...] = (_slips,)
