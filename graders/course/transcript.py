"""The notation of transcripts: a terminal's text, with typed text between « and »."""

import re
from collections.abc import Sequence

# Only a mark that ends its line is typed text, so a program may print « quotes » elsewhere.
_TYPED = re.compile(r"«(?![ \xa0\u202f])([^«\n]*)»[ \t]*(?:\n|\Z)")


def split(text: str) -> tuple[list[str], list[str]]:
    """The outputs, and the inputs between them. There is one more output than inputs."""
    parts = _TYPED.split(text)
    return parts[::2], parts[1::2]


def join(outputs: Sequence[str], inputs: Sequence[str]) -> str:
    typed = [f"«{line}»\n" for line in inputs]
    return "".join(output + line for output, line in zip(outputs, [*typed, ""], strict=True))
