"""Read numbers as people type them. templates/quiz/typed.js does the same in the browser."""

import math
import re

from autograder.errors import UserError

MAX_LENGTH = 200
MESSAGES = {
    "empty": "Type an answer first.",
    "long": f"That is too long: an answer has at most {MAX_LENGTH} characters.",
    "number": "That could not be read. Work it out to a number such as 0.75, 3/4 or 7.5e-1.",
    "comma": "That comma could mark thousands or decimals. Write 1250 or 1.25, for example.",
    "one": "Give one number, without spaces in it. Write one and a half as 1.5 or 3/2.",
    "count": "Give {size} numbers, with spaces or semicolons between them.",
}

_DECIMAL = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")


class Unreadable(UserError):
    """An answer that should be asked for again, not marked."""


def read_numbers(typed: str, size: int) -> list[float]:
    """The `size` numbers that `typed` spells."""
    if len(typed) > MAX_LENGTH:
        raise Unreadable(MESSAGES["long"])
    text = _tidy(typed)
    if not text:
        raise Unreadable(MESSAGES["empty"])
    numbers = [_number(part) for part in _split(text, size)]
    if len(numbers) != size:
        raise Unreadable(MESSAGES["one" if size == 1 else "count"].format(size=size))
    return numbers


def _tidy(text: str) -> str:
    # Only the full-width forms are folded: NFKC would also turn 2² into 22.
    text = re.sub("[\uff01-\uff5e]", lambda m: chr(ord(m[0]) - 0xFEE0), text).lower()
    text = re.sub("[\u200b-\u200f\u2060\ufeff]", "", text)
    text = re.sub("[\t-\r \xa0\u2000-\u200a\u202f\u3000]+", " ", text).strip(" ")
    text = re.sub("[\u2010-\u2014\u2212]", "-", text)
    text = re.sub(" ?[/\u2044\u2215] ?", "/", text)
    text = re.sub("^([a-zŵα-ω][a-zα-ω0-9_²]* ?)?[=≈] ?", "", text)
    if bracketed := re.fullmatch(r"(\[.*\]|\(.*\)|\{.*\})(?:ᵀ|\^t)?", text):
        text = bracketed[1][1:-1].strip(" ")
    # A sign may stand apart where it cannot be a subtraction.
    return re.sub("(^|[,;] ?)([+-]) ", r"\1\2", text)


def _split(text: str, size: int) -> list[str]:
    if ";" in text:
        return re.split(" ?; ?", text)
    with_decimal_commas = re.split(" ?, | ", text)
    between_commas = re.split(" ?, ?", text)
    commas_separate = (
        size > 1 and len(between_commas) == size and " " not in "".join(between_commas)
    )
    return between_commas if commas_separate else with_decimal_commas


def _number(text: str) -> float:
    parts = text.split("/")
    if len(parts) > 2 or not all(map(_DECIMAL.fullmatch, parts)):
        raise Unreadable(MESSAGES["number"])
    if any(map(_THOUSANDS.fullmatch, parts)):
        raise Unreadable(MESSAGES["comma"])
    top, bottom = (float(part.replace(",", ".")) for part in [*parts, "1"][:2])
    if bottom == 0 or not math.isfinite(top / bottom):
        raise Unreadable(MESSAGES["number"])
    return top / bottom
