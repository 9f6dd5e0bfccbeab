"""A week: assignments/faq/NAME.md together with solutions/quizzes/week_NAME.py."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from autograder.course.folder import Course, read_text
from autograder.errors import AuthorError, UserError
from autograder.quiz.family import Family, Question, natural_order
from autograder.quiz.faq import Entry, Figure, read_faq
from autograder.quiz.plot import Plot
from autograder.quiz.variant import Variant


@dataclass(frozen=True, eq=False)
class Week:
    course: Course
    name: str
    introduction: Entry
    entries: list[Entry]
    families: dict[str, Family]
    module: ModuleType

    @property
    def title(self) -> str:
        return self.introduction.heading

    @property
    def faq_file(self) -> str:
        return self.course.name_of(faq_path(self.course, self.name))

    @property
    def quiz_file(self) -> str:
        return self.course.name_of(quiz_path(self.course, self.name))

    def entry_of(self, family: str) -> Entry | None:
        """The first entry that offers this family as practice."""
        return next((entry for entry in self.entries if family in entry.practice), None)

    def topic(self, family: str) -> str:
        entry = self.entry_of(family)
        return (entry.topic or entry.heading) if entry else self.families[family].title

    def variant(self, family: str, variant: str) -> Variant:
        known = isinstance(family, str) and family in self.families
        for candidate in self.families[family].variants if known else ():
            if candidate.id == variant:
                return candidate
        raise UserError("That question is no longer in the quiz. Load the page again.")

    def plot(self, figure: Figure) -> Plot:
        function = getattr(self.module, figure.function, None)
        if not callable(function):
            raise AuthorError(
                f"{self.faq_file}: figure:{figure.function} needs a function of that name "
                f"in {self.quiz_file}."
            )
        try:
            plot = function()
        except Exception as error:
            raise self.course.author_error(error, quiz_path(self.course, self.name)) from error
        if not isinstance(plot, Plot):
            raise AuthorError(f"{self.quiz_file}: {figure.function} should return a Plot.")
        return plot


@contextmanager
def typesetting(place: str) -> Iterator[None]:
    """Report broken LaTeX as the author's. The converter's errors share no base class."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        if not any("latex2mathml" in frame.filename for frame in frames):
            raise
        raise AuthorError(
            f"{place}: this cannot be typeset ({type(error).__name__}). Check its LaTeX."
        ) from error


def faq_path(course: Course, name: str) -> Path:
    return course.root / "assignments" / "faq" / f"{name}.md"


def quiz_path(course: Course, name: str) -> Path:
    module = re.sub(r"\W", "_", name)
    return course.root / "solutions" / "quizzes" / f"week_{module}.py"


def week_names(course: Course) -> list[str]:
    paths = course.root.glob("assignments/faq/[!_.]*.md")
    return sorted((path.stem for path in paths), key=natural_order)


def load_week(course: Course, name: str) -> Week:
    names = week_names(course)
    if name not in names:
        choice = f"Choose from: {', '.join(names)}." if names else "Add one in assignments/faq/."
        raise UserError(f"There is no week {name!r}. {choice}")
    faq, quiz = faq_path(course, name), quiz_path(course, name)
    faq_file, quiz_file = course.name_of(faq), course.name_of(quiz)
    introduction, entries = read_faq(read_text(faq), faq_file)
    if not quiz.is_file():
        raise AuthorError(f"{faq_file}: its questions belong in {quiz_file}, which is missing.")
    module = course.import_file(quiz)
    families = {
        key: Family(key, value, lambda error, doing: course.author_error(error, quiz, doing))
        for key, value in vars(module).items()
        if isinstance(value, Question)
    }
    if not families:
        raise AuthorError(f"{quiz_file}: it has no function marked with @question(...).")
    for entry in entries:
        for family in entry.practice:
            if family not in families:
                raise AuthorError(
                    f"{faq_file}, entry at line {entry.line}: {quiz_file} has no question "
                    f"{family!r}. It has: {', '.join(families)}."
                )
    return Week(course, name, introduction, entries, families, module)
