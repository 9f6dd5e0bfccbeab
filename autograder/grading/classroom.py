"""Grades a class into an output folder."""

import json
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from urllib.parse import quote

from autograder.grading.final import with_policy
from autograder.grading.grader import Grader
from autograder.grading.output import GRADES, INDEX, Output, report_name, result_name
from autograder.grading.result import ExerciseResult, Result
from autograder.grading.workers import in_groups, in_parallel
from autograder.people import Someone
from autograder.policy import Policy
from autograder.report.grades import grades_csv
from autograder.report.overview import class_page
from autograder.report.student import student_page
from autograder.report.summary import Summary, summarise
from autograder.submission.model import HandIn, Submission
from autograder.submission.reading import read_hand_in

_MOST_PREPARED = 200_000  # characters of code, whose syntax trees take far more memory
_MOST_UNSAVED_SECONDS = 0.5


@dataclass(frozen=True)
class Order:
    """What the grader needs for one student, wherever it runs."""

    submission: Submission
    earlier: dict[str, ExerciseResult]
    before: Summary | None  # as last published


@dataclass(frozen=True)
class Receipt:
    summary: Summary
    change: str | None  # since the last run
    files: dict[str, int]


@dataclass(frozen=True)
class GradedClass:
    summaries: list[Summary]
    changes: list[str]
    removed: list[str]  # students of the last run who are not in this one
    kept: list[Path]  # files that had been edited


@dataclass(frozen=True)
class Classroom:
    grader: Grader
    policy: Policy
    output: Output

    def read(self, hand_in: HandIn) -> Order:
        published = self.output.published(hand_in.student)
        if published and published["assignment"] != self.grader.assignment.name:
            published = None
        earlier = self.output.staged(hand_in.student) or published
        return Order(
            read_hand_in(hand_in, self.grader.functions),
            earlier["exercises"] if earlier else {},
            summarise(published) if published else None,
        )

    def record(self, order: Order, graded: Result) -> Receipt:
        result = with_policy(graded, self.policy)
        student, summary = result["student"], summarise(result)
        page = student_page(self.grader.assignment.outline, result)
        files = self.output.stage(report_name(student), page)
        files |= self.output.stage(result_name(student), json.dumps(result, allow_nan=False) + "\n")
        return Receipt(summary, order.before and summary.change_from(order.before), files)

    def grade_here(self, hand_ins: Sequence[HandIn], jobs: int) -> Generator[Receipt]:
        groups = in_groups(hand_ins, jobs)
        with closing(in_parallel(self._grade_group, groups, jobs, self.grader.close)) as done:
            for receipts in done:
                yield from receipts

    def _grade_group(self, hand_ins: Sequence[HandIn]) -> list[Receipt]:
        """Parsing is quicker for several in a row, as students' code empties the CPU's caches."""
        receipts: list[Receipt] = []
        prepared, size = [], 0
        for hand_in in hand_ins:
            order = self.read(hand_in)
            prepared.append((order, self.grader.prepare(order.submission, order.earlier)))
            size += order.submission.size
            if size > _MOST_PREPARED or hand_in is hand_ins[-1]:
                receipts += self._finish(prepared)
                prepared, size = [], 0
        return receipts

    def _finish(self, prepared: list[tuple[Order, Callable[[], Result]]]) -> Iterator[Receipt]:
        """Reports too are quicker several in a row, but an interruption should lose little."""
        graded, due = [], time.monotonic() + _MOST_UNSAVED_SECONDS
        for order, finish in prepared:
            graded.append((order, finish()))
            if time.monotonic() > due or order is prepared[-1][0]:
                yield from starmap(self.record, graded)
                graded = []

    def publish(self, receipts: Iterable[Receipt], absent: Sequence[Someone]) -> GradedClass:
        done = sorted(receipts, key=lambda receipt: receipt.summary.student.casefold())
        summaries = [receipt.summary for receipt in done]
        outline = self.grader.assignment.outline
        files = {name: checksum for receipt in done for name, checksum in receipt.files.items()}
        files |= self.output.stage(GRADES, grades_csv(outline, summaries))
        files |= self.output.stage(INDEX, class_page(outline, summaries, _link, absent))
        removed = self.output.others(summary.student for summary in summaries)
        changes = [receipt.change for receipt in done if receipt.change]
        return GradedClass(summaries, changes, removed, self.output.publish(files))


def _link(student: str) -> str:
    return quote(report_name(student), errors="replace")
