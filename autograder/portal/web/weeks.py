"""The weekly FAQs and quizzes."""

from contextlib import suppress

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from autograder.portal import quizzes
from autograder.portal.materials import HOME
from autograder.portal.web.context import portal, visitor
from autograder.quiz.hosting import content_security_policy
from autograder.quiz.pages import Session, faq_page, quiz_page
from autograder.quiz.week import Week

views = Blueprint("weeks", __name__, url_prefix="/weeks/<name>")
_ANSWER_BYTES = 10_000


def week_named(name: str) -> Week:
    return portal.catalogue.weeks.get(name) or abort(404, "There is no such week.")


def _with_own_policy(text: str) -> ResponseReturnValue:
    return text, {"Content-Security-Policy": content_security_policy(text)}


@views.get("/faq.html")
def faq(name: str) -> ResponseReturnValue:
    return _with_own_policy(faq_page(week_named(name), HOME))


@views.get("/quiz.html")
def quiz(name: str) -> ResponseReturnValue:
    week, who, session = week_named(name), visitor(), None
    if who.role == "student":
        answers = quizzes.answers_of(portal.db, who, week)
        session = Session(who.student, answers, url_for(".answer", name=name), generate_csrf())
    return _with_own_policy(quiz_page(week, HOME, session))


@views.post("/answers")
def answer(name: str) -> ResponseReturnValue:
    if visitor().role != "student":
        abort(403, "Only students' answers are kept.")
    body = None
    if (request.content_length or 0) < _ANSWER_BYTES:
        with suppress(RecursionError):
            body = request.get_json(silent=True)
    quizzes.keep_answer(portal.db, visitor(), week_named(name), body)
    return "", 204
