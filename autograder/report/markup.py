"""Markdown with `$…$` maths, as HTML that needs no script, font or network."""

from functools import cache, lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markupsafe import Markup
from mdit_py_plugins.dollarmath.index import dollarmath_plugin

from autograder.report.maths import mathml


def _trim_fences(state: StateCore) -> None:
    """A doctest needs a blank line before the closing fence, but a reader does not."""
    for token in state.tokens:
        if token.type == "fence":
            token.content = token.content.rstrip() + "\n"


@cache
def _parser() -> MarkdownIt:
    def render_maths(latex: str, options: dict[str, Any]) -> str:
        return mathml(latex, options["display_mode"])

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.core.ruler.push("trim_fences", _trim_fences)
    return parser.use(dollarmath_plugin, renderer=render_maths)


@lru_cache(maxsize=1024)
def markdown(text: str) -> Markup:
    """Render an author's text. Never pass it a student's: it can hold links and images."""
    return Markup(_parser().render(text))


@lru_cache(maxsize=1024)
def inline_markdown(text: str) -> Markup:
    return Markup(_parser().renderInline(text))
