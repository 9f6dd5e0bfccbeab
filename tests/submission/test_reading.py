import gzip
import io
import json
import os
import stat
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.submission import limits
from autograder.submission.discovery import find_hand_ins
from autograder.submission.reading import read_hand_in, read_upload

FUNCTIONS = ["f", "g"]
F = "def f(x):\n    # José’s answer\n    return x + 1\n"
G = "def g(x):\n    return x * 2\n"
OTHER_F = "def f(x):\n    return x - 1\n"
STUB = 'def f(x):\n    """Add one."""\n    raise NotImplementedError\n\n\ndef g(x):\n    pass\n'
CHECK = "import hw\n\ndef main():\n    return hw.f(1)\n\ndef show():\n    print(1)\n"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": OTHER_F}, *code]})


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, mode="w:gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content.encode())
            archive.addfile(info, io.BytesIO(content.encode()))
    return buffer.getvalue()


def upload(name, data):
    return read_upload("ada", name, data.encode() if isinstance(data, str) else data, FUNCTIONS)


def texts(submission):
    assert submission.problem is None
    return [source.text for source in submission.sources]


@pytest.fixture(params=["folder", "zip", "tar"])
def read(request, tmp_path):
    """The same files give the same result, however they are packed."""

    def read(files):
        if request.param != "folder":
            pack = zipped if request.param == "zip" else tarred
            return upload(f"ada.{request.param}", pack(files))
        for name, content in files.items():
            (tmp_path / "ada" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "ada" / name).write_text(content)
        return read_hand_in(find_hand_ins(tmp_path, "hw")[0], FUNCTIONS)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    assert texts(upload("hw.py", F.replace("\n", line_end).encode(encoding))) == [F]
    assert texts(upload("hw.ipynb", notebook(F.replace("\n", line_end)).encode(encoding))) == [F]


@pytest.mark.parametrize(
    "name", ["HW.PY", "hw.py.txt", "hw.ipynb.json", "hw", "hw.py (1)", "h.zip"]
)
@pytest.mark.parametrize(
    "content", [F, notebook(F), zipped({"a.py": F}), gzip.compress(F.encode())]
)
def test_content_decides_not_the_name(name, content):
    assert texts(upload(name, content)) == [F]


def test_cells_are_named_by_their_place_in_the_notebook():
    sources = upload("C:\\Users\\ada\\hw.ipynb", notebook(F, G)).sources
    assert [source.name for source in sources] == ["hw.ipynb, cell 2", "hw.ipynb, cell 3"]


@pytest.mark.parametrize(
    "beside",
    [
        {".ipynb_checkpoints/hw-checkpoint.ipynb": notebook(OTHER_F)},
        {"__MACOSX/._hw.ipynb": "\0\5", ".DS_Store": "\0", "hw.py~": OTHER_F},
        {"hw.py": STUB, "check.py": CHECK, "hw.html": f"<html>{OTHER_F}"},
        {"hw.py": F.replace("José’s", "my") + "\n\n!pip install x\n" + G},
        {"old/hw.py": OTHER_F, "hw_backup.ipynb": notebook(OTHER_F)},
        {"venv/lib/other.py": OTHER_F, "notes.txt": OTHER_F},
    ],
)
def test_the_filled_in_notebook_is_found(read, beside):
    assert texts(read({"hw.ipynb": notebook(STUB, F, G), **beside})) == [STUB, F, G]


def test_a_filled_in_script_beats_the_untouched_notebook(read):
    assert texts(read({"hw.ipynb": notebook(STUB), "hw.py": F, "check.py": CHECK})) == [F]


def test_a_syntax_error_is_still_an_attempt(read):
    assert texts(read({"a.py": STUB, "b.py": "def f(x)\n    return (\n"}))[0].endswith("(\n")


def test_misspelt_answers_are_preferred_to_the_handout(read):
    misspelt = F.replace("def f", "def ff")
    assert texts(read({"hw.py": STUB, "check.py": CHECK, "mine.py": misspelt})) == [misspelt]


def test_two_different_answers_are_ambiguous(read):
    problem = read({"one.py": F + G, "two.ipynb": notebook(OTHER_F)}).problem
    assert "ambiguous" in problem and "one.py" in problem and "two.ipynb" in problem


def test_helpers_are_named_as_python_would_import_them(read):
    files = {"w/hw.py": F, "w/utils.py": "A", "w/pkg/__init__.py": "B", "w/pkg/m.py": "C"}
    helpers = read({**files, "z/utils.py": "D", "z/random.py": "E"}).helpers
    assert [helpers[name].text for name in ("utils", "pkg", "pkg.m")] == ["A", "B", "C"]
    assert "random" not in helpers


def test_a_wrapper_wins_over_the_module_that_it_imports(read):
    wrapper = "import core\n\ndef f(x):\n    return core.f(x)\n"
    submission = read({"core.py": F, "main.py": wrapper})
    assert texts(submission) == [wrapper] and submission.helpers["core"].text == F


def test_answers_may_be_spread_over_scripts(read):
    submission = read({"ex 1.py": F, "ex 2.py": G})
    assert texts(submission) == [F, "from g_answer import g\n"]
    assert submission.helpers["g_answer"].text == G


