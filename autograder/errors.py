"""Errors that are shown to the user as one message, with no traceback."""


class UserError(Exception):
    """Something the user can put right. The message names the cause and the remedy."""


class AuthorError(UserError):
    """A fault in a course's own files. The message starts with the file's name."""
