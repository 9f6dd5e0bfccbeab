import csv
import io
import zipfile

import pytest

from autograder.errors import UserError
from autograder.export.canvas import fill_gradebook
from autograder.export.graded import ExerciseMark, Graded
from autograder.export.moodle import fill_worksheet

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),HW 1: Regression (3301),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Núñez, José",1042,0042,jn,Lab A,4.00,,80.00
"Núñez, José",1043,0043,jn2,Lab A,,2.50,
"Li, Bo",7,0007,bli,Lab A,,EX,
=1+1,8,0008,cy,Lab A,,3.00,
"Student, Test",1999,,843b2e,Lab A,,,
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 5176","José Núñez",jn@x.edu,Submitted,,100.00,Yes,"Sunday, 1 February 2026",-,Hi.
"Participant 5177","Bo Li",bli@x.edu,Submitted,50.00,100.00,No,-,-,
"Participant 5178","Cy_Z",cy@x.edu,Submitted,,100.00,Yes,-,-,
"""


def graded(student, score, **details):
    return Graded(student, "regression", score, 60, {"f": ExerciseMark(score, 60, "")}, **details)


def rows(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.fixture(params=["as downloaded", "European Excel", "Unicode text"])
def save(request, tmp_path):
    def save(text):
        encoding = "utf-8-sig"
        if request.param != "as downloaded":
            european = request.param == "European Excel"
            out = io.StringIO()
            csv.writer(out, delimiter=";" if european else "\t").writerows(rows(text))
            text = out.getvalue().replace(".00", ",00" if european else "").replace("0042", "42")
            encoding = "cp1252" if european else "utf-16"
        (tmp_path / "in.csv").write_bytes(text.encode(encoding))
        return tmp_path / "in.csv"

    return save


def marks(text, column=-1):
    return [row[column].replace(",", ".").removesuffix(".00") for row in rows(text)]


def test_canvas(save):
    results = [
        graded("núñezjosé_1043", 45, ids={"canvas": "1043"}),
        graded("0042", 20),
        graded("bli", 60),
        graded("José Núñez", 60),
    ]
    text, outcome = fill_gradebook(results, save(CANVAS))
    assert rows(text)[0] == [*rows(CANVAS)[0][:5], "HW 1: Regression (3301)"]
    assert marks(text)[1:] == ["Manual Posting", "10", "3.33", "7.50", "EX", "3", ""]
    assert marks(text, 0)[2:] == [name.replace("=", "'=") for name in marks(CANVAS, 0)[2:]]
    assert (outcome.written, outcome.scaled) == (2, "from 60 to 10 points")
    assert outcome.lists["Graded, but not found in the gradebook"] == ["José Núñez"]
    assert outcome.lists["In the gradebook with no result, so left alone"] == ["cy (=1+1)"]
    assert outcome.lists["Replaced an earlier mark"] == ["núñezjosé_1043: 2.50 -> 7.50"]


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ([graded(s, 0, problem="Empty.") for s in ("jn", "jn2")], ["0", "2.50"]),
        ([graded(s, 0, grader_failed=True) for s in ("jn", "jn2")], ["", "2.50"]),
        ([graded("jn2", 6, problem="A PDF.", overridden=("",))], ["", "1"]),
        ([graded(f"jn.{end}", 6, ids={"given": "jn"}) for end in ("py", "zip")], ["", "2.50"]),
    ],
)
def test_doubtful_marks_are_held_back_and_listed(save, results, expected):
    text, outcome = fill_gradebook(results, save(CANVAS))
    assert marks(text)[3:5] == expected
    assert len(outcome.lists) > 1


def test_the_canvas_column_is_never_guessed(save):
    gradebook = save(CANVAS.replace("Quiz", "Regression quiz"))
    with pytest.raises(UserError, match=r"(?s)--column.*quiz \(1\).*3301"):
        fill_gradebook([graded("jn", 6)], gradebook)
    for column in ("3301", "hw 1", "HW 1: Regression (3301)"):
        assert marks(fill_gradebook([graded("jn", 6)], gradebook, column)[0])[3] == "1"


def test_the_wrong_file_is_an_error(save):
    with pytest.raises(UserError, match="None of the graded students"):
        fill_gradebook([graded("zed", 6)], save(CANVAS))
    with pytest.raises(UserError, match="as Canvas exports"):
        fill_gradebook([graded("jn", 6)], save(MOODLE))
    with pytest.raises(UserError, match="grading worksheet"):
        fill_worksheet([graded("jn", 6)], save(CANVAS))


def test_moodle(save):
    def report():
        return "<p>Well done"

    prefix = "José Núñez_5176_assignsubmission_file/"
    results = [
        graded("j", 45, ids={"moodle": "5176", "moodle_prefix": prefix}, report=report),
        graded("b", 60, ids={"moodle": "5177"}, report=report),
        graded("cy", 0, problem="<b>.pdf is a PDF.", report=report),
    ]
    text, feedback, outcome = fill_worksheet(results, save(MOODLE))
    assert marks(text, 4) == ["Grade", "75", "50", "0"]
    for column in (0, 1, 2, 3, 5, 6, 7, 8):
        assert marks(text, column) == marks(MOODLE, column)
    assert rows(text)[1][9] == "Hi. Marks for regression: f 45/60. (Graded automatically.)"
    assert "&lt;b&gt;.pdf" in rows(text)[3][9]
    archive = zipfile.ZipFile(io.BytesIO(feedback))
    assert {name: archive.read(name) for name in archive.namelist()} == {
        f"{prefix}regression-feedback.html": b"<p>Well done",
        "Cy Z_5178_assignsubmission_file_/regression-feedback.html": b"<p>Well done",
    }
    assert outcome.lists["Left alone, because Moodle has locked their grade"] == ["b"]

    again = fill_worksheet([graded("jn", 60)], save(text.replace("ally.)", "ally.) Bye.")[1:]))[0]
    assert rows(again)[1][9] == "Hi. Marks for regression: f 60/60. (Graded automatically.) Bye."


def test_moodle_in_another_language(save):
    german = "ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in5176,Jo,Abgegeben,,10.00\n"
    text = fill_worksheet([graded("j", 30, ids={"moodle": "5176"})], save(german), "Bewertung")[0]
    assert marks(text, 3) == ["Bewertung", "5"]


def test_canvas_columns_that_were_moved_are_put_back(save):
    moved = io.StringIO()
    csv.writer(moved).writerows(row[::-1] for row in rows(CANVAS))
    results = [graded("jn", 30)]
    text, _ = fill_gradebook(results, save(moved.getvalue()))
    assert text == fill_gradebook(results, save(CANVAS))[0]


def test_a_missing_maximum_is_listed(save):
    text, outcome = fill_gradebook([graded("jn", 30)], save(CANVAS.replace("10.00", "")))
    assert marks(text)[3] == "30"
    assert outcome.lists["Not scaled, because the file gives no maximum"] == ["jn"]


def test_a_pasted_table_with_an_exponent(tmp_path):
    (tmp_path / "in.csv").write_text(f"```csv\n{CANVAS.replace('10.00', '1.0E+01')}```\n", "utf-8")
    text, _ = fill_gradebook([graded("jn", 30)], tmp_path / "in.csv")
    assert marks(text)[3:] == ["5", "2.50", "EX", "3", ""]
