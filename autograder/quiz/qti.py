"""A week's questions as a QTI 1.2 package for Canvas: one question group a family."""

import hashlib
import io
import zipfile
from typing import Any

from autograder.quiz.drawing import svg
from autograder.quiz.lms import question_html, solution_html, to_html
from autograder.quiz.notation import decimal, tex
from autograder.quiz.plain_text import plain
from autograder.quiz.variant import Variant
from autograder.quiz.week import Week
from autograder.report.templates import render

TYPES = {
    "number": "numerical_question",
    "vector": "numerical_question",
    "single": "multiple_choice_question",
    "multiple": "multiple_answers_question",
    "truefalse": "true_false_question",
}


def qti_zip(week: Week) -> bytes:
    # Canvas replaces a quiz that it has imported under the same identifier.
    ident = "quiz_" + hashlib.sha256(f"{week.name} {week.title}".encode()).hexdigest()[:12]
    groups: list[tuple[str, list[dict[str, Any]]]] = []
    images = {}
    for family in week.families.values():
        items = []
        for index, variant in enumerate(family.variants):
            image = f"images/{variant.id}.svg"
            if variant.answer.figure:
                images[image] = str(svg(variant.answer.figure))
            item = _item(variant, f"{ident}_{len(groups)}_{index}", index, image)
            items.append({**item, "title": f"{family.title} {index + 1}"})
        groups.append((family.title, items))
    context = {"ident": ident, "title": plain(week.title), "groups": groups, "images": images}
    files = {
        "imsmanifest.xml": render("quiz/qti_manifest.xml", **context),
        f"{ident}/{ident}.xml": render("quiz/qti_assessment.xml", **context),
        f"{ident}/assessment_meta.xml": render("quiz/qti_meta.xml", **context),
        **images,
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so that equal questions give equal bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _item(variant: Variant, ident: str, index: int, image: str) -> dict[str, Any]:
    item: dict[str, Any] = {
        "ident": ident,
        "type": TYPES[variant.kind],
        "text": question_html(variant, f"%24IMS-CC-FILEBASE%24/{image}"),
        "feedback": solution_html(variant),
        "if_wrong": "",
        "options": [
            {
                "ident": f"{ident}_{place}",
                "text": option.text if variant.kind == "truefalse" else to_html(option.text),
                "right": option.right,
                "feedback": to_html(option.why),
            }
            for place, option in enumerate(variant.options)
        ],
    }
    if variant.options:
        return item
    # Canvas takes one number a question, so the variants of a vector take turns at its entries.
    size = len(variant.targets[0].values)
    right, *mistakes = (target.entry(index % size) for target in variant.targets)
    which = f"**Give only entry {index % size + 1} of the {size}.** " if size > 1 else ""
    (value,), (tolerance,) = right.values, right.tolerances
    return item | {
        "text": item["text"] + to_html(f"{which}Answer in decimals. {variant.precision}"),
        "value": decimal(value, 12),
        "low": decimal(value - tolerance, 12),
        "high": decimal(value + tolerance, 12),
        # Canvas imports every listed number as right, so known mistakes go in the text instead.
        "if_wrong": "".join(
            to_html(f"If you got ${tex(mistake.values[0])}$: {mistake.why}")
            for mistake in mistakes
            if not mistake.overlaps(right)
        ),
    }
