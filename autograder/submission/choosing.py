"""Which of a hand-in's files hold the answers, and which are modules that those import."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.submission import survey
from autograder.submission.codefile import CodeFile
from autograder.submission.model import Source, Unreadable
from autograder.submission.names import without_copy_number

_SET_ASIDE = re.compile(r"(?<![a-z])(old|backups?|bak|drafts?|checkpoints?)(?![a-z])")
_SELF_CHECK = re.compile(r"_*(self_?)?check(_\w+)?|conftest|test_\w+")


@dataclass(frozen=True)
class Choice:
    sources: tuple[Source, ...]
    helpers: dict[str, Source]
    remarks: tuple[str, ...] = ()
    answered: bool = True


def choose(files: list[CodeFile], functions: Sequence[str], in_upload_order: bool) -> Choice:
    """Raises Unreadable where files disagree and nothing tells which the student meant."""
    answers = {file: survey.answers(file, frozenset(functions)) for file in files}
    answering = [file for file in files if answers[file]]
    if not answering:
        main = max(files, key=_likelihood)
        return Choice(main.sources, _helpers(files, main), answered=False)

    imports = {file: survey.imported_words(file) for file in answering}
    rivals = {name: [file for file in answering if name in answers[file]] for name in functions}
    for name, group in rivals.items():
        if len({answers[file][name] for file in group}) > 1:
            rivals[name] = group = _current(group, imports, in_upload_order)
        if len({answers[file][name] for file in group}) > 1:
            paths = ", ".join(file.path for file in group[:5])
            raise Unreadable(
                f"It is ambiguous which file to grade: {paths} define {name} in different ways. "
                "Hand in only one of them."
            )

    def merit(file: CodeFile) -> tuple[int, bool, bool]:
        wins = sum(file in group for group in rivals.values())
        return wins, not _SET_ASIDE.search(file.path.lower()), file.is_notebook

    main = max(reversed(answering) if in_upload_order else answering, key=merit)
    elsewhere = {
        name: max(group, key=merit) for name, group in rivals.items() if group and main not in group
    }
    helpers = _helpers(files, main)
    sources = list(main.sources)
    for name, file in elsewhere.items():
        # Imported, so that each file keeps its own private names and its own stubs.
        script = _as_script(file)
        module = next((m for m, s in helpers.items() if s == script), f"{name}_answer")
        helpers[module] = script
        sources.append(Source(file.path, f"from {module} import {name}\n"))
    remarks = [f"{name} is taken from {file.path}." for name, file in elsewhere.items()]
    if passed_over := [f.path for f in answering if f is not main and f not in elsewhere.values()]:
        remarks.insert(0, f"{main.path} is graded, not {', '.join(passed_over[:5])}.")
    return Choice(tuple(sources), helpers, tuple(remarks))


def is_self_check(file: CodeFile) -> bool:
    return not file.is_notebook and bool(_SELF_CHECK.fullmatch(without_copy_number(file.stem)))


def _as_script(file: CodeFile) -> Source:
    if not file.is_notebook:
        return file.sources[0]
    return Source(f"{file.path}, code cells", "\n".join(cell.text for cell in file.sources))


def _likelihood(file: CodeFile) -> tuple[bool, int, bool]:
    """With no graded name filled in anywhere, the file most worth giving feedback on."""
    return not is_self_check(file), len(survey.answers(file, None)), file.is_notebook


def _current(
    files: list[CodeFile], imports: dict[CodeFile, set[str]], in_upload_order: bool
) -> list[CodeFile]:
    """Those that are not an earlier upload, a module of another, notes, or named as an old copy."""
    if in_upload_order:
        uploads = {_upload_name(file): file for file in files}
        files = list(uploads.values())
    files = [f for f in files if f.is_named_as_code] or files
    files = [f for f in files if not _SET_ASIDE.search(f.path.lower())] or files
    return [
        file
        for file in files
        if file.is_notebook or not any(file.stem in imports[f] for f in files if f is not file)
    ] or files


def _upload_name(file: CodeFile) -> str:
    upload, _, inside = file.path.partition("/")
    stem, _, suffix = upload.rpartition(".")
    return f"{without_copy_number(stem)}.{suffix}/{inside}"


def _helpers(files: list[CodeFile], main: CodeFile) -> dict[str, Source]:
    """Scripts by the names that reach them: from beside `main` first, then from any folder.

    The second kind serves students who extend `sys.path`, or whose LMS renamed a file.
    """
    home = main.path.split("/")[:-1]
    beside: dict[str, Source] = {}
    further: dict[str, Source] = {}
    others = [file for file in files if file is not main]
    imported = any(main.stem in survey.imported_words(file) for file in others)
    for file in sorted(files if imported else others, key=lambda file: file.is_named_as_code):
        if file.is_notebook:
            continue
        steps = [*file.path.split("/")[:-1], without_copy_number(file.stem)]
        if steps[-1] == "__init__":
            steps.pop()
        for start in reversed(range(len(steps))):
            if not steps[start].isidentifier():
                break
            name = ".".join(steps[start:])
            if steps[:start] == home:
                beside[name] = file.sources[0]
            elif steps[start] not in sys.stdlib_module_names:
                further[name] = file.sources[0]
    return further | beside
