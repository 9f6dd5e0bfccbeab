"""A week's two pages. Each is one file that needs no network."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from autograder.course.stubs import Stub, read_outline
from autograder.errors import AuthorError
from autograder.quiz import typed
from autograder.quiz.drawing import svg
from autograder.quiz.family import Family
from autograder.quiz.schedule import GAP, Answered, stride
from autograder.quiz.variant import Variant
from autograder.quiz.week import Week, typesetting
from autograder.report.markup import inline_markdown, markdown
from autograder.report.templates import render

FORMAT = 1


@dataclass(frozen=True)
class Session:
    """A signed-in student, whose answers a server keeps in place of the browser."""

    student: str
    answers: Sequence[Answered]
    post_url: str
    csrf_token: str


@lru_cache(maxsize=64)
def faq_page(week: Week, home: str = "") -> str:
    with typesetting(week.faq_file):
        return render("quiz/faq.html", week=week, home=home, stubs=_linked_stubs(week), svg=svg)


def quiz_page(week: Week, home: str = "", session: Session | None = None) -> str:
    state = session and asdict(session)
    return render("quiz/quiz.html", week=week, home=home, bank=_bank(week), session=state)


def _linked_stubs(week: Week) -> dict[str, Stub]:
    """The FAQ quotes these statements, so that its links work wherever it is put."""
    linked = [name for entry in week.entries for name in entry.exercises]
    assignments = {name.split("/")[0] for name in linked} & set(week.course.assignment_names())
    stubs = {
        f"{assignment}/{stub.name}": stub
        for assignment in assignments
        for stub in read_outline(week.course, assignment).stubs
    }
    for name in linked:
        if name not in stubs:
            raise AuthorError(
                f"{week.faq_file}: there is no exercise {name!r}. "
                "Write ASSIGNMENT/FUNCTION for a stub at assignments/ASSIGNMENT/FUNCTION.py."
            )
    return {name: stubs[name] for name in linked}


@lru_cache(maxsize=64)
def _bank(week: Week) -> Markup:
    bank = {
        "format": FORMAT,
        "week": [week.name, week.title],
        "gap": GAP,
        "typed": {"maxLength": typed.MAX_LENGTH, "messages": typed.MESSAGES},
        "families": [_family(week, family) for family in week.families.values()],
    }
    # Only "<" can end a script element early. Escaping just where it does keeps the page small.
    text = json.dumps(bank, ensure_ascii=False, separators=(",", ":"))
    return Markup(re.sub(r"<(?=/?script|!--)", r"\\u003c", text, flags=re.IGNORECASE))


def _family(week: Week, family: Family) -> dict[str, Any]:
    entry = week.entry_of(family.name)
    with typesetting(f"{week.quiz_file}: {family.name}"):
        return {
            "name": family.name,
            "topic": inline_markdown(week.topic(family.name)),
            "entry": entry
            and {"href": f"faq.html#{entry.anchor}", "innerHTML": inline_markdown(entry.heading)},
            "stride": stride(family),
            "variants": [_variant(variant) for variant in family.variants],
        }


def _variant(variant: Variant) -> dict[str, Any]:
    figure = variant.answer.figure
    return {
        "id": variant.id,
        "text": markdown(variant.text)
        + (Markup("<figure>%s</figure>") % svg(figure) if figure else ""),
        "instruction": variant.instruction,
        "several": variant.kind == "multiple",
        "options": [
            {
                "text": inline_markdown(option.text),
                "right": option.right,
                "why": markdown(option.why),
            }
            for option in variant.options
        ],
        "targets": [{**asdict(target), "why": markdown(target.why)} for target in variant.targets],
        "solution": inline_markdown(variant.solution),
        "explanation": markdown(variant.answer.explanation),
    }
