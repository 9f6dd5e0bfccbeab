"""What a class's results add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.report.summary import Summary

BINS = 10


@dataclass(frozen=True)
class Group:
    """Students who went wrong in one way."""

    exercise: str
    id: str
    message: str  # the commonest
    is_varied: bool  # some were told it with other details
    students: list[str]


@dataclass(frozen=True)
class ExerciseStatistics:
    name: str
    mean: float
    max_score: float
    statuses: Counter[str]
    pass_rates: dict[str, float]  # by criterion
    mistakes: list[Group]  # commonest first
    undiagnosed: list[Group]  # by identical behaviour, largest first


def exercise_statistics(name: str, summaries: Sequence[Summary]) -> ExerciseStatistics:
    rows = [(each.student, each.exercises[name]) for each in summaries if name in each.exercises]
    diagnosed: dict[str, list[tuple[str, str]]] = defaultdict(list)
    alike: dict[str, list[tuple[str, str]]] = defaultdict(list)
    passes: Counter[str] = Counter()
    for student, row in rows:
        for criterion, is_met in row.met.items():
            passes[criterion] += is_met
        for cause, message in row.diagnoses.items():
            diagnosed[cause].append((student, message))
        if row.behaviour and not row.diagnoses:
            alike[row.behaviour].append((student, ""))
    scores = [row.score for _, row in rows if row.score is not None]
    return ExerciseStatistics(
        name,
        sum(scores) / max(len(scores), 1),
        max((row.max_score for _, row in rows), default=0),
        Counter(row.status for _, row in rows),
        {criterion: count / len(rows) for criterion, count in passes.items()},
        _groups(name, diagnosed),
        _groups(name, alike),
    )


def _groups(exercise: str, found: dict[str, list[tuple[str, str]]]) -> list[Group]:
    groups = []
    for key, members in found.items():
        students, messages = zip(*members, strict=True)
        told = Counter(messages)
        groups.append(
            Group(exercise, key, told.most_common(1)[0][0], len(told) > 1, list(students))
        )
    return largest_first(groups)


def largest_first(groups: list[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: (-len(group.students), group.id))


def distribution(summaries: Sequence[Summary]) -> list[int]:
    """How many scores fall in each tenth of the maximum. The last includes full marks."""
    shares = (each.score / each.max_score for each in summaries if each.score is not None)
    counts = Counter(min(int(round(share * BINS, 9)), BINS - 1) for share in shares)
    return [counts[index] for index in range(BINS)]
