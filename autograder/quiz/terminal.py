"""Take a quiz in the terminal."""

import hashlib
import io
import json
import shutil
import sys
import textwrap
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import click
from platformdirs import user_state_path

from autograder.errors import UserError
from autograder.files import write_atomically
from autograder.quiz.drawing import characters
from autograder.quiz.family import Family
from autograder.quiz.plain_text import plain
from autograder.quiz.schedule import (
    Answered,
    current_attempt,
    next_family,
    next_variant,
    topic_progress,
)
from autograder.quiz.typed import Unreadable
from autograder.quiz.variant import LETTERS, Variant, Verdict
from autograder.quiz.week import Week, typesetting

FORMAT = 1
HELP = "At any question: ? shows the solution, m asks another like the last one, q stops."


def take(week: Week, student: str, attempt: int | None) -> None:
    """Go on where the student stopped or, given an attempt, ask that one from its start."""
    _prepare_terminal()
    path = _progress_path(week, student)
    log = [a for a in _load(path) if a.attempt != attempt]
    attempt = attempt or current_attempt(week, student, log)
    click.secho(f"{plain(week.title)} · attempt {attempt}", bold=True)
    _say(HELP)
    last = week.families.get(log[-1].family) if log else None
    family = next_family(week, student, attempt, log)
    while family:
        variant = next_variant(family, student, attempt, log)
        number = 1 + sum(a.attempt == attempt for a in log)
        with typesetting(f"{week.quiz_file}: {family.name}"):
            _show(variant, f"Question {number} · {plain(week.topic(family.name))}")
        reply = _ask(variant, can_repeat=last is not None)
        if reply == "quit":
            break
        if not isinstance(reply, Verdict):
            family = last
            continue
        log.append(Answered(attempt, family.name, variant.id, reply.right))
        _keep(path, log[-1])
        with typesetting(f"{week.quiz_file}: {family.name}"):
            _explain(week, family, variant, reply)
        last, family = family, next_family(week, student, attempt, log)
    answers = [a.right for a in log if a.attempt == attempt]
    state = "paused" if family else "complete"
    click.secho(f"\nAttempt {attempt} {state}: {sum(answers)} of {len(answers)} right.", bold=True)
    _show_progress(week, _load(path))


def _prepare_terminal() -> None:
    with suppress(ImportError):  # Windows has its own line editing
        import readline  # noqa: F401 (makes the arrow keys work in input())
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):  # a legacy code page has no room for the maths
            stream.reconfigure(encoding="utf-8", errors="replace")


def _width() -> int:
    return max(30, min(shutil.get_terminal_size().columns - 1, 90))


def _say(markdown: str, first: str = "") -> None:
    text = textwrap.indent(plain(markdown, _width() - len(first)), " " * len(first))
    click.echo(first + text[len(first) :])


def _show(variant: Variant, heading: str) -> None:
    click.secho(f"\n{heading}", bold=True)
    _say(variant.text)
    if variant.answer.figure:
        click.echo(f"\n{characters(variant.answer.figure, min(60, _width() - 16))}\n")
    _list_options(variant)
    click.secho(textwrap.fill(variant.instruction, _width()), dim=True)


def _list_options(variant: Variant, only_right: bool = False) -> None:
    for letter, option in zip(LETTERS, variant.options, strict=False):
        if option.right or not only_right:
            _say(option.text, first=f"  {letter}) ")


def _ask(variant: Variant, can_repeat: bool) -> Verdict | str:
    """A verdict, "quit" or "more"."""
    while True:
        try:
            typed = input("Answer: ").strip()
        except EOFError, KeyboardInterrupt:
            click.echo()
            return "quit"
        if typed.lower() in ("q", "quit", "exit"):
            return "quit"
        if typed.lower() in ("m", "more"):
            if can_repeat:
                return "more"
            click.secho("Answer this first question, then ask for another.", fg="yellow")
            continue
        try:
            return variant.mark(None if typed == "?" else typed)
        except Unreadable as error:
            advice = f"{error} (? shows the solution, q stops.)"
            click.secho(textwrap.fill(advice, _width()), fg="yellow")


def _explain(week: Week, family: Family, variant: Variant, verdict: Verdict) -> None:
    if verdict.right:
        click.secho("Right.", fg="green", bold=True)
    elif verdict.given:
        click.secho("Not quite.", fg="red", bold=True)
    for reason in verdict.reasons:
        _say(reason)
    if not verdict.right:
        _say("The answer:" if variant.options else f"The answer: {variant.solution}")
        _list_options(variant, only_right=True)
    _say(variant.answer.explanation)
    if not verdict.right and (entry := week.entry_of(family.name)):
        _say(f"In the FAQ: {entry.heading}")


def _show_progress(week: Week, log: list[Answered]) -> None:
    topics = topic_progress(week, log)
    width = max(len(plain(topic.topic)) for topic in topics)
    click.echo("Progress by topic, over all attempts:")
    for topic in topics:
        score = f"{topic.right} of {topic.asked} right" if topic.asked else "not tried"
        click.echo(f"  {plain(topic.topic):{width}}  {score}{', to review' * topic.to_review}")


def _progress_path(week: Week, student: str) -> Path:
    course = "bundled" if week.course.is_bundled else week.course.package
    key = hashlib.sha256(repr((course, week.name, student)).encode()).hexdigest()[:16]
    return user_state_path("ml-autograder") / "quizzes" / f"{key}.json"


def _load(path: Path) -> list[Answered]:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise UserError(f"{path} is from a newer ml-autograder. Upgrade to go on with it.")
        return [
            Answered(int(a["attempt"]), str(a["family"]), str(a["variant"]), bool(a["right"]))
            for a in stored["answers"]
        ]
    except FileNotFoundError, NotADirectoryError:
        return []
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path}: the saved progress is damaged. Delete it to restart.") from error


def _keep(path: Path, answered: Answered) -> None:
    log = [*_load(path), answered]  # read again: another terminal may have added to it
    try:
        write_atomically(path, json.dumps({"format": FORMAT, "answers": list(map(asdict, log))}))
    except OSError as error:
        click.echo(f"This answer was not saved. {path.parent}: {error.strerror}.", err=True)
