"""The Jinja2 environment that every page is rendered in."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape
from platformdirs import user_cache_dir

from autograder.files import BUNDLED
lazy from autograder.report import markup


class _CompiledTemplates(FileSystemBytecodeCache):
    """A page must still render on a full disk, and for an account with no home folder."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


def _markdown(text: str, inline: bool = False) -> Markup:
    return markup.inline_markdown(text) if inline else markup.markdown(text)


def _code_spans(text: str) -> Markup:
    """Mark up backticks and nothing else, which is safe for text that quotes a student."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def points(value: float | None) -> str:
    return "–" if value is None else f"{round(value, 2):g}"


def _percent(share: float) -> str:
    """Only nobody is 0%, and only everybody is 100%."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


@cache
def environment() -> Environment:
    env = Environment(
        loader=FileSystemLoader(BUNDLED / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(user_cache_dir("ml-autograder") + "/templates"),
    )
    env.filters.update(markdown=_markdown, code_spans=_code_spans, points=points, percent=_percent)
    return env


def render(template: str, /, **context: Any) -> str:
    return environment().get_template(template).render(context)
