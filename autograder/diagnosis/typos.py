"""Edits that undo a slip in one line. They name the fault, and never give the edited code."""

import ast
from collections.abc import Iterator
from functools import lru_cache

from autograder.diagnosis.edits import Edit, Finder, Site, called, operand_of

_NUMPY = "__import__('numpy')"
_INNER = "{it} is a single number, where a matrix is needed: a flat array has no transpose"
_OPERATORS: list[tuple[type[ast.operator], str, str, str]] = [
    (ast.Mult, "_0 @ _1", "elementwise_product", "`*` multiplies entry by entry, not as matrices"),
    (ast.MatMult, "_0 * _1", "matrix_product", "`@` sums the products, where each is needed"),
    (ast.MatMult, f"{_NUMPY}.outer(_0, _1)", "inner_for_outer", _INNER),
    (ast.MatMult, "_1 @ _0", "product_order", "the factors of {it} are in the wrong order"),
    (ast.FloorDiv, "_0 / _1", "floor_division", "`//` rounds the quotient down"),
    (ast.Div, "_0 // _1", "true_division", "{it} has to be a whole number, and `/` gives a float"),
    (ast.Add, "_0 - _1", "wrong_sign", "the term {1} has the wrong sign"),
    (ast.Sub, "_0 + _1", "wrong_sign", "the term {1} has the wrong sign"),
    (ast.Sub, "_1 - _0", "wrong_sign", "the difference {it} is the wrong way round"),
    (ast.Mult, "_0 / _1", "multiplies_for_divides", "you multiply by {1} instead of dividing"),
    (ast.Div, "_0 * _1", "divides_for_multiplies", "you divide by {1} instead of multiplying"),
    (ast.Div, "_1 / _0", "fraction_upside_down", "the fraction {it} is upside down"),
    (ast.Mult, "_0 ** _1", "product_for_power", "`*` multiplies, and a power is written `**`"),
    (ast.BitXor, "_0 ** _1", "caret_for_power", "`^` is exclusive or, and a power is `**`"),
    (ast.Add, "_0", "stray_term", "the term {1} does not belong"),
    (ast.Add, "_1", "stray_term", "the term {0} does not belong"),
    (ast.Sub, "_0", "stray_term", "{1} should not be subtracted"),
    (ast.Mult, "_0", "stray_factor", "the factor {1} does not belong"),
    (ast.Mult, "_1", "stray_factor", "the factor {0} does not belong"),
    (ast.Div, "_0", "stray_factor", "the division by {1} does not belong"),
    (ast.Pow, "_0", "stray_power", "{0} should not be raised to a power"),
    (ast.MatMult, "_0", "stray_factor", "the factor {1} does not belong"),
    (ast.MatMult, "_1", "stray_factor", "the factor {0} does not belong"),
]
_COMPARISONS: dict[type[ast.cmpop], tuple[str, str]] = {
    ast.Lt: ("<=", ">"),
    ast.LtE: ("<", ">="),
    ast.Gt: (">=", "<"),
    ast.GtE: (">", "<="),
    ast.Eq: ("<=", "!="),
    ast.NotEq: ("<", "=="),
}
# By the function that was called: NumPy functions that it is taken for, and the difference.
_CONFUSIONS = {
    "sum": [("mean", "adds up, where an average is needed"), ("trace", "adds up every entry")],
    "mean": [("sum", "averages, where a total is needed")],
    "median": [("mean", "takes the middle value, which is not the average")],
    "max": [("sum", "keeps only the largest"), ("min", "takes the wrong extreme")],
    "min": [("max", "takes the wrong extreme"), ("mean", "keeps only the smallest")],
    "argmax": [("argmin", "takes the wrong extreme")],
    "argmin": [("argmax", "takes the wrong extreme")],
    "maximum": [("minimum", "takes the wrong extreme")],
    "minimum": [("maximum", "takes the wrong extreme")],
    "prod": [("sum", "multiplies, where a total is needed")],
    "std": [("var", "is the root of the variance")],
    "var": [("std", "is the square of the standard deviation")],
    "abs": [("square", "gives sizes, where squares are needed")],
    "any": [("all", "is true as soon as one entry is")],
    "all": [("any", "is true only when every entry is")],
    "ones": [("zeros", "starts from the wrong values")],
    "empty": [("zeros", "leaves whatever was in memory")],
    "log10": [("log", "is not the natural logarithm")],
    "log2": [("log", "is not the natural logarithm")],
    "diag": [("trace", "gives the diagonal, and not its sum")],
    "det": [("trace", "multiplies the eigenvalues, where their sum is needed")],
    "inv": [("linalg.pinv", "needs an invertible matrix, and this one is not always")],
    "eigvalsh": [("linalg.eigvals", "needs a symmetric matrix")],
    "eig": [("linalg.eigh", "does not promise orthogonal eigenvectors, or any order")],
    "split": [("array_split", "needs pieces of equal size")],
}
_TAKES_AXIS = "sum mean std var max min norm delete append concatenate sort stack"