def test_one_answer_file_may_import_another(read):
    submission = read({"a.py": F, "b.py": "from a import f\n" + G})
    assert submission.helpers["a"].text == F


def test_a_later_notebooks_stubs_do_not_hide_an_earlier_ones_answers(read):
    submission = read({"1.ipynb": notebook(STUB, F), "2.ipynb": notebook(STUB, G)})
    namespace = {}
    for text in texts(submission):
        if text.startswith("from "):
            _, module, _, name = text.split()
            exec(submission.helpers[module].text, inner := {})
            namespace[name] = inner[name]
        else:
            exec(text, namespace)
    assert (namespace["f"](5), namespace["g"](5)) == (6, 10)


def test_a_damaged_notebook_is_not_passed_over_for_the_stub(read):
    assert "damaged" in read({"hw.py": STUB, "hw.ipynb": notebook(F)[:-9]}).problem


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("hw.pdf", b"%PDF-1.7", "No Python code was found in hw.pdf"),
        ("hw.py", b"%PDF-1.7", "a PDF"),
        ("hw.py", b"{\\rtf1 def f", "rich text"),
        ("hw.ipynb", b"<!DOCTYPE html>", "a web page"),
        ("hw.py", b"\x7fELF\0\0\1", "not a text file"),
        ("hw.ipynb", b'{"cells": 3}', "not a notebook"),
        ("hw.ipynb", b'{"cells": ' + b"[" * 100_000, "damaged"),
        ("hw.zip", zipped({"a.py": F})[:-30], "damaged"),
        ("hw.ipynb", b'{"cells": [' + b"[]," * 2_000_000, "2,000,000 items"),
        ("hw.zip", zipped({f"{n}.py": "#" * 2 * limits.MB for n in range(6)}), "10 MB in all"),
        ("hw.zip", zipped({}), "empty"),
        ("hw.zip", zipped({"a.py": F}, zipfile.ZIP_BZIP2), "unusual method"),
        ("hw.zip", zipped({"a/" * 40 + "a.py": F}), "limit is 30"),
        ("hw.py", b"#" * (limits.CODE_BYTES + 1), "limit is 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_problem_names_its_cause(name, data, cause):
    assert cause in upload(name, data).problem


def test_archives_nest_up_to_the_limit():
    data = zipped({"a.py": F})
    for _ in range(limits.ARCHIVE_DEPTH - 1):
        data = zipped({"a.zip": data})
    assert texts(upload("a.zip", data)) == [F]
    assert "nested too deeply" in upload("a.zip", zipped({"a.zip": data})).problem


def test_what_expands_past_a_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MB)
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", limits.MB)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 3 * limits.MB)
    monkeypatch.setattr(limits, "FILES", 10)
    big = "#" * (limits.MB + 1)
    assert "limit is 1 MB" in upload("a.zip", zipped({"a.py": big})).problem
    assert "limit is 1 MB" in upload("a.tgz", tarred({"a.py": big})).problem
    assert "3 MB in all" in upload("a.zip", zipped({f"{n}.py": big[9:] for n in range(4)})).problem
    assert "too many files" in upload("a.zip", zipped({f"{n}": "" for n in range(11)})).problem
    assert texts(upload("a.zip", zipped({"a.py": F, "data.csv": big, "data.txt": big}))) == [F]


def test_paths_in_an_archive_stay_inside_it():
    assert upload("a.zip", zipped({"../../hw.py": F})).sources[0].name == "a.zip/hw.py"


def test_links_and_pipes_are_never_followed(tmp_path):
    secret = tmp_path / "solutions"
    secret.mkdir()
    (secret / "f.py").write_text(F)
    folder = tmp_path / "class"
    for student in ("bob", "cy", "di"):
        (folder / student).mkdir(parents=True)
    (folder / "ada.py").symlink_to(secret / "f.py")
    (folder / "bob" / "hw.py").symlink_to(secret / "f.py")
    (folder / "cy" / "src").symlink_to(secret)
    os.mkfifo(folder / "di" / "hw.py")
    (folder / "ed").symlink_to(secret)
    (folder / "flo.py").symlink_to("nowhere")
    link = zipfile.ZipInfo("hw.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    (folder / "gus.zip").write_bytes(zipped({link: str(secret / "f.py")}))
    submissions = [read_hand_in(h, FUNCTIONS) for h in find_hand_ins(folder, "hw")]
    assert len(submissions) == 7
    assert all("link" in s.problem and not s.sources and not s.helpers for s in submissions)


@given(st.sampled_from([zipped({"a.py": F, "b.py": G}), tarred({"a.py": F}, "w")]), st.data())
def test_damage_anywhere_gives_code_or_a_problem(archive, data):
    damaged = bytearray(archive)
    for _ in range(3):
        damaged[data.draw(st.integers(0, min(len(archive), 600) - 1))] = data.draw(
            st.integers(0, 255)
        )
    submission = upload("a.zip", bytes(damaged))
    assert bool(submission.sources) != bool(submission.problem)
