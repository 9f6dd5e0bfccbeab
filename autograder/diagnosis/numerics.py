"""Edits for code whose method is right but whose numbers are not: too few steps, too few digits."""

import ast
import re
from collections.abc import Iterator

from autograder.diagnosis.edits import Edit, Finder, Site, called, operand_of

_COUNTS_ITERATIONS = re.compile(r"iter|step|sweep|epoch|pass|round|cycle|maxfun|^it$", re.I)
_NARROW_TYPES = ("float32", "float16", "single", "half")
_TOLERANCES = {
    **dict.fromkeys(["cg", "gmres", "minres", "bicgstab"], "rtol=1e-14"),
    **dict.fromkeys(["lsqr", "lsmr"], "atol=1e-15, btol=1e-15, conlim=0"),
    **dict.fromkeys(["minimize", "root"], "tol=1e-15"),
}
_NEEDLESS = {
    **dict.fromkeys(["round", "around", "rint"], ("rounds", "throws away digits that matter")),
    **dict.fromkeys(["int", "floor", "trunc"], ("truncates", "cuts off a fraction that matters")),
    **dict.fromkeys(["unique", "set"], ("drops_repeats", "drops repeated values, which all count")),
    **dict.fromkeys(["sort", "sorted"], ("sorts", "changes an order that matters")),
    **dict.fromkeys(["abs", "fabs"], ("drops_sign", "loses a sign that matters")),
    **dict.fromkeys(
        ["clip", "maximum", "minimum", "max", "min"], ("clips", "cuts off real values")
    ),
    **dict.fromkeys(["permutation", "flip"], ("reorders", "changes an order that matters")),
    "squeeze": ("squeezes", "removes a dimension when there is only one row or one column"),
    "sqrt": ("needless_root", "takes a root where none belongs"),
}


def iteration_count(site: Site) -> int:
    """The number of iterations that this constant sets, or 0."""
    match site.node:
        case ast.Constant(int(count)) | ast.Call(ast.Name("int"), [ast.Constant(float(count))]):
            return int(count) if count > 1 and _COUNTS_ITERATIONS.search(site.label) else 0
    return 0


def _stopping(site: Site) -> Iterator[Edit]:
    node, parent = site.node, site.parent
    match node:
        case ast.Constant(float(value)) if 0 < value <= 0.1:
            if isinstance(parent, ast.BinOp):
                name, role = "small_constant_matters", "is not negligible for every dataset"
            elif site.in_loop and isinstance(parent, ast.Compare):
                name, role = (
                    "tolerance_too_loose",
                    "is so coarse a threshold that it acts too early",
                )
            else:
                name, role = "threshold_too_coarse", "is too large for some datasets"
            for factor in (1e-7,) if site.in_loop else (1e-7, 1e-30):
                yield Edit(name, f"the constant {value:g} {role}", node, repr(value * factor))
        case ast.Compare(left, [ast.Gt() | ast.NotEq()], [ast.Constant(0)]) if not site.in_loop:
            fault = "{it} lets through values that are zero but for rounding"
            clear = "abs(_0) > 1e-11 * __import__('numpy').max(abs(_0))"
            yield Edit("exact_test_for_zero", fault, node, clear, (left,), together=True)
        case ast.Call(ast.Attribute(attr="allclose" | "isclose") as function, [a, b, *_]):
            fault = "{it} is too loose, and takes values that are merely small or near for equal"
            strict = "_0(_1, _2, rtol=1e-12, atol=0)"
            yield Edit("tolerance_too_loose", fault, node, strict, (function, a, b))
        case ast.Call(function, arguments, keywords) if called(node) in _TOLERANCES:
            fault = f"`{called(node)}` stops short, because its tolerance is too loose"
            strict = _TOLERANCES[called(node)]
            tight = ast.parse(f"f({strict})", mode="eval").body
            assert isinstance(tight, ast.Call)
            kept = [each for each in keywords if f"{each.arg}=" not in strict]
            call = ast.copy_location(ast.Call(function, arguments, kept + tight.keywords), node)
            yield Edit("stops_short", fault, node, "", (call,))


def _precision(site: Site) -> Iterator[Edit]:
    node, name = site.node, called(site.node)
    is_type = site.label == "dtype" or called(site.parent) == "astype"
    match node:
        case ast.Attribute(attr=name) | ast.Constant(str(name)) if name in _NARROW_TYPES:
            fault = f"`{name}` keeps too few digits, so stay in double precision"
            yield Edit("low_precision", fault, node, "float", together=True)
        case ast.Name("int") | ast.Attribute(attr="int64" | "int32") if is_type:
            fault = "an integer array cuts off every fraction that it is given"
            yield Edit("integer_array", fault, node, "float")
        case ast.Call(ast.Attribute(attr="array" | "full" | "repeat" | "diag" | "zeros_like")):
            fault = "{it} holds integers, so it cuts off any fraction that it is given"
            yield Edit("integer_array", fault, node, "1.0 * _0", (node,))
        case ast.Call() if name in _NEEDLESS and (operand := operand_of(node)):
            identifier, harm = _NEEDLESS[name]
            others = node.args[1:] if identifier == "clips" and len(node.args) == 2 else []
            for value in [operand, *others]:
                yield Edit(identifier, f"the `{name}` {harm}", node, "", (value,))


def reseeding(site: Site) -> Iterator[Edit]:
    is_seed = called(site.parent) in ("default_rng", "seed", "RandomState", "Random")
    if isinstance(site.node, ast.Constant) and (is_seed or site.label in ("seed", "random_state")):
        yield Edit("unseeded", "", site.node, "__import__('random').getrandbits(30)", together=True)


def _aliasing(site: Site) -> Iterator[Edit]:
    if isinstance(site.node, (ast.Name, ast.Subscript)) and isinstance(site.parent, ast.Assign):
        fault = "assigning {it} makes no copy, so a change through one name shows in the other"
        yield Edit("alias_not_copy", fault, site.node, "__import__('copy').copy(_0)", (site.node,))


TELLING: tuple[Finder, ...] = (_aliasing, _stopping, _precision)
