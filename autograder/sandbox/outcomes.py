"""What comes back from the sandbox. It is all untrusted, so it is checked as it is read."""

from dataclasses import dataclass, field
from typing import Any

from autograder.sandbox import limits
from autograder.verdict.plain import plain

STOPS = (limits.TIME, limits.ASLEEP, limits.MEMORY, limits.ANSWER, limits.RESOURCES, limits.ENDED)


@dataclass(frozen=True)
class Crash:
    """Stands in for the answer of a call that gave none."""

    kind: str  # an exception's name, or one of STOPS
    message: str = ""
    file: str = ""
    line: int = 0
    shapes: dict[str, tuple[int, ...]] = field(default_factory=dict)

    @property
    def is_stop(self) -> bool:
        return self.kind in STOPS


@dataclass(frozen=True, eq=False)
class Batch:
    answers: list[Any]  # plain data or a Crash, one for each case
    printed: str = ""
    changed: tuple[int, ...] = ()  # the positions of arguments that were changed in place
    stop: Crash | None = None  # what ended the process; it also answers every case not reached


def read_batch(reply: dict[str, Any], count: int) -> Batch:
    """A reply that does not have the child's own form raises an ordinary exception."""
    answers = [plain(answer) for answer in reply["answers"][:count]]
    for index, crash in reply["crashes"].items():
        answers[index] = _read_crash(crash)
    # A stop's message is shown even if it arose on a scored case, so the child cannot choose it.
    message = limits.IN_TOTAL if "in_total" in reply else ""
    stop = _read_crash(reply["stop"] | {"message": message}) if "stop" in reply else None
    if any(isinstance(answer, Crash) and answer.is_stop for answer in answers):
        raise ValueError("a stop is not an exception")
    if not (stop.is_stop if stop else len(answers) == count):
        raise ValueError("answers are missing")
    answers += [stop] * (count - len(answers))
    printed = str(reply["printed"])[: limits.PRINTED_CHARACTERS]
    return Batch(answers, printed, tuple(sorted(set(map(int, reply["changed"])))), stop)


def _read_crash(fields: dict[str, Any]) -> Crash:
    shapes = list(fields.get("shapes", {}).items())[:50]
    return Crash(
        str(fields["kind"])[:60],
        str(fields.get("message", ""))[:300],
        str(fields.get("file", "")),
        int(fields.get("line") or 0),
        {str(name): tuple(map(int, shape[:8])) for name, shape in shapes},
    )
