from datetime import datetime

import pytest

from autograder.errors import UserError
from autograder.people import Person, match
from autograder.roster import read_roster, take_attendance
from autograder.submission.model import Entry, HandIn

PLAIN = 'student,name,email\nada,"Okoye, Ada",ada@x.edu\n007,José Núñez,jn@x.edu\n'
WORKSHEET = (
    'Identifier,"Full name","Email address","Last modified (submission)"\n'
    'Participant 5176,"Ada Okoye",ada@x.edu,"Sunday, 1 February 2026, 1:05 PM"\n'
    'Participant 5177,"Bo Li",bo@x.edu,-\n'
)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "roster.csv")

    return read


def hand_in(student, **details):
    return HandIn(student, (Entry("a.py", "file", None),), **details)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN, "utf-8-sig"),
        (PLAIN.replace("\n", "\r\n"), "cp1252"),
        (PLAIN.replace(",", "\t").replace("\t ", ", "), "utf-16"),
        ("sep=;\n" + PLAIN.replace(",", ";").replace("; ", ", "), "utf-8"),
        ("Student\nSpring term,,\n\n" + PLAIN.replace("\n", ",,\n") + ",,,\n", "utf-8"),
        (PLAIN.replace("student,name,email", " Student ,NAME,E-mail"), "utf-8"),
        (PLAIN.replace("007", '="007"') + PLAIN, "utf-8"),
        (PLAIN.replace(',"', ', "'), "utf-8"),
    ],
)
def test_a_roster_reads_alike_however_it_was_saved(read, text, encoding):
    assert [(p.student, p.name, p.email) for p in read(text, encoding)] == [
        ("ada", "Okoye, Ada", "ada@x.edu"),
        ("007", "José Núñez", "jn@x.edu"),
    ]


@pytest.mark.parametrize(
    ("text", "student"),
    [
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,HW (1)\n,,,,,Manual Posting\n"
            '    Points Possible,,,,,10\n"Okoye, Ada",1042,0042,aokoye,A,\n'
            '"Student, Test",1999,,843b2e,A,\n',
            "aokoye",
        ),
        ("Last Name,First Name,Username,Student ID\nOkoye,Ada,aokoye,42\n", "aokoye"),
        ("First name,Surname,ID number,Email address\nAda,Okoye,,a@x.edu\n", "a@x.edu"),
        ("Full Name,SID,Email,Role\nAda Okoye,42,a@x.edu,Student\nT,,t@x.edu,TA\n", "42"),
        ("id,first_name,last_name\nada,Ada,Okoye\n", "ada"),
    ],
)
def test_lms_rosters(read, text, student):
    assert [(p.student, p.name) for p in read(text)] == [(student, "Ada Okoye")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ada,Ada\n", "no header row"),
        ("student,name\n", "no students"),
        (PLAIN + "ADA,Another,\n", "line 4.*also on line 2"),
        (PLAIN + "bo,Li, Bo,bo@x.edu\n", "line 4.*more values"),
        (PLAIN + 'bo,"Li\ncy,Cy,\n', "line 4.*quotation"),
        (PLAIN + ",Bo,\n", "line 4.*no student id"),
        (PLAIN + "2.02601E+11,Bo,\n", "rounded"),
        ("PK\x03\x04", "Save the sheet as CSV"),
    ],
)
def test_a_bad_roster_names_the_cause(read, text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


def test_attendance(read):
    roster = read(PLAIN + "bo,Bo Li,\ncy,Wei Li,\ndi,Wei Li,\n")
    hand_ins = [hand_in(s) for s in ("okoyeada_1042", "7", "liwei_5", "zed")]
    attendance = take_attendance(hand_ins, roster)
    assert [h.ids.get("roster") for h in attendance.hand_ins] == ["ada", "007", None, None]
    assert [person.student for person in attendance.absent] == ["bo", "cy", "di"]
    assert attendance.strangers == ["liwei_5", "zed"]


def test_moodles_worksheet_gives_times_for_its_own_assignment_only(read):
    this, other = (
        take_attendance([hand_in("x", name="Ada Okoye", ids={"moodle": n})], read(WORKSHEET))
        for n in ("5176", "9000")
    )
    assert this.hand_ins[0].submitted_at == datetime(2026, 2, 1, 13, 5)
    assert (other.hand_ins[0].submitted_at, other.strangers) == (None, [])


def test_a_guess_never_takes_someone_else():
    ada = Person("ada", "Ada Okoye", {"canvas": "1", "email": "ao@x.edu"})
    assert match([Person("ada"), Person("ao")], [ada]) == [0, None]
    assert match([Person("okoyeada_2", ids={"canvas": "2"})], [ada], by_name=True) == [None]
    assert match([Person("Ada Okoye")], [ada]) == [None]
    assert match([Person("x", ids={"email": "ao@other.edu"})], [ada]) == [None]
