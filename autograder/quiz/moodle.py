"""A week's questions as Moodle XML: one category a family."""

import base64
import html
import re
from typing import Any

from autograder.quiz.answers import Target
from autograder.quiz.drawing import svg
from autograder.quiz.lms import question_html, solution_html, to_html
from autograder.quiz.notation import decimal
from autograder.quiz.plain_text import plain
from autograder.quiz.variant import Variant
from autograder.quiz.week import Week, typesetting
from autograder.report.templates import render

TYPES = {
    "number": "numerical",
    "vector": "cloze",
    "single": "multichoice",
    "multiple": "multichoice",
    "truefalse": "truefalse",
}


def moodle_xml(week: Week) -> str:
    categories = []
    for family in week.families.values():
        with typesetting(f"{week.quiz_file}: {family.name}"):
            questions = [
                _question(variant, f"{family.title} {number}")
                for number, variant in enumerate(family.variants, 1)
            ]
        # A slash would start another level of categories.
        categories.append((f"{plain(week.title).replace('/', '∕')}/{family.title}", questions))
    return render("quiz/moodle.xml", categories=categories)


def _question(variant: Variant, name: str) -> dict[str, Any]:
    file = f"{variant.id}.svg"
    text = question_html(variant, f"@@PLUGINFILE@@/{file}")
    if variant.targets:
        text += to_html(f"Answer in decimals. {variant.precision}")
    if variant.kind == "vector":
        size = len(variant.targets[0].values)
        text += "".join(f"<p>Entry {i + 1}: {_gap(variant, i)}</p>" for i in range(size))
    figure = variant.answer.figure
    return {
        "type": TYPES[variant.kind],
        "name": name,
        "text": text,
        "figure": figure
        and {"name": file, "base64": base64.b64encode(svg(figure).encode()).decode()},
        "feedback": solution_html(variant),
        "single": variant.kind == "single",
        "shuffle": not getattr(variant.answer, "ordered", False),
        "answers": _numbers(variant) if variant.kind == "number" else _options(variant),
    }


def _numbers(variant: Variant) -> list[dict[str, str]]:
    return [
        {
            "fraction": "0" if index else "100",
            "text": decimal(target.values[0], 12),
            "tolerance": decimal(target.tolerances[0]),
            "feedback": to_html(target.why),
        }
        for index, target in enumerate(variant.targets)
    ]


def _options(variant: Variant) -> list[dict[str, str]]:
    answers = []
    for option in variant.options:
        share = 100 / sum(other.right == option.right for other in variant.options)
        # Wrong options cost as much as right ones earn, so that ticking everything earns nothing.
        fraction = share if option.right else -share if variant.kind == "multiple" else 0
        answers.append(
            {
                "fraction": decimal(round(fraction, 5), 12),
                "text": option.text.lower()
                if variant.kind == "truefalse"
                else to_html(option.text),
                "tolerance": "",
                "feedback": to_html(option.why),
            }
        )
    return answers


def _gap(variant: Variant, index: int) -> str:
    """One entry of a vector, with the mistakes that this entry alone can tell apart."""
    right, *mistakes = (target.entry(index) for target in variant.targets)
    choices = [f"={_range(right)}"]
    for mistake in mistakes:
        if not any(mistake.overlaps(other) for other in [right, *mistakes] if other is not mistake):
            # LaTeX's braces and backslashes do not survive in a gap, so the maths is plain text.
            why = html.escape(" ".join(plain(mistake.why).split()), quote=False)
            why = re.sub(r"[}#]", r"\\\g<0>", why).replace("~", "∼")
            choices.append(f"%0%{_range(mistake)}#{why}")
    return "{1:NUMERICAL:" + "~".join(choices) + "}"


def _range(target: Target) -> str:
    return f"{decimal(target.values[0], 12)}:{decimal(target.tolerances[0])}"
