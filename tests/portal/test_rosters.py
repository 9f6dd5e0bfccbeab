import stat

import pytest

from autograder.errors import UserError
from autograder.portal import accounts
from autograder.portal.database import Database
from autograder.portal.enrolment import import_roster
from tests.portal.harness import RIGHT, read_links

ROSTER = "student,name,email\n0042,Zoë Okoye,zoe@example.edu\nbli,Bo Li,bo@example.edu\n"
SAVED_AGAIN = {
    "excel utf-8": ROSTER.replace("\n", "\r\n").encode("utf-8-sig"),
    "excel in europe": ROSTER.replace(",", ";").encode("cp1252"),
    "excel unicode text": ROSTER.replace(",", "\t").encode("utf-16"),
    "zeros dropped": ROSTER.replace("0042", "42").encode(),
    "retyped": (
        "Class list\n\nEmail, Name, Student\nbo@example.edu, Bo Li, BLI \n,,\n"
        "zoe@example.edu, Zoë Okoye, 0042\n"
    ).encode(),
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n"
        '"Okoye, Zoë",1042,0042,zokoye,A\n"Li, Bo",1043,0043,bli,A\n'
        '"Student, Test",1999,,843b2ebf97d6dff55e1ba2ce8c7910f987d72b05,A\n'
    ).encode(),
    "moodle": (
        "First name,Last name,Email address\nZoë,Okoye,zoe@example.edu\nBo,Li,bo@example.edu\n"
    ).encode(),
}


@pytest.fixture
def db(tmp_path):
    return Database(tmp_path / "portal")


@pytest.fixture
def enrol(db, tmp_path):
    def run(roster, out="links.csv"):
        (tmp_path / "roster.csv").write_bytes(
            roster.encode() if isinstance(roster, str) else roster
        )
        import_roster(db, tmp_path / "roster.csv", tmp_path / out)
        return {student: row["token"] for student, row in read_links(tmp_path / out).items()}

    return run


@pytest.mark.parametrize("saved", SAVED_AGAIN)
def test_the_same_class_saved_another_way_keeps_its_links(db, enrol, saved):
    assert enrol(ROSTER) == enrol(SAVED_AGAIN[saved])
    assert [each.name for each in accounts.students(db)] == ["Zoë Okoye", "Bo Li"]


def test_a_corrected_name_and_a_new_student_leave_the_others_alone(db, enrol, tmp_path):
    first = enrol(ROSTER)
    second = enrol("student,name\nbli,Bo Lee\ncy,Cy\n", "week-2.csv")
    assert second == {"bli": first["bli"], "cy": second["cy"]}
    assert accounts.by_token(db, first["bli"]).name == "Bo Lee"
    assert accounts.by_token(db, first["0042"]).student == "0042"
    assert stat.S_IMODE((tmp_path / "week-2.csv").stat().st_mode) == 0o600


def test_links_still_work_when_their_file_is_gone(db, enrol, tmp_path):
    first = enrol(ROSTER)
    (tmp_path / "links.csv").unlink()
    second = enrol(ROSTER)
    assert accounts.by_token(db, first["bli"]).id == accounts.by_token(db, second["bli"]).id


def test_a_namesake_does_not_inherit_an_account(db, enrol):
    first = enrol(ROSTER)
    second = enrol("student,name,email\nbli2,Bo Li,bo.li@example.edu\n")
    assert accounts.by_token(db, second["bli2"]).id != accounts.by_token(db, first["bli"]).id


def test_a_bad_roster_or_a_wrong_out_changes_nothing(db, enrol, tmp_path):
    with pytest.raises(UserError, match="also on line 2"):
        enrol(ROSTER + "0042,Somebody Else,\n")
    with pytest.raises(UserError, match="Give another --out"):
        enrol(ROSTER, out="roster.csv")
    assert (tmp_path / "roster.csv").read_text() == ROSTER
    assert accounts.students(db) == []


def test_a_name_is_no_formula(enrol, tmp_path):
    enrol("student,name\nada,=1+1\n")
    assert read_links(tmp_path / "links.csv")["ada"]["name"] == "'=1+1"


def test_importing_again_while_serving_keeps_the_work(server, ada, autograder, tmp_path):
    receipt, roster, out = ada.submit(RIGHT), tmp_path / "roster.csv", tmp_path / "links.csv"
    roster.write_text(f"student,name,email\n{ada.login},Ada Okoye,\nnewcomer,New Comer,\n")
    done = autograder("roster", "import", roster, "--out", out, cwd=server.course)
    assert "1 new, 1 already enrolled" in done.stdout
    assert read_links(out)[ada.login]["link"] == ada.link
    assert ada.result(receipt)["score"] == 10
