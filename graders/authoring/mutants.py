"""Small wrong versions of a program, each one edit away from it."""

from collections.abc import Iterator

from graders import languages
from graders.languages.routines import Mutant

__all__ = ["Mutant", "mutants"]


def mutants(source: str, language: str = "python") -> Iterator[Mutant]:
    yield from languages.named(language).mutants(source)
