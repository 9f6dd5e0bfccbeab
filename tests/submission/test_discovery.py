import pickle
import shutil
from datetime import UTC, datetime

import pytest

from autograder.errors import UserError
from autograder.submission.discovery import find_hand_ins
from autograder.submission.reading import read_hand_in


def answer(value):
    return f"def f():\n    return {value}\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


def read_all(path, **options):
    hand_ins = pickle.loads(pickle.dumps(find_hand_ins(path, "hw", **options)))
    return {hand_in.student: read_hand_in(hand_in, ["f"]) for hand_in in hand_ins}


def code(submissions):
    return {id: s.sources[0].text if s.sources else None for id, s in submissions.items()}


@pytest.fixture(params=["unpacked", "zipped", "wrapped", "zip in a folder"])
def download(request, tmp_path):
    def download(files):
        folder = write(tmp_path / "outer" / "export", files)
        if request.param in ("unpacked", "wrapped"):
            return read_all(folder if request.param == "unpacked" else folder.parent)
        shutil.make_archive(tmp_path / "downloads" / "all", "zip", folder)
        return read_all(tmp_path / "downloads" / ("all.zip" if request.param == "zipped" else ""))

    return download


def test_in_a_plain_folder_each_entry_is_a_student(tmp_path):
    names = ["ada.okoye.PY", "bob.py.txt", "cy.v2/src/a.py", "di.pdf", ".DS_Store", "._bob.py"]
    write(tmp_path, dict.fromkeys([*names, "graded/week1/index.html"], answer(1)))
    submissions = read_all(tmp_path, ignore=[tmp_path / "graded" / "week1"])
    assert code(submissions) == {
        **dict.fromkeys(["ada.okoye", "bob", "cy.v2"], answer(1)),
        "di": None,
    }
    assert list(read_all(tmp_path / "bob.py.txt")) == ["bob"]


def test_namesakes_are_kept_apart_under_safe_ids(tmp_path):
    names = ["ada.py", "ada.ipynb", "Ada.py", "ada/a.py", "a:b.py", "a_b.py", "con.py", "\udcff.py"]
    submissions = read_all(write(tmp_path, {name: answer(n) for n, name in enumerate(names)}))
    assert sorted(code(submissions).values()) == [answer(n) for n in range(len(names))]
    assert list(submissions) == [
        "_",
        "_con",
        "a_b.py",
        "a_b.py-2",
        "ada",
        "ada.ipynb",
        "Ada.py",
        "ada.py-2",
    ]
    assert "4 hand-ins have the id ada" in submissions["ada.ipynb"].remarks[0]


@pytest.mark.parametrize(
    "ids",
    [
        ["hw_1_2_ada", "hw_1_2_bob"],
        ["hw_1_41_ada", "hw_1_42_bob"],
        ["ada_2026_1_hw", "bob_2026_2_hw"],
        ["a_1_2_c", "b", "c"],
    ],
)
def test_plain_names_with_numbers_are_not_taken_for_canvas(tmp_path, ids):
    assert list(read_all(write(tmp_path, {f"{id}.py": answer(1) for id in ids}))) == ids


def test_canvas(download):
    found = download(
        {
            "okoyeada_LATE_1042_99871_hw1-2.py": answer(2),
            "okoyeada_LATE_1042_9987_hw1.py": answer(1),
            "okoyeada_LATE_1042_99872_utils-1.py": "A = 1",
            "okoyeada_1043_500_2026_01_hw.py": answer(3),
            "núñezjosé_7_text.html": "<p>sorry</p>",
            "LATE_anon_a8Kq2_77_hw.py": answer(4),
            "emailed.py": answer(5),
        }
    )
    assert code(found) == {
        "anon_a8Kq2": answer(4),
        "emailed": answer(5),
        "núñezjosé_7": None,
        "okoyeada_1042": answer(2),
        "okoyeada_1043": answer(3),
    }
    ada = found["okoyeada_1042"]
    assert (ada.ids, ada.marked_late, "utils" in ada.helpers) == ({"canvas": "1042"}, True, True)
    assert not found["okoyeada_1043"].marked_late


