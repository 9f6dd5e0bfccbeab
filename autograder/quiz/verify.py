"""Check every variant of every question, and the links between a week's two files."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from autograder.course.folder import Course, read_text
from autograder.errors import AuthorError, UserError
from autograder.quiz.family import Family
from autograder.quiz.pages import faq_page
from autograder.quiz.plain_text import plain
from autograder.quiz.variant import LETTERS, Variant
from autograder.quiz.week import Week, load_week, quiz_path, typesetting, week_names

# How far above chance a way of guessing may succeed, over a family's variants.
MARGIN = 0.2
# Canvas turns smaller typed numbers into zero.
SMALLEST = 1e-4


def verify_quizzes(course: Course) -> Iterator[tuple[str, list[str]]]:
    """For each week, a one-line summary and the problems found."""
    names = week_names(course)
    for name in names:
        try:
            week = load_week(course, name)
            problems = list(_week_problems(week))
            variants = sum(len(family.variants) for family in week.families.values())
        except UserError as error:
            yield f"week {name}: cannot be built", [str(error)]
        else:
            counts = f"{len(week.families)} question families, {variants} variants"
            yield f"week {name}: {len(week.entries)} FAQ entries, {counts}", problems
    expected = {quiz_path(course, name) for name in names}
    for path in sorted(set(course.root.glob("solutions/quizzes/week_*.py")) - expected):
        name = path.stem.removeprefix("week_")
        problem = f"{course.name_of(path)}: its FAQ, assignments/faq/{name}.md, is missing."
        yield f"week {name}: cannot be built", [problem]


def refuse_collisions(week: Week) -> None:
    """Stop before handing out a question whose right answer is also listed as wrong."""
    for family in week.families.values():
        for variant in family.variants:
            for problem in variant.answer.collisions():
                raise AuthorError(
                    f"{week.quiz_file}: {family.name}({variant.arguments}): {problem}."
                )


def _week_problems(week: Week) -> Iterator[str]:
    graded = {path.stem for path in week.course.root.glob("assignments/*/[!_.]*.py")}
    faq_page(week)
    for problem in _text_problems(read_text(week.course.root / week.faq_file), graded):
        yield f"{week.faq_file}: {problem}."
    for family in week.families.values():
        place = f"{week.quiz_file}: {family.name}"
        if not week.entry_of(family.name):
            yield f"{place}: no entry of {week.faq_file} lists it under `Practice:`."
        with typesetting(place):
            found = [(v, p) for v in family.variants for p in _variant_problems(v, graded)]
            guesses = list(_ways_to_guess(family))
        # One example a family is enough to go on, and keeps the list readable.
        for variant, problem in found[:1]:
            more = f" (and {len(found) - 1} more in this family)" if found[1:] else ""
            yield f"{place}({variant.arguments}): {problem}{more}."
        yield from (f"{place}: {problem}." for problem in guesses)
        if repeats := len(family.variants) - len(set(map(_content, family.variants))):
            yield f"{place}: {repeats} of its variants repeat another. Show every argument."


def _content(variant: Variant) -> object:
    figure = variant.answer.figure
    return variant.text, frozenset(o.text for o in variant.options), figure and figure.outline()


def _variant_problems(variant: Variant, graded: set[str]) -> Iterator[str]:
    answer = variant.answer
    yield from answer.collisions()
    if not answer.explanation.strip():
        yield "it has no worked solution"
    if not all(mistake.why.strip() for mistake in answer.mistakes):
        yield "a mistake has no explanation"
    if variant.targets and any(0 < abs(value) < SMALLEST for value in variant.targets[0].values):
        yield f"the answer is below {SMALLEST}, which Canvas would read as zero"
    lengths = {
        side: [len(plain(o.text)) for o in variant.options if o.right == side]
        for side in (True, False)
    }
    if lengths[False] and min(lengths[True]) > 1.5 * max(lengths[False]) + 15:
        yield "the right option is far longer than the others"
    texts = [variant.text, answer.explanation, *(option.text for option in variant.options)]
    for text in [*texts, *(mistake.why for mistake in answer.mistakes)]:
        yield from _text_problems(text, graded)


def _text_problems(text: str, graded: set[str]) -> Iterator[str]:
    for name in graded.intersection(re.findall(r"\b(?:def|class)\s+(\w+)", text)):
        yield f"it shows code for {name}, which is graded"
    prose = re.sub(r"(?s)(`+).*?\1|\\\$", "", text)
    if left := re.search(r"\\[a-zA-Z]+|\$|\{\{ \w+ \}\}|[\a\b\f]", plain(prose)):
        yield f"{left[0]!r} would be shown as it stands. Check the LaTeX and its dollar signs"
    if prices := re.search(r"(?<![\w}])\$\d[^$\n]* \$\d", prose):
        yield f"{prices[0]!r} would be set as maths. Write \\$ for a dollar sign"
    if other := re.search(r"(?s)(?<!\\)\\[(\[].*?\\[)\]]", prose):
        yield f"{other[0]} would not be set as maths. Put it between dollar signs"
    if image := re.search(r"!\[.*\]\((?!figure:|data:).*\)", prose):
        yield f"{image[0]} would not work offline. Compute the figure as a Plot"


def _ways_to_guess(family: Family) -> Iterator[str]:
    """Try what a student who has read nothing might: a fixed place, length or answer."""
    count = len(family.variants)
    answer, times = Counter(v.solution for v in family.variants).most_common(1)[0]
    if count >= 4 and times > 0.8 * count:
        yield f"the answer is {plain(answer)} in {times} of {count} variants"
    variants = [variant for variant in family.variants if variant.options]
    picks = {
        f"option {LETTERS[place]}": [v.options[place : place + 1] for v in variants]
        for place in range(max((len(v.options) for v in variants), default=0))
    }
    for name, extreme in (("the longest option", max), ("the shortest option", min)):
        picks[name] = []
        for variant in variants:
            length = extreme(len(plain(option.text)) for option in variant.options)
            picks[name].append(tuple(o for o in variant.options if len(plain(o.text)) == length))
    for name, picked in picks.items():
        tries = [(options, v) for options, v in zip(picked, variants, strict=True) if options]
        if tries:
            success = fmean(fmean(o.right for o in options) for options, _ in tries)
            chance = fmean(fmean(o.right for o in variant.options) for _, variant in tries)
            if success > chance + max(MARGIN, 1 / len(tries)):
                yield f"{name} is right {success:.0%} of the time, against {chance:.0%} by chance"
