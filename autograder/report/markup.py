"""Markdown with `$…$` maths, as HTML that needs no script, font or network."""

from functools import cache, lru_cache
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath.index import dollarmath_plugin


@lru_cache(maxsize=8192)
def _mathml(latex: str, display: bool) -> str:
    mathml = convert(latex, display="block" if display else "inline")
    return mathml.replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")


@cache
def _parser() -> MarkdownIt:
    def render_maths(latex: str, options: dict[str, Any]) -> str:
        return _mathml(latex, options["display_mode"])

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(dollarmath_plugin, renderer=render_maths)


@lru_cache(maxsize=1024)
def markdown(text: str) -> Markup:
    """Render an author's text. Never pass it a student's: maths is not escaped."""
    return Markup(_parser().render(text))


@lru_cache(maxsize=1024)
def inline_markdown(text: str) -> Markup:
    return Markup(_parser().renderInline(text))