def _stopping_tests(site: Site) -> Iterator[Edit]:
    match site.parent:
        case ast.If(test, [*_, ast.Break() | ast.Return()]) if site.in_loop and site.node is test:
            fault = "the stopping test {it} can hold before the answer has settled"
            yield Edit("stops_short", fault, test, "False")


def _branches(site: Site) -> Iterator[Edit]:
    node, parent = site.node, site.parent
    if isinstance(parent, ast.comprehension) and node in parent.ifs:
        yield Edit("special_case", "the filter {it} leaves out values that count", node, "True")
    elif called(parent) == "where" and node is getattr(parent, "args", [None])[0]:
        fault = "the entries where {it} holds are treated apart, and should not be"
        yield from (Edit("special_case", fault, node, f"_0 {t}", (node,)) for t in ("& 0", "| 1"))
    elif isinstance(parent, (ast.If, ast.IfExp)) and node is parent.test:
        last = parent.body[-1] if isinstance(parent, ast.If) else None
        if isinstance(last, ast.Continue):
            yield Edit("special_case", "what is skipped when {it} holds counts too", node, "False")
        else:
            for taken, never in [("holds", "False"), ("is false", "True")]:
                fault = f"the special treatment for when {{it}} {taken} does harm"
                yield Edit("special_case", fault, node, never)


def _statements(site: Site) -> Iterator[Edit]:
    node = site.node
    nothing = ast.copy_location(ast.Pass(), node)
    match node:
        case ast.Assign([ast.Name(name)]) if _times_bound(site.function, name) < 2:
            pass
        case ast.Assign() | ast.AugAssign() | ast.Expr(ast.Call()):
            yield Edit("stray_step", "the step {it} does not belong", node, "", (nothing,))
    siblings = getattr(site.parent, "body", [])
    if isinstance(node, ast.For) and node in siblings:
        for earlier in siblings[: siblings.index(node)]:
            if isinstance(earlier, ast.Assign):
                again = ast.For(node.target, node.iter, [earlier, *node.body], node.orelse)
                fault = "{1} is set once before this loop, so each pass inherits the last one's"
                parts = (ast.copy_location(again, node), earlier.targets[0])
                yield Edit("not_reset", fault, node, "", parts)


def _operators(site: Site) -> Iterator[Edit]:
    match node := site.node:
        case ast.BinOp(left, operator, right):
            is_square = isinstance(right, ast.Constant) and right.value == 2
            for kind, template, name, fault in _OPERATORS:
                if isinstance(operator, kind) and ("**" not in template or is_square):
                    yield Edit(name, fault, node, template, (left, right))
        case ast.AugAssign(target, ast.Add() | ast.Sub() as operator, value):
            fault = "the update of {1} has the wrong sign"
            yield Edit("wrong_sign", fault, value, "-_0", (value, target))
        case ast.UnaryOp(ast.USub() | ast.Invert(), operand):
            yield Edit("wrong_sign", "{it} should not be negated", node, "", (operand,))
        case ast.Compare(left, [operator], [right]) if type(operator) in _COMPARISONS:
            near, opposite = (f"_0 {sign} _1" for sign in _COMPARISONS[type(operator)])
            parts = (left, right)
            yield Edit("off_by_one", "{it} is wrong where the two are equal", node, near, parts)
            yield Edit("reversed_test", "{it} is the wrong way round", node, opposite, parts)
            fault = "{it} can be negative, and it is its size that counts"
            yield Edit("missing_absolute_value", fault, left, "abs(_0)", (left,))


