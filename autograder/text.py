"""Text from the bytes that editors and spreadsheets save."""

from autograder.imports import import_lightly

bs4 = import_lightly("bs4")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows text, with "\\n" line ends."""
    read = bs4.UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"])
    return with_unix_line_ends(read.unicode_markup or "")


def with_unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
