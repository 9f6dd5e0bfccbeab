"""Read a week's FAQ: a title, then one `##` heading an entry."""

import re
from dataclasses import dataclass, field

from autograder.errors import AuthorError

_FIELD = re.compile(r"(topic|practice|exercise)s?\s*:(.*)", re.IGNORECASE)
_FIGURE = re.compile(r"!\[(.*)\]\(figure:\s*(\w+)\)")
_FENCE = re.compile(r" {0,3}(```+|~~~+)")


@dataclass(frozen=True)
class Figure:
    caption: str
    function: str  # its name in the week's Python file


@dataclass
class Entry:
    heading: str
    anchor: str
    line: int
    topic: str = ""
    practice: list[str] = field(default_factory=list)
    exercises: list[str] = field(default_factory=list)  # each is assignment/function
    # Markdown, and rows of figures.
    parts: list[str | list[Figure]] = field(default_factory=list)

    def add_text(self, line: str) -> None:
        if self.parts and isinstance(self.parts[-1], str):
            self.parts[-1] += "\n" + line
        elif line.strip():
            self.parts.append(line)

    def add_figure(self, figure: Figure) -> None:
        if self.parts and isinstance(self.parts[-1], list):
            self.parts[-1].append(figure)
        else:
            self.parts.append([figure])

    def set_field(self, name: str, value: str) -> None:
        if name == "topic":
            self.topic = value.strip()
        else:
            names = self.practice if name == "practice" else self.exercises
            names += re.findall(r"[^\s,;`]+", value)


def read_faq(text: str, file: str) -> tuple[Entry, list[Entry]]:
    """The title with its introduction, and the entries."""
    entries: list[Entry] = []
    fence = ""
    for number, line in enumerate(text.split("\n"), 1):
        if marker := _FENCE.match(line):
            fence = "" if fence and marker[1].startswith(fence) else fence or marker[1]
        markup = "" if fence else line.strip()
        if heading := re.fullmatch(r"##\s+(.+)" if entries else r"#\s+(.+)", markup):
            entries.append(Entry(heading[1], _anchor(heading[1], entries), number))
        elif not entries:
            if line.strip():
                break
        elif setting := _FIELD.fullmatch(markup):
            entries[-1].set_field(setting[1].lower(), setting[2])
        elif figure := _FIGURE.fullmatch(markup):
            entries[-1].add_figure(Figure(figure[1], figure[2]))
        else:
            entries[-1].add_text(line)
    if not entries:
        raise AuthorError(f"{file}: start it with a title, such as `# Week 5: Kernels`.")
    return entries[0], entries[1:]


def _anchor(heading: str, earlier: list[Entry]) -> str:
    anchor = "-".join(re.findall(r"[a-z0-9]+", heading.lower())) or "entry"
    return f"{anchor}-{len(earlier)}" if any(e.anchor == anchor for e in earlier) else anchor
