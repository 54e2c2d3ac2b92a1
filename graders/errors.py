"""Errors that stop a command before there is any report to give."""

import errno
import os
from collections.abc import Sequence

from graders.messages import word
from graders.results import Phrase, joined, say

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class InputError(Exception):
    """Wrong usage, unreadable input or an invalid spec. `code` is stable."""

    def __init__(self, code: str, /, **values: str | float | Phrase) -> None:
        super().__init__(code)
        self.code = code
        self.phrase = say(f"error.{code}", **values)

    @staticmethod
    def saying(phrase: Phrase, code: str | None = None) -> "InputError":
        """By default, the code is that of the error whose phrase this is."""
        error = InputError(code or phrase.key.removeprefix("error."))
        error.phrase = phrase
        return error

    @staticmethod
    def together(errors: Sequence["InputError"]) -> "InputError":
        """One to a line, under the code of the first."""
        if len(errors) == 1:
            return errors[0]
        return InputError.saying(joined([error.phrase for error in errors], "\n"), errors[0].code)

    def __str__(self) -> str:
        return word(self.phrase, "en")


class GraderError(Exception):
    """A fault of the grader or of an exercise's checks, never of the submission."""


def is_out_of_room(error: Exception) -> bool:
    """By its words too: `copytree`, `tempfile` and a compiler all drop the error's number."""
    if not isinstance(error, OSError | GraderError):
        return False
    signs = (*map(os.strerror, _NO_ROOM), "No usable temporary directory")
    return getattr(error, "errno", None) in _NO_ROOM or any(sign in str(error) for sign in signs)
