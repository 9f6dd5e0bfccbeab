import pytest
from lxml import html

from autograder.quiz.pages import faq_page
from autograder.quiz.verify import verify_quizzes


def test_every_week_verifies(weeks):
    assert [problems for _, problems in verify_quizzes(weeks["1"].course)] == [[]] * 4


@pytest.mark.parametrize("name", "1234")
def test_a_week_has_enough_of_every_kind(weeks, name):
    families = weeks[name].families.values()
    variants = [variant for family in families for variant in family.variants]
    assert len(families) >= 12
    assert len({variant.id for variant in variants}) == len(variants) >= 150
    assert {v.kind for v in variants} == {"number", "vector", "single", "multiple", "truefalse"}
    assert any(variant.answer.figure for variant in variants)
    assert any("```" in variant.text for variant in variants)


def test_every_known_mistake_gets_its_own_explanation(families):
    for family in families.values():
        for variant in family.variants:
            assert variant.answer.mistakes
            for mistake in variant.targets[1:]:
                verdict = variant.mark(
                    " ".join(
                        f"{value:.3g}" if abs(value) < 1 else f"{value:.2f}"
                        for value in mistake.values
                    )
                )
                assert (verdict.right, verdict.reasons) == (False, (mistake.why,))


def test_an_answer_rounded_as_instructed_is_right(families):
    for family in families.values():
        for variant in family.variants:
            for target in variant.targets[:1]:
                typed = (f"{v:.2g}" if abs(v) < 0.1 else f"{v:.2f}" for v in target.values)
                assert variant.mark(" ".join(typed)).right
                assert not variant.mark(" ".join(str(v + 0.06) for v in target.values)).right


@pytest.mark.parametrize("name", "1234")
def test_every_entry_links_to_practice_and_an_exercise_that_exist(weeks, name):
    week = weeks[name]
    page = html.fromstring(faq_page(week))
    targets = {"faq.html", "quiz.html", *(f"quiz.html#{family}" for family in week.families)}
    targets |= {f"#{anchor}" for anchor in page.xpath("//@id")}
    assert set(page.xpath("//a/@href")) <= targets
    for entry in week.entries:
        links = page.get_element_by_id(entry.anchor).xpath(".//a/@href")
        assert any(link.startswith("quiz.html#") for link in links)
        assert any(link.startswith("#exercise/") for link in links)
