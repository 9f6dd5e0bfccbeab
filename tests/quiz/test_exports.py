"""Read the exports back with other parsers, and mark answers as the formats define."""

import base64
import io
import re
import zipfile
from xml.etree import ElementTree

import pytest
import qti2latex
from lxml import etree, html
from moodle_xml_parser.parser import parse_file

from autograder.quiz.moodle import moodle_xml
from autograder.quiz.qti import qti_zip

# Moodle refuses any other share of a mark.
FRACTIONS = {0, 100, 50, 33.33333, 25, 20, 16.66667, 14.28571, 12.5, 11.11111, 10}


def variants_of(week):
    return [variant for family in week.families.values() for variant in family.variants]


def moodle_grade(answers, typed):
    """Moodle takes the first (value, tolerance, fraction) that matches."""
    return next((grade for value, room, grade in answers if abs(typed - value) <= room), None)


@pytest.mark.parametrize("name", "1234")
def test_moodle_marks_as_the_quiz_does(weeks, name):
    root = etree.fromstring(moodle_xml(weeks[name]).encode())
    categories = root.xpath("question/category/text/text()")
    assert len(set(categories)) == len(weeks[name].families)
    assert all(category.count("/") == 3 for category in categories)
    questions = root.xpath("question[@type != 'category']")
    for question, variant in zip(questions, variants_of(weeks[name]), strict=True):
        text, answers = question.findtext("questiontext/text"), question.findall("answer")
        fractions = [float(answer.get("fraction")) for answer in answers]
        assert "$" not in "".join(question.itertext())
        assert question.findtext("generalfeedback/text").startswith("<p>The answer: ")
        assert set(map(abs, fractions)) <= FRACTIONS
        if variant.options:
            assert [f > 0 for f in fractions] == [option.right for option in variant.options]
            assert sum(f for f in fractions if f > 0) == pytest.approx(100, abs=1e-3)
            assert all(a.findtext("feedback/text") for a in answers if a.get("fraction")[0] in "-0")
        if variant.kind == "truefalse":
            assert [answer.findtext("text") for answer in answers] == ["true", "false"]
        elif variant.options:
            assert question.findtext("single") == str(variant.kind == "single").lower()
        elif variant.kind == "number":
            ranges = [
                (float(a.findtext("text")), float(a.findtext("tolerance")), fraction)
                for a, fraction in zip(answers, fractions, strict=True)
            ]
            grades = [moodle_grade(ranges, target.values[0]) for target in variant.targets]
            assert grades == [100] + [0] * len(variant.answer.mistakes)
        else:
            gaps = re.findall(r"\{1:NUMERICAL:=([^:]+):[0-9.]+(?:~%0%[-0-9.:]+#[^~}]+)*\}", text)
            assert list(map(float, gaps)) == pytest.approx(variant.targets[0].values)
        files = {f"@@PLUGINFILE@@/{f.get('name')}": f.text for f in question.iter("file")}
        assert html.fromstring(text).xpath("//img/@src") == list(files)
        assert len(files) == bool(variant.answer.figure)
        for content in files.values():
            assert etree.fromstring(base64.b64decode(content)).tag.endswith("2000/svg}svg")


def test_a_third_party_parser_reads_the_moodle_file(weeks, autograder, tmp_path):
    autograder("quiz", "export", "2", "--format", "moodle", "--out", tmp_path / "bank.xml")
    parsed = parse_file(str(tmp_path / "bank.xml"))
    variants = variants_of(weeks["2"])
    keys = [
        [option.score_fraction > 0 for option in question.options]
        for question in parsed["multichoice"]
    ]
    assert keys == [
        [option.right for option in v.options] for v in variants if v.kind in ("single", "multiple")
    ]
    assert len(parsed["cloze"]) == sum(variant.kind == "vector" for variant in variants)


@pytest.mark.parametrize("name", "1234")
def test_a_third_party_parser_reads_the_qti_package(weeks, name):
    archive = zipfile.ZipFile(io.BytesIO(qti_zip(weeks[name])))
    root = ElementTree.fromstring(archive.read(archive.namelist()[1]))
    _, *groups = qti2latex.findall_anyns(root, "section")
    for group, family in zip(groups, weeks[name].families.values(), strict=True):
        drawn, points, items = qti2latex.get_group(group)
        assert (drawn, points) == (1, 1)
        for item, variant in zip(items, family.variants, strict=True):
            # This parser takes a condition that only shows feedback for a right answer.
            rules = item.find("{*}resprocessing")
            rules[:] = [rule for rule in rules if rule.get("continue") != "Yes"]
            key = qti2latex.get_correct_idents(item)
            marked = [ident in key for ident, _ in qti2latex.get_choices(item)]
            assert marked == [option.right for option in variant.options]
            for target in variant.targets[:1]:
                (number,) = key
                assert float(number) in target.values


