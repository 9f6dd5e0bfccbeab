"""Lists of students for the instructor to look at."""

from collections.abc import Sequence

import click


def echo_list(heading: str, lines: Sequence[str]) -> None:
    if lines:
        # Students name their own files, so a line could hold a terminal's control codes.
        plain = ("".join(c if c.isprintable() else " " for c in line) for line in lines)
        click.echo(f"\n{heading} ({len(lines)}):\n  " + "\n  ".join(plain))
