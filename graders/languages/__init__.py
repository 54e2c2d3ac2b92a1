"""The languages that programs are written in. Outside its own folder, none is known by name."""

from graders.languages.java import Java
from graders.languages.language import Language as Language
from graders.languages.python import Python

ALL: tuple[Language, ...] = (Python(), Java())
SUFFIXES = tuple(language.suffix for language in ALL)


def of(file: str) -> Language:
    """The language of a source file. A notebook, or a file with no telling suffix, is Python."""
    return next((language for language in ALL if file.endswith(language.suffix)), ALL[0])


def named(name: str) -> Language:
    return next(language for language in ALL if language.name == name)