def test_moodle(download):
    found = download(
        {
            "Ada Okoye_5176_assignsubmission_file/src/hw.py": answer(1),
            "Ada Okoye_5176_assignsubmission_onlinetext/onlinetext.html": "hello",
            "Ada Okoye_5177_assignsubmission_file_/hw.py": answer(2),
            "Bo Li_12_assignsubmission_file_my_hw.py": answer(3),
        }
    )
    assert code(found) == {
        "Ada Okoye_5176": answer(1),
        "Ada Okoye_5177": answer(2),
        "Bo Li_12": answer(3),
    }
    bo = found["Bo Li_12"]
    assert (bo.name, bo.ids["moodle"], bo.sources[0].name) == ("Bo Li", "12", "my_hw.py")


def test_blackboard(download):
    first, last = (f"HW_1_a_okoye_attempt_2026-02-0{day}-13-05-00" for day in (1, 2))
    found = download(
        {
            f"{first}.txt": "Name: Ada Okoye (a_okoye)\n",
            f"{first}_hw.py": answer(1),
            f"{last}.txt": "Name: Ada Okoye (a_okoye)\r\nFiles:\r\n"
            f"\tOriginal filename: my hw.py\r\n\tFilename: {last}_my20hw.py\r\n",
            f"{last}_my20hw.py": answer(2),
            "HW_1_bo_attempt_2026-02-01-09-00-00_hw.py": answer(3),
            "HW_1_cy_attempt_2026-02-01-09-00-00.txt": "Name: Cy (cy)\n",
        }
    )
    assert code(found) == {"a_okoye": answer(2), "bo": answer(3), "cy": None}
    ada = found["a_okoye"]
    assert (ada.name, ada.submitted_at) == ("Ada Okoye", datetime(2026, 2, 2, 13, 5))
    assert ada.sources[0].name == "my hw.py"


GRADESCOPE = """
submission_501:
  :submitters:
  - {":name": Ada Okoye, ":sid": 0042, ":email": ada@example.edu}
  - :name: Bo Li
    :sid:
    :email: bo@example.edu
  :created_at: 2026-02-01 12:00:00.000000000 Z
submission_400:
  :submitters:
  - {":name": Ada Okoye, ":sid": '0042', ":email": ada@example.edu}
  :created_at: 2026-02-01 13:00:00.000000000 +02:00
"""


def test_gradescope(download):
    files = {f"submission_{n}/hw.py": answer(n) for n in (400, 501, 502)}
    files["submission_metadata.yml"] = GRADESCOPE
    found = download({f"assignment_9_export/{name}": text for name, text in files.items()})
    assert code(found) == {
        "0042": answer(501),
        "bo@example.edu": answer(501),
        "submission_502": answer(502),
    }
    assert found["0042"].submitted_at == datetime(2026, 2, 1, 12, tzinfo=UTC)
    assert found["0042"].ids["email"] == "ada@example.edu"


@pytest.mark.parametrize("text", ["a: [", "- a", "a: b"])
def test_a_damaged_gradescope_list_is_an_error(tmp_path, text):
    with pytest.raises(UserError, match=r"submission_metadata\.yml"):
        read_all(write(tmp_path, {"submission_metadata.yml": text}))


def test_nbgrader(download):
    found = download(
        {
            "nbgrader_config.py": "",
            "submitted/ada/hw/p.py": answer(1),
            "submitted/ada/hw/timestamp.txt": "2026-02-01 12:00:00.000000 UTC",
            "submitted/ada/earlier/p.py": answer(2),
            "submitted/bo/hw/p.py": answer(3),
            "submitted/bo/hw/timestamp.txt": "2026-02-01 07:00:00 America/New_York",
            "submitted/cy/earlier/p.py": answer(4),
        }
    )
    assert code(found) == {"ada": answer(1), "bo": answer(3), "cy": None}
    noon = datetime(2026, 2, 1, 12, tzinfo=UTC)
    assert found["ada"].submitted_at == found["bo"].submitted_at == noon


def test_nbgrader_assignments_under_other_names(tmp_path):
    write(tmp_path, {"ada/ps1/p.py": answer(1), "ada/ps1/timestamp.txt": ""})
    assert code(read_all(tmp_path)) == {"ada": answer(1)}
    write(tmp_path, {"ada/ps2/p.py": answer(2)})
    with pytest.raises(UserError, match="ps1, ps2"):
        read_all(tmp_path)
