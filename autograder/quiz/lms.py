"""HTML for a learning management system, which typesets the maths itself."""

import html
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath.index import dollarmath_plugin

from autograder.quiz.variant import Variant


@cache
def _parser() -> MarkdownIt:
    def delimit(latex: str, options: dict[str, Any]) -> str:
        opening, closing = (r"\[", r"\]") if options["display_mode"] else (r"\(", r"\)")
        return opening + html.escape(latex) + closing

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(dollarmath_plugin, renderer=delimit)


def to_html(text: str) -> str:
    """A plain string, so that an XML template escapes it."""
    return str(_parser().render(text)).strip()


def question_html(variant: Variant, figure_url: str) -> str:
    text = to_html(variant.text)
    if figure := variant.answer.figure:
        text += f'<p><img src="{figure_url}" alt="{html.escape(figure.outline())}"></p>'
    return text


def solution_html(variant: Variant) -> str:
    return to_html(f"The answer: {variant.solution}\n\n{variant.answer.explanation}")