def _brackets(site: Site) -> Iterator[Edit]:
    def edit(template: str, *parts: ast.expr) -> Edit:
        fault = "{it} does its operations in the wrong order, so check the brackets"
        return Edit("misplaced_bracket", fault, site.node, template, parts)

    signs = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
    match site.node:
        case ast.BinOp(left, outer, right) if second := signs.get(type(outer)):
            if isinstance(left, ast.BinOp) and (first := signs.get(type(left.op))):
                yield edit(f"_0 {first} (_1 {second} _2)", left.left, left.right, right)
            if isinstance(right, ast.BinOp) and (third := signs.get(type(right.op))):
                yield edit(f"(_0 {second} _1) {third} _2", left, right.left, right.right)
                yield edit(f"_1 {third} _0 {second} _2", left, right.left, right.right)
            if isinstance(left, ast.Call) and len(left.args) == 1:
                yield edit(f"_0(_1 {second} _2)", left.func, left.args[0], right)
        case ast.Call(function, [ast.BinOp(left, inner, right)], []) if type(inner) in signs:
            yield edit(f"_0(_1) {signs[type(inner)]} _2", function, left, right)


def _with_keywords(node: ast.Call, keywords: list[ast.keyword]) -> tuple[ast.expr]:
    call = ast.copy_location(ast.Call(node.func, node.args, keywords), node)
    return (ast.fix_missing_locations(call),)


def _without(node: ast.Call, keyword: ast.keyword) -> Edit:
    others = _with_keywords(node, [each for each in node.keywords if each is not keyword])
    return Edit("wrong_option", f"the option `{keyword.arg}` does harm", node, "", others)


def _stray_axes(site: Site) -> Iterator[Edit]:
    if isinstance(node := site.node, ast.Call):
        yield from (_without(node, keyword) for keyword in node.keywords if keyword.arg == "axis")


def _calls(site: Site) -> Iterator[Edit]:
    node, name = site.node, called(site.node)
    if not isinstance(node, ast.Call) or (operand := operand_of(node)) is None:
        return
    for other, fault in _CONFUSIONS.get(name, []):
        arguments = node.args if operand in node.args else [operand, *node.args]
        listed = ", ".join(f"_{index}" for index in range(len(arguments)))
        template = f"{_NUMPY}.{other}({listed})"
        yield Edit("wrong_function", f"`{name}` {fault}", node, template, tuple(arguments))
    if name in ("var", "std"):
        fault = f"`{name}` subtracts the mean first, so it is not a mean square"
        yield Edit("wrong_function", fault, node, f"{_NUMPY}.mean(_0 ** 2)", (operand,))
    if name == "solve" and len(node.args) == 2:
        fault = "`solve` needs an invertible matrix, and this one is not always"
        yield Edit(
            "wrong_function", fault, node, f"{_NUMPY}.linalg.lstsq(_0, _1)[0]", (*node.args,)
        )
    yield from (_without(node, keyword) for keyword in node.keywords if keyword.arg != "axis")
    if name in _TAKES_AXIS.split() and all(each.arg != "axis" for each in node.keywords):
        for axis in (0, 1):
            added = _with_keywords(node, [*node.keywords, ast.keyword("axis", ast.Constant(axis))])
            yield Edit(
                "missing_axis", f"`{name}` is not told which axis to work on", node, "", added
            )
    if len(node.args) == 2:
        fault = f"the arguments of `{name}` are in the wrong order"
        yield Edit("argument_order", fault, node, "_0(_2, _1)", (node.func, *node.args))
    if name not in ("len", "range", "float", "array", "asarray", "copy"):
        yield Edit("stray_step", f"the `{name}` does not belong", node, "", (operand,))


