"""How hard a class finds each question, and which wrong answers it gives."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from markupsafe import Markup, escape

from autograder.errors import UserError
from autograder.quiz.family import Family
from autograder.quiz.variant import Variant
from autograder.quiz.week import Week
from autograder.report.markup import inline_markdown
from autograder.report.templates import render

COMMONEST = 3
# The student, the family, the variant, whether it was right, and what was given.
Row = tuple[str, str, str, bool, str | None]


@dataclass(frozen=True)
class WrongAnswer:
    count: int
    example: Markup
    why: Markup  # empty for a number that no known mistake gives


@dataclass(frozen=True)
class QuestionStatistics:
    family: str
    title: str
    topic: Markup
    students: int
    right_at_first: int  # students whose first answer was right
    answers: int
    right: int
    revealed: int  # times the solution was shown in place of an answer
    wrong_answers: list[WrongAnswer]

    @property
    def difficulty(self) -> float | None:
        """The share of students who missed it the first time. Repeats would flatter it."""
        return 1 - self.right_at_first / self.students if self.students else None


def question_statistics(week: Week, rows: Iterable[Row]) -> list[QuestionStatistics]:
    """Each family, the hardest first. `rows` are in the order in which they were given."""
    by_family = defaultdict(list)
    for row in rows:
        by_family[row[1]].append(row)
    found = [_statistics(week, family, by_family[name]) for name, family in week.families.items()]
    return sorted(found, key=lambda each: (not each.students, -(each.difficulty or 0)))


def statistics_html(week: Week, rows: Iterable[Row]) -> Markup:
    """A fragment with no script or style of its own, for a page that has base.css."""
    return Markup(render("quiz/statistics.html", questions=question_statistics(week, rows)))


def _statistics(week: Week, family: Family, rows: list[Row]) -> QuestionStatistics:
    first = {student: right for student, _, _, right, _ in reversed(rows)}
    misses = Counter((variant, given) for _, _, variant, right, given in rows if not right)
    return QuestionStatistics(
        family.name,
        family.title,
        inline_markdown(week.topic(family.name)),
        students=len(first),
        right_at_first=sum(first.values()),
        answers=len(rows),
        right=len(rows) - misses.total(),
        revealed=sum(count for (_, given), count in misses.items() if given is None),
        wrong_answers=_commonest(week, family, misses),
    )


def _commonest(
    week: Week, family: Family, misses: Counter[tuple[str, str | None]]
) -> list[WrongAnswer]:
    counts: Counter[object] = Counter()
    examples: dict[object, tuple[Markup, str]] = {}
    for (variant_id, given), count in misses.most_common():
        try:
            variant = week.variant(family.name, variant_id)
            faults = list(_faults(variant, given)) if given is not None else []
        except UserError:  # the question has been edited since
            continue
        # One mistake gives another number in each variant, so it is known by its explanation.
        kinds = {_without_numbers(why) or (variant_id, text): (text, why) for text, why in faults}
        for kind, example in kinds.items():
            counts[kind] += count
            examples.setdefault(kind, example)
    return [
        WrongAnswer(count, examples[kind][0], inline_markdown(examples[kind][1]))
        for kind, count in counts.most_common(COMMONEST)
    ]


def _without_numbers(text: str) -> str:
    return re.sub(r"\\frac|[-0-9.{}]", "", text)


def _faults(variant: Variant, given: str) -> Iterator[tuple[Markup, str]]:
    if not variant.options:
        verdict = variant.mark(given)
        yield escape(verdict.given), "".join(verdict.reasons)
        return
    chosen = variant.read_options(given)
    for option in variant.options:
        if option in chosen and not option.right:
            yield inline_markdown(option.text), option.why
        elif option.right and option not in chosen and variant.kind == "multiple":
            yield Markup("Left out"), option.text
