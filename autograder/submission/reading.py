"""From a student's files to their code. Bad input gives a `problem`, never an exception."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from autograder.submission.choosing import choose, is_self_check
from autograder.submission.entries import DAMAGE, path_parts
from autograder.submission.model import HandIn, Submission, Unreadable
from autograder.submission.unpacking import Contents, TooMuch, reader

_SHOWN = 5  # files named in one message


def read_hand_in(hand_in: HandIn, functions: Sequence[str]) -> Submission:
    """`functions` are the graded names, by which the answers are told from the other files."""

    def gather(contents: Contents) -> None:
        for entry in hand_in.entries:
            contents.add_entry(entry)

    return _read(hand_in, gather, functions)


def read_upload(student: str, filename: str, data: bytes, functions: Sequence[str]) -> Submission:
    name = ["upload", *path_parts(filename)][-1]

    def gather(contents: Contents) -> None:
        contents.add_file(name, reader(name, data), chosen=True)

    return _read(HandIn(student), gather, functions)


def _read(
    hand_in: HandIn, gather: Callable[[Contents], None], functions: Sequence[str]
) -> Submission:
    blank = Submission(
        hand_in.student,
        problem=hand_in.problem,
        remarks=hand_in.remarks,
        name=hand_in.name,
        ids=hand_in.ids,
        submitted_at=hand_in.submitted_at,
        marked_late=hand_in.marked_late,
    )
    if blank.problem:
        return blank
    contents = Contents()
    try:
        gather(contents)
        if not contents.code:
            raise Unreadable(_why_no_code(contents))
        if len(contents.code) == 1 and not contents.failures:
            return replace(blank, sources=contents.code[0].sources)
        choice = choose(contents.code, functions, hand_in.in_upload_order)
    except (Unreadable, TooMuch) as error:
        return replace(blank, problem=str(error))
    except DAMAGE as error:
        return replace(blank, problem=f"The files could not be read: {error}.")
    failures = contents.failures[:_SHOWN]
    if not choice.answered:
        if failures:
            return replace(blank, problem=" ".join(failures))
        if all(map(is_self_check, contents.code)):
            return replace(blank, problem="Only the self-check was handed in, not the answers.")
    remarks = (*blank.remarks, *choice.remarks, *failures)
    return replace(blank, sources=choice.sources, helpers=choice.helpers, remarks=remarks)


def _why_no_code(contents: Contents) -> str:
    if contents.failures:
        return " ".join(contents.failures[:_SHOWN])
    if not contents.others:
        return "The hand-in is empty."
    return (
        f"No Python code was found in {', '.join(contents.others[:_SHOWN])}. "
        "Hand in a .py file, a notebook, or a zip that holds one."
    )
