"""Who handed in what: from a file, a folder or an LMS download to one hand-in per student."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from autograder.errors import UserError
from autograder.submission import lms
from autograder.submission.entries import DAMAGE, children, top_of_zip
from autograder.submission.model import Entry, HandIn
from autograder.submission.names import printable, safe_id, split_types

_WRAPPERS = 3  # Unzipping puts an export inside a folder or two.


def find_hand_ins(path: Path, assignment: str, ignore: Collection[Path] = ()) -> list[HandIn]:
    """The hand-ins at `path`, sorted by id. Ids are safe file names, unique in any letter case."""
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    real = path.resolve()
    if not real.is_dir() and not real.is_file():
        raise UserError(f"{path} is neither a file nor a folder.")
    top = Entry(printable(path.name), "folder" if real.is_dir() else "file", real)
    skipped = {p.resolve() for p in ignore}
    hand_ins, others = _find_export(top, assignment, skipped, _WRAPPERS) or (
        [],
        _inside(top, skipped) if top.kind == "folder" else [top],
    )
    return _with_unique_ids([*hand_ins, *map(_plain, others)])


def _inside(folder: Entry, skipped: set[Path]) -> list[Entry]:
    return [entry for entry in children(folder) if not _only_leads_to(entry, skipped)]


def _only_leads_to(entry: Entry, skipped: set[Path]) -> bool:
    """With `--out class/graded/week1`, `graded` is no student either."""
    if entry.kind != "folder" or entry.member is not None:
        return entry.member is None and entry.path in skipped
    if entry.path in skipped:
        return True
    return any(entry.path in p.parents for p in skipped) and not _inside(entry, skipped)


def _find_export(top: Entry, assignment: str, skipped: set[Path], wrappers: int) -> lms.Found:
    try:
        if top.kind == "file" and top.member is None:
            top = top_of_zip(top.path)
        entries = _inside(top, skipped) if top.kind == "folder" else []
    except DAMAGE:
        return None
    by_name = {entry.name: entry for entry in entries}
    if "submitted" in by_name and by_name.keys() & {"nbgrader_config.py", "gradebook.db", "source"}:
        entries = [by_name["submitted"]]
    found = (
        lms.gradescope(entries)
        or lms.moodle(entries)
        or lms.blackboard(entries)
        or lms.canvas(entries)
    )
    if not found and len(entries) == 1 and wrappers:
        found = _find_export(entries[0], assignment, skipped, wrappers - 1)
    return found or lms.nbgrader(entries, assignment, top.name == "submitted")


def _plain(entry: Entry) -> HandIn:
    if entry.kind == "folder":
        return HandIn(entry.name, (replace(entry, name=""),))
    return HandIn(split_types(entry.name)[0], (entry,))


def _with_unique_ids(hand_ins: list[HandIn]) -> list[HandIn]:
    """Namesakes may be one person or two, so each is graded apart, and says so."""
    namesakes: dict[str, list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:
        namesakes[safe_id(hand_in.student).casefold()].append(hand_in)
    taken = {key for key, group in namesakes.items() if len(group) == 1}
    tries: Counter[str] = Counter()
    unique = []
    for group in namesakes.values():
        for hand_in in group:
            student = safe_id(hand_in.student)
            if len(group) > 1:
                file = hand_in.entries[0].name if hand_in.entries else ""
                student = wanted = safe_id(file) if file.startswith(hand_in.student) else student
                while student.casefold() in taken:
                    tries[wanted.casefold()] += 1
                    student = f"{wanted}-{tries[wanted.casefold()] + 1}"
                taken.add(student.casefold())
                remark = (
                    f"{len(group)} hand-ins have the id {hand_in.student}. "
                    f"Each is graded on its own, this one as {student}."
                )
                hand_in = replace(hand_in, remarks=(*hand_in.remarks, remark))
            if student != hand_in.student:
                ids = {"given": hand_in.student, **hand_in.ids}
                hand_in = replace(hand_in, student=student, ids=ids)
            unique.append(hand_in)
    return sorted(unique, key=lambda hand_in: hand_in.student.casefold())
