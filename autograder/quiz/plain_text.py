"""Markdown and maths as Unicode text, for a terminal."""

import re
import textwrap
import unicodedata
from functools import cache, lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath.index import dollarmath_plugin

_RAISED = dict(zip("0123456789+−-()ni⊤⊺T*∗′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿⁱᵀᵀᵀ**′", strict=True))
_LOWERED = dict(zip("0123456789+−=ijknm", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₙₘ", strict=True))
_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303"}
_SPACED = set("=≈≠<>≤≥+−±×·⋅∝~∼→∣∈")
# Holds a formula together while a paragraph is wrapped.
_GLUE = "\u00a0"


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin)


@lru_cache(maxsize=1024)
def plain(text: str, width: int = 10_000) -> str:
    blocks = SyntaxTreeNode(_parser().parse(text)).children
    return "\n\n".join(_block(node, width) for node in blocks).replace(_GLUE, " ")


def _block(node: SyntaxTreeNode, width: int) -> str:
    if node.type in ("fence", "code_block"):
        return textwrap.indent(node.content.rstrip(), "    ")
    if node.type.startswith("math_block"):
        return "    " + _formula(node.content)
    if node.type == "table":
        rows = [list(map(_inline, row.children)) for row in node.walk() if row.type == "tr"]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("    " + "  ".join(map(str.rjust, row, widths)) for row in rows)
    if node.type.endswith("_list"):
        return "\n".join(
            (f"{number}. " if node.type == "ordered_list" else "- ") + _block(item, width - 3)
            for number, item in enumerate(node.children, 1)
        )
    if node.type in ("paragraph", "heading"):
        return textwrap.fill(_inline(node), width, break_long_words=False, break_on_hyphens=False)
    return "\n".join(_block(child, width) for child in node.children)


def _inline(node: SyntaxTreeNode) -> str:
    if node.type.startswith("math_inline"):
        formula = _formula(node.content)
        return formula.replace(" ", _GLUE) if len(formula) < 40 else formula
    if node.type.endswith("break"):
        return " "
    return "".join(map(_inline, node.children)) if node.children else node.content


@lru_cache(maxsize=4096)
def _formula(latex: str) -> str:
    # The converter knows these two only by other names.
    latex = re.sub(r"\\arg\b", r"\\operatorname{arg}", latex).replace("{aligned}", "{split}")
    text = re.sub(r"\s+", " ", _maths(convert_to_element(latex))).strip()
    return unicodedata.normalize("NFC", re.sub(r"(?<=[(\[]) | (?=[)\],;])", "", text))


def _maths(node: Element) -> str:
    parts = [_maths(child) for child in node]
    match node.tag, parts:
        case "mfrac", [top, bottom] if node.get("linethickness") == "0":
            return f"{_grouped(top)} choose {_grouped(bottom)}"
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom, tight=True)}"
        case "msqrt", _:
            return "√" + _grouped("".join(parts), tight=True)
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{degree})"
        case "mover", [base, accent] if accent in _ACCENTS:
            return base + _ACCENTS[accent]
        case "msup" | "mover", [base, raised]:
            return _scripts(base, "", raised)
        case "msub" | "munder", [base, lowered]:
            return _scripts(base, lowered, "")
        case "msubsup" | "munderover", [base, lowered, raised]:
            return _scripts(base, lowered, raised)
        case "mtable", _ if node.get("displaystyle"):  # aligned equations, not a matrix
            return "; ".join(" ".join(map(_maths, row)) for row in node)
        case "mtable", _:
            return ", ".join(f"[{row}]" for row in parts)
        case "mtr", _:
            return ", ".join(parts)
        case "mspace", _:
            return " "
        case _, []:
            # The converter leaves symbols as character references.
            symbol = re.sub(r"&#x(\w+);", lambda m: chr(int(m[1], 16)), node.text or "")
            is_function = node.tag in ("mi", "mo") and re.fullmatch(r"[a-zA-Z\s]{2,}|[∑∏]", symbol)
            return f" {symbol} " if is_function else symbol
    return _row(list(node), parts)


def _row(nodes: list[Element], parts: list[str]) -> str:
    text = ""
    for index, (node, part) in enumerate(zip(nodes, parts, strict=True)):
        before = text.rstrip()[-1:]
        is_sign = part in ("−", "+", "±") and (not before or before in _SPACED or before in "([,")
        following = parts[index + 1].strip()[:1] if index + 1 < len(parts) else ""
        if part in _SPACED and not is_sign:
            part = f" {part} "
        elif part == "(" and re.search("[a-zA-Z]{2} $", text):
            text = text.rstrip()  # log(x)
        elif part == ",":
            part = ", "
        elif _is_fraction(node) and (
            before.isalnum() or (following and following not in _SPACED and following not in ",.)]")
        ):
            part = f"({part})"  # or (1/2)x would read as 1/2x
        text += part
    return text


def _is_fraction(node: Element) -> bool:
    return node.tag == "mfrac" or (len(node) == 1 and node.tag != "msqrt" and _is_fraction(node[0]))


def _grouped(text: str, tight: bool = False) -> str:
    """In brackets unless it reads as one term. After / or √ a product needs them too."""
    text = text.strip()
    outside = text
    while (shorter := re.sub(r"\([^()]*\)", "b", outside)) != outside:
        outside = shorter
    symbols = [
        c
        for c in re.sub(r"[0-9.]+", "n", outside)
        if unicodedata.category(c)[:2] not in ("Lm", "No", "Mn")
    ]
    loose = " " in outside or "/" in outside or (tight and len(symbols) > 1)
    return f"({text})" if loose else text


def _scripts(base: str, lowered: str, raised: str) -> str:
    text = _grouped(base) if "/" in base else base.rstrip()
    for script, forms, mark in ((lowered, _LOWERED, "_"), (raised, _RAISED, "^")):
        script = script.replace(" ", "")
        if all(character in forms for character in script):
            text += "".join(forms[character] for character in script)
        else:
            text += mark + (script if script.isalnum() else f"({script})")
    return text + " " * base.endswith(" ")
