"""LaTeX as MathML, with the spacing of TeX where latex2mathml leaves it out."""

import html
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

# latex2mathml takes these for letters, and so puts no space around them.
_OPERATORS = {"~": "∼", "±": "±", "⧵": "∖"}
_OPENING, _CLOSING = frozenset("([{⟨"), frozenset(")]}⟩")
_BARS = frozenset("|‖")
_ROWS = ("math", "mrow", "mstyle", "msqrt", "mtd")
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")


@lru_cache(maxsize=8192)
def mathml(latex: str, display: bool) -> str:
    latex = latex.replace("{aligned}", "{split}")  # the same layout, under a name that it knows
    root = convert_to_element(latex, display="block" if display else "inline")
    del root.attrib["xmlns"]
    for element in root.iter():
        _correct(element)
    for row in [element for element in root.iter() if element.tag in _ROWS]:
        row[:] = _spaced(list(row))
    return tostring(root, encoding="unicode")


def _correct(element: Element) -> None:
    text = element.text = html.unescape(element.text or "")
    if element.tag == "mi" and text in _OPERATORS:
        element.tag, element.text = "mo", _OPERATORS[text]
    elif element.tag == "mi" and text == r"\arg":
        element.text = "arg"
    elif element.tag == "mo" and (text in (*_BARS, "/") or _is_function(element)):
        element.attrib |= {"lspace": "0", "rspace": "0"}


def _spaced(row: list[Element]) -> list[Element]:
    spaced: list[Element] = []
    for item in row:
        if spaced and _needs_space(spaced[-1], item):
            spaced.append(Element("mspace", width="0.167em"))
        elif spaced and item.text in ("−", "±") and not _ends_a_term(spaced[-1]):
            item.set("form", "prefix")
        spaced.append(item)
    return spaced


def _needs_space(left: Element, right: Element) -> bool:
    """As in `n log x`, but not in `log(x)`."""
    if "mspace" in (left.tag, right.tag):
        return False
    if _is_function(right):
        return _ends_a_term(left) and _base(left).text not in _BARS
    first = next((each for each in right.iter() if each.text), right)
    is_term = first.tag != "mo" or first.text in _BARS
    return _is_function(left) and is_term and first.text not in _OPENING


def _ends_a_term(element: Element) -> bool:
    base = _base(element)
    return base.tag != "mo" or base.text in _CLOSING | _BARS or _is_function(base)


def _is_function(element: Element) -> bool:
    base = _base(element)
    name = base.text or ""
    return base.tag in ("mi", "mo") and len(name) > 1 and name.isalpha()


def _base(element: Element) -> Element:
    return _base(element[0]) if element.tag in _SCRIPTED else element
