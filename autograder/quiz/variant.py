"""One question with its numbers filled in, and the marking of an answer to it."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

from autograder.quiz.answers import Answer, Option, Target, spell
from autograder.quiz.notation import decimal, tex
from autograder.quiz.typed import MAX_LENGTH, Unreadable, read_numbers
lazy from autograder.quiz.plain_text import plain

LETTERS = "ABCDEFGHIJ"


@dataclass(frozen=True)
class Verdict:
    right: bool
    given: str  # the same for every spelling of one answer
    reasons: tuple[str, ...] = ()  # why each known mistake that was made is one


@dataclass(frozen=True)
class Variant:
    arguments: str  # names the variant to its author
    text: str
    answer: Answer
    options: tuple[Option, ...]  # in the order shown
    targets: tuple[Target, ...]  # the right one first

    @property
    def kind(self) -> str:
        return self.answer.kind

    @cached_property
    def id(self) -> str:
        """Follows what is asked, so that an answer from an outdated page is never mismarked."""
        figure = self.answer.figure.outline() if self.answer.figure else None
        asked = (self.text, [option.text for option in self.options], figure)
        return hashlib.sha256(repr(asked).encode()).hexdigest()[:10]

    @property
    def solution(self) -> str:
        """The right answer, in Markdown."""
        if self.options:
            return "; ".join(option.text for option in self.options if option.right)
        values = self.targets[0].values
        exact = tex(self.answer.value)
        rounded = (
            rf" \approx {decimal(values[0], 4)}" if "frac" in exact and len(values) == 1 else ""
        )
        return f"${exact}{rounded}$"

    @property
    def precision(self) -> str:
        """How closely a typed answer must agree. It must not hint at the answer's size."""
        if tolerance := getattr(self.answer, "tolerance", None):
            return f"Be within {decimal(tolerance)}."
        return "Two decimals are enough (two significant digits below 0.1)."

    @property
    def instruction(self) -> str:
        if self.options:
            return "Choose all that apply." if self.kind == "multiple" else "Choose one."
        size = len(self.targets[0].values)
        form = "a number or a fraction" if size == 1 else f"{size} numbers with spaces between"
        return f"Type {form}. {self.precision}"

    def mark(self, given: str | None) -> Verdict:
        """Mark typed numbers or options' letters. None is a request to see the solution."""
        if given is None:
            return Verdict(False, "")
        if not isinstance(given, str):
            raise Unreadable("An answer must be text.")
        if self.options:
            chosen = self.read_options(given)
            return Verdict(
                chosen == [option for option in self.options if option.right],
                "; ".join(plain(option.text) for option in chosen),
                tuple(option.why for option in chosen if option.why),
            )
        right, *mistakes = self.targets
        numbers = read_numbers(given, len(right.values))
        if right.matches(numbers):
            return Verdict(True, spell(right.values))
        for mistake in mistakes:
            if mistake.matches(numbers):
                return Verdict(False, spell(mistake.values), (mistake.why,))
        return Verdict(False, spell(numbers))

    def read_options(self, given: str) -> list[Option]:
        letters = LETTERS[: len(self.options)]
        text = re.sub(r"\bAND\b|[\s,;.&+()\[\]]", "", given.upper())
        if self.kind == "truefalse":
            text = {"TRUE": "A", "T": "A", "YES": "A", "FALSE": "B", "F": "B", "NO": "B"}.get(
                text, text
            )
        several = self.kind == "multiple"
        readable = text and len(given) <= MAX_LENGTH and set(text) <= set(letters)
        if not readable or (len(text) > 1 and not several):
            wanted = "one or more letters" if several else "one letter"
            raise Unreadable(f"Give {wanted} from A to {letters[-1]}.")
        return [
            option for letter, option in zip(letters, self.options, strict=True) if letter in text
        ]