def holds(condition, response):
    """Evaluate a QTI 1.2 condition on a set of chosen ids, or on a set of one number."""
    parts = [holds(child, response) for child in condition]
    match etree.QName(condition).localname:
        case "conditionvar" | "and":
            return all(parts)
        case "or":
            return any(parts)
        case "not":
            return not parts[0]
        case "varequal":
            return condition.text in response
        case "vargte":
            return min(response) >= float(condition.text)
        case "varlte":
            return max(response) <= float(condition.text)
    raise AssertionError(condition.tag)


@pytest.mark.parametrize("name", "1234")
def test_qti_marks_as_the_quiz_does(weeks, name):
    archive = zipfile.ZipFile(io.BytesIO(qti_zip(weeks[name])))
    manifest = etree.fromstring(archive.read("imsmanifest.xml"))
    files = [file.get("href") for file in manifest.iter("{*}file")]
    assert sorted([*files, "imsmanifest.xml"]) == sorted(archive.namelist())
    root, *_ = (etree.fromstring(archive.read(file)) for file in files)
    groups = root.findall("{*}assessment/{*}section/{*}section")
    assert len({item.get("ident") for item in root.iter("{*}item")}) == len(
        variants_of(weeks[name])
    )
    for group, family in zip(groups, weeks[name].families.values(), strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        for item, variant in zip(group.iter("{*}item"), family.variants, strict=True):
            text = item.findtext("{*}presentation/{*}material/{*}mattext")
            (scoring,) = (each.getparent()[0] for each in item.iter("{*}setvar"))
            feedback = {each.get("ident") for each in item.iter("{*}itemfeedback")}
            assert {each.get("linkrefid") for each in item.iter("{*}displayfeedback")} == feedback
            images = html.fromstring(text).xpath("//img/@src")
            assert len(images) == bool(variant.answer.figure)
            assert all(image.split("%24/")[1] in files for image in images)
            if variant.options:
                ids = [label.get("ident") for label in item.iter("{*}response_label")]
                right = {i for i, option in zip(ids, variant.options, strict=True) if option.right}
                assert holds(scoring, right)
                assert not any(holds(scoring, {wrong}) for wrong in set(ids) - right)
                assert variant.kind != "multiple" or not holds(scoring, set(ids))
                assert {f"{wrong}_fb" for wrong in set(ids) - right} <= feedback
            else:
                entry = re.search(r"only entry (\d)", text)
                value = variant.targets[0].values[int(entry[1]) - 1 if entry else 0]
                assert holds(scoring, {round(value, 3)}) and not holds(scoring, {value + 0.06})
                # Canvas would import any further number as a right answer.
                assert len(list(item.iter("{*}varequal"))) == 1


AWKWARD = r"""
@question(a=[2])
def family(a):
    r'''Is $a < b$ & "]]>" </script> {{ a }}?'''
    why = r"Not $\frac{1}{2}$ {#1} ~ <b>"
    return Vector([1, a], explanation="So.", mistakes=[Mistake([%s], why)])
"""


def test_markup_in_a_question_stays_text(own_course, autograder, tmp_path):
    root = own_course(AWKWARD % "3, 4").root
    autograder("quiz", "export", "5", "--format", "moodle", "--out", tmp_path / "x.xml", cwd=root)
    text = etree.parse(tmp_path / "x.xml").findtext("question/questiontext/text")
    assert html.fromstring(text).text_content().startswith(r'Is \(a < b\) & "]]>" </script> 2?')
    assert r"~%0%3:0.015#Not 1/2 {\#1\} ∼ &lt;b&gt;}" in text


@pytest.mark.parametrize("command", [["export", "--format", "qti"], ["build"]])
def test_an_answer_that_is_also_wrong_is_not_handed_out(own_course, autograder, tmp_path, command):
    root, out = own_course(AWKWARD % "1, 2").root, tmp_path / "out"
    done = autograder("quiz", *command, "5", "--out", out, cwd=root, check=False)
    assert "collides with the answer" in done.stderr and not out.exists()
