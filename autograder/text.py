"""Text from the bytes that editors and spreadsheets save."""

from bs4 import UnicodeDammit


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows text, with "\\n" line ends."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
    return with_unix_line_ends(text)


def with_unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
