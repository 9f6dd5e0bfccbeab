"""Writing marks and comments into an nbgrader course, through its Gradebook API."""

import shutil
from collections.abc import Sequence
from contextlib import chdir
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import parse_utc
from sqlalchemy.exc import SQLAlchemyError
from traitlets.config.loader import Config, PyFileConfigLoader

from autograder.errors import UserError
from autograder.export.comments import as_markdown
from autograder.export.formgrader import write_notebook
from autograder.export.graded import Graded, Outcome
from autograder.people import Person, match

_CONFIG, _TIMESTAMP = "nbgrader_config.py", "timestamp.txt"


def write_gradebook(graded: Sequence[Graded], folder: Path, name: str | None = None) -> Outcome:
    """Sets automatic scores and comments only. Manual ones, and extra credit, stay as they are."""
    with chdir(folder):  # nbgrader's settings hold paths relative to the course
        course = _course_directory(folder)
        try:
            with Gradebook(course.db_url, course.course_id or "default_course") as gradebook:
                return _Export(course, gradebook, graded[0], name).write(graded)
        except SQLAlchemyError as error:
            cause = str(error).partition("\n")[0]
            raise UserError(f"nbgrader's gradebook cannot be written: {cause}") from error


def _course_directory(folder: Path) -> Any:
    config = Config()
    try:
        if Path(_CONFIG).exists():
            config = PyFileConfigLoader(_CONFIG, path=str(Path.cwd())).load_config()
        course = CourseDirectory(config=config)
    except Exception as error:
        raise UserError(f"{folder / _CONFIG}: {type(error).__name__}: {error}") from error
    database = course.db_url.removeprefix("sqlite:///")
    if database != course.db_url and not Path(database).is_file():
        raise UserError(f"{folder} has no gradebook. Run `nbgrader generate_assignment` there.")
    return course


class _Export:
    def __init__(self, course: Any, gradebook: Any, sample: Graded, name: str | None) -> None:
        self.course, self.gradebook = course, gradebook
        tests = {f"{exercise}_test" for exercise in sample.exercises}
        fits = {
            notebook.assignment.name: notebook
            for assignment in gradebook.assignments
            for notebook in assignment.notebooks
            if tests <= {cell.name for cell in notebook.grade_cells}
        }
        self.name = name or (next(iter(fits)) if len(fits) == 1 else sample.assignment)
        if self.name not in fits:
            raise UserError(
                f"Give one of {', '.join(fits)} as --assignment."
                if fits
                else f"No assignment in this gradebook has the cells {', '.join(sorted(tests))}. "
                "Put the notebook from `autograder release` in source/ and run "
                "`nbgrader generate_assignment`."
            )
        self.notebook = fits[self.name].name
        self.outcome = Outcome(f"nbgrader's {self.name}")

    def write(self, graded: Sequence[Graded]) -> Outcome:
        known = [
            Person(
                s.id, ids={k: v for k, v in {"email": s.email, "sis": s.lms_user_id}.items() if v}
            )
            for s in self.gradebook.students
        ]
        claims: dict[str, list[Graded]] = {}
        for each, index in zip(graded, match(graded, known), strict=True):
            own = each.ids.get("roster") or each.ids.get("given") or each.student
            student = each.ids.get("nbgrader") or (own if index is None else known[index].student)
            claims.setdefault(student, []).append(each)
        enrolled = {person.student for person in known}
        for student, (each, *rivals) in claims.items():
            if rivals or Path(student).name != student or student == "..":
                for rival in (each, *rivals):
                    self.outcome.note("Left alone, because their nbgrader id is unclear", rival)
            elif self._write_student(student, each) and enrolled and student not in enrolled:
                self.outcome.note("Added to the gradebook", each)
        return self.outcome

    def _folder(self, step: str, student: str) -> Path:
        return Path(self.course.format_path(step, student, self.name))

    def _write_student(self, student: str, graded: Graded) -> bool:
        submitted = self._folder(self.course.submitted_directory, student)
        is_collected = "nbgrader" in graded.ids
        if is_collected and graded.problem and not graded.overridden and not submitted.is_dir():
            self.outcome.note("Handed in nothing", graded)
            return False
        try:
            stamp = _read_timestamp(submitted)
        except ValueError, OverflowError:
            self.outcome.note(f"Left alone, because their {_TIMESTAMP} is unreadable", graded)
            return False
        graded_at = graded.submitted_at if is_collected else None
        if stamp and graded_at and stamp.replace(tzinfo=UTC) > graded_at.astimezone(UTC):
            self.outcome.note("Left alone, because they have handed in again since", graded)
            return False
        if not self.outcome.accepts(graded, has_mark=False):
            return False
        self.gradebook.update_or_create_student(student)
        submission = self.gradebook.update_or_create_submission(self.name, student, timestamp=stamp)
        self._set_marks(next(n for n in submission.notebooks if n.name == self.notebook), graded)
        self.gradebook.db.commit()
        # Formgrader shows only students who have this folder, with the same timestamp.
        autograded = self._folder(self.course.autograded_directory, student)
        path = autograded / f"{self.notebook}.ipynb"
        if not path.exists() or _read_timestamp(autograded) != stamp:
            released = self._folder(self.course.release_directory, ".") / path.name
            write_notebook(path, released, submitted, list(graded.exercises))
        if stamp:
            shutil.copyfile(submitted / _TIMESTAMP, autograded / _TIMESTAMP)
        self.outcome.written += 1
        return True

    def _set_marks(self, notebook: Any, graded: Graded) -> None:
        grades = {grade.name: grade for grade in notebook.grades}
        comments = {comment.name: comment for comment in notebook.comments}
        notes = [graded.problem or "", *graded.notes]
        earned = 0.0
        for name, exercise in graded.exercises.items():
            grade = grades.pop(f"{name}_test")
            # nbgrader has no place for a total, so one set by hand is shared among the cells.
            part = graded if "" in graded.overridden else exercise
            grade.auto_score = part.score * grade.max_score / part.max_score
            grade.needs_manual_grade = False
            earned += grade.auto_score
            if grade.manual_score is not None:
                self.outcome.note("Kept a manual mark", graded, f"{name} {grade.manual_score:g}")
            if name in comments:
                comments[name].auto_comment = as_markdown([*notes, exercise.feedback])
                notes = []
        if "" in graded.overridden or graded.share_lost is not None:
            notebook.late_submission_penalty = round(earned * (graded.share_lost or 0), 6)
        if unmarked := [n for n, g in grades.items() if g.auto_score is None is g.manual_score]:
            self.outcome.note("Other cells are still to be marked", graded, ", ".join(unmarked))


def _read_timestamp(folder: Path) -> datetime | None:
    path = folder / _TIMESTAMP
    if path.is_symlink() or not path.is_file():
        return None
    stamp: datetime = parse_utc(path.read_text().strip())
    return stamp