def _shapes(site: Site) -> Iterator[Edit]:
    node, parent = site.node, site.parent
    is_factor = isinstance(getattr(parent, "op", None), ast.MatMult) or (
        called(parent) in ("dot", "solve", "matmul", "solve_triangular")
        and node is not getattr(parent, "func", None)
    )
    match node:
        case ast.Attribute(value, "T"):
            yield Edit("stray_transpose", "{0} should not be transposed", node, "", (value,))
        case ast.Constant(0 | 1 as axis) if site.label == "axis" or (
            isinstance(parent, ast.Subscript) and getattr(parent.value, "attr", "") == "shape"
        ):
            yield Edit("wrong_axis", "rows and columns are mixed up", node, str(1 - axis))
        case ast.Subscript(value, ast.UnaryOp(ast.Invert(), index)):
            fault = "`~` picks the other rows only for a boolean mask, and {1} holds positions"
            template = f"{_NUMPY}.delete(_0, _1, 0)"
            yield Edit("inverts_positions", fault, node, template, (value, index), together=True)
        case ast.Subscript(value, ast.Name() as index):
            fault = "{it} is a row, where a column is needed"
            yield Edit("wrong_axis", fault, node, "_0[:, _1]", (value, index))
        case ast.Subscript(value, ast.Tuple([ast.Slice(None, None), ast.Name() as index])):
            fault = "{it} is a column, where a row is needed"
            yield Edit("wrong_axis", fault, node, "_0[_1]", (value, index))
        case ast.Subscript(value, ast.Constant(0 | 1) | ast.UnaryOp()):
            for entry in ("0", "1", "-1"):
                yield Edit("wrong_entry", "{it} is the wrong entry", node, f"_0[{entry}]", (value,))
        case ast.Call(function, [_, *_]) if called(node) in ("eye", "identity", "zeros", "ones"):
            for name in _bindings(site.function)[:2]:
                for axis in (0, 1):
                    template = f"_0({name}.shape[{axis}])"
                    yield Edit("wrong_size", "{it} has the wrong size", node, template, (function,))
    if is_factor and isinstance(node, (ast.Name, ast.BinOp)):
        yield Edit("missing_transpose", "{it} has to be transposed", node, "_0.T", (node,))
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)):
        fault = "{it} combines a column with a flat array, which broadcasts to a matrix"
        sign = "+" if isinstance(node.op, ast.Add) else "-"
        template = f"_0.ravel() {sign} _1.ravel()"
        yield Edit("broadcasts", fault, node, template, (node.left, node.right))
    if isinstance(parent, ast.Slice) or (
        called(parent) in ("range", "arange") and node is not getattr(parent, "func", None)
    ):
        for sign in "+-":
            yield Edit("off_by_one", "the bound {it} is off by one", node, f"_0 {sign} 1", (node,))


def _powers(site: Site) -> Iterator[Edit]:
    node = site.node
    is_operand = isinstance(site.parent, (ast.BinOp, ast.Call, ast.Assign, ast.AugAssign))
    if is_operand and (called(node) or _is_variable(site)):
        yield Edit("missing_square", "{it} has to be squared", node, "_0 ** 2", (node,))
        yield Edit("missing_root", "{it} is the square of what is needed", node, "_0**0.5", (node,))
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield Edit("wrong_option", "{it} is the wrong setting", node, str(not node.value))


def _variables(site: Site) -> Iterator[Edit]:
    node = site.node
    if _is_variable(site):
        for other in dict.fromkeys(_bindings(site.function)):
            if other != getattr(node, "id", None):
                fault = "{it} is the wrong variable in one place"
                yield Edit("wrong_variable", fault, node, other)


def _factors(site: Site) -> Iterator[Edit]:
    node, parent = site.node, site.parent
    is_term = isinstance(getattr(parent, "op", None), (ast.Add, ast.Sub))
    is_whole = isinstance(parent, (ast.Assign, ast.Return)) and not isinstance(node, ast.Tuple)
    if isinstance(node, ast.expr) and (is_term or is_whole):
        for factor in ["2", *dict.fromkeys(_bindings(site.function))]:
            yield Edit(
                "missing_factor", "{it} is missing a factor", node, f"_0 * {factor}", (node,)
            )
            fault = "{it} still has to be divided by something"
            yield Edit("missing_factor", fault, node, f"_0 / {factor}", (node,))


def _is_variable(site: Site) -> bool:
    return isinstance(site.node, ast.Name) and site.node.id in _bindings(site.function)


@lru_cache(maxsize=16)
def _bindings(function: ast.FunctionDef | None) -> list[str]:
    """Its parameters and variables, once for each place that sets them."""
    nodes = list(ast.walk(function)) if function else []
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    names = [node.arg for node in nodes if isinstance(node, ast.arg)] + stored
    return [name for name in names if name.strip("_0123456789")]


def _times_bound(function: ast.FunctionDef | None, name: str) -> int:
    return _bindings(function).count(name)


STOPPING: tuple[Finder, ...] = (_stopping_tests,)
SLIPS: tuple[Finder, ...] = (
    _branches,
    _statements,
    _shapes,
    _operators,
    _calls,
    _brackets,
    _powers,
)
# Many, and less often the answer.
GUESSES: tuple[Finder, ...] = (_stray_axes, _variables, _factors)
