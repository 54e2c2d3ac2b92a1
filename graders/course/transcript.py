"""The notation of runs: a terminal's text, with typed text between « and »."""

import json
import re
import shlex
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct, field

from graders.course.examples import HIDDEN
from graders.course.records import Section
from graders.results import END_OF_INPUT

CTRL_D = "^D"
# Only a mark that ends its line is typed text, so a program may print « quotes » elsewhere.
_TYPED = re.compile(r"«(?![ \xa0\u202f])([^«\n]*)»[ \t]*(?:\n|\Z)")
# A word processor pads French quotes. A text with no other mark means these.
_PADDED = re.compile(r"«[ \xa0\u202f]([^«\n]*?)[ \xa0\u202f]?»(?=[ \t]*$)", re.MULTILINE)
_SPACED = re.compile(r"^(.*)«( [^«\n]*)»(?=[ \t]*$)", re.MULTILINE)
_SPACE = "␣"
"""Stands for a space at the start of a typed line."""
_COMMAND = re.compile(r"[ \t]*\$[ \xa0]+(?:python[\d.]*|py|java)[ \xa0]+(\S.*)")
_SETTING = re.compile(r'# (?:draws: ((?: ?0\.\d+)+)|file (".+?"): (".*"|null))[ \t]*(?:\n|\Z)')


class Transcript(Section, frozen=True, kw_only=True):
    """A run as the terminal shows it. A first line `$ python name.py ...` gives its arguments."""

    id: str
    text: str
    ends: bool = True
    status: int | None = None
    """The exit status, where it matters whether it is zero."""
    files: dict[str, str] = field(default_factory=dict)
    """The data files that it starts with."""
    writes: dict[str, str] = field(default_factory=dict)
    draws: tuple[float, ...] | None = None
    """Its random draws, as fractions of 1."""


class Example(Struct, frozen=True):
    """A run in the notation. There is one more output than inputs."""

    program: str
    arguments: list[str]
    outputs: list[str]
    inputs: list[str]
    line: int = 1
    files: dict[str, str | None] = field(default_factory=dict)
    """Data files of its own. None for one that it goes without."""
    draws: tuple[float, ...] | None = None
    is_hidden: bool = False


def parse(text: str, line: int = 1) -> Example:
    """Raises ValueError if a quote in the command is not closed."""
    first, _, rest = text.partition("\n")
    if not (command := _COMMAND.fullmatch(first)):
        return Example("", [], *split(text), line)
    program, *arguments = shlex.split(command[1], comments=True) or [""]
    files, draws = {}, None
    while setting := _SETTING.match(rest):
        rest = rest[setting.end() :]
        if setting[1]:
            draws = tuple(map(float, setting[1].split()))
        else:
            files[json.loads(setting[2])] = json.loads(setting[3])
    return Example(program, arguments, *split(rest), line, files, draws)


def settings(files: Mapping[str, str | None], draws: Sequence[float]) -> str:
    """The lines that follow the command of a run with files or draws of its own."""
    quoted = (
        [json.dumps(text, ensure_ascii=False) for text in pair] for pair in sorted(files.items())
    )
    lines = [f"# file {name}: {text}\n" for name, text in quoted]
    fractions = " ".join(f"{draw:.9f}".rstrip("0").ljust(3, "0") for draw in draws)
    return "".join(lines) + f"# draws: {fractions}\n" * bool(draws)


def blocks(text: str, first_line: int = 1) -> Iterator[tuple[int, str]]:
    """The `$` examples of any text, each with its line. A blank line or a fence ends one."""
    lines = text.splitlines()
    for start, line in enumerate(lines):
        if _COMMAND.fullmatch(line):
            end = start + 1
            while end < len(lines) and not _ends_example(lines[end]):
                end += 1
            block = textwrap.dedent("\n".join(lines[start:end])) + "\n"
            yield first_line + start, _with_plain_marks(block, text)


def _with_plain_marks(block: str, text: str) -> str:
    """Among unpadded marks, `« 3/4 »` has spaces that are typed, unless a sentence quotes it."""
    prompts = {line.rpartition("«")[0].strip() for line in text.split("\n") if _TYPED.search(line)}
    if not prompts:
        return _PADDED.sub(r"«\1»", block)

    def kept(mark: re.Match[str]) -> str:
        is_typed = mark[1].strip() in {"", *prompts}
        return f"{mark[1]}«{_SPACE}{mark[2][1:]}»" if is_typed else mark[0]

    block = _SPACED.sub(kept, block)
    return block if _TYPED.search(block) else _PADDED.sub(r"«\1»", block)


def _ends_example(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith(("```", "~~~", "$ ", ">>> ", HIDDEN))


def split(text: str) -> tuple[list[str], list[str]]:
    """The outputs, and the inputs between them."""
    parts = _TYPED.split(text)
    return parts[::2], [read_line(re.sub(f"^{_SPACE}", " ", line)) for line in parts[1::2]]


def join(outputs: Sequence[str], inputs: Sequence[str]) -> str:
    typed = [f"«{re.sub('^ ', _SPACE, show_line(line))}»\n" for line in inputs]
    return "".join(output + line for output, line in zip(outputs, [*typed, ""], strict=True))


def command(entry: str, arguments: Sequence[str]) -> str:
    """The first line of a run."""
    start = ["java", entry.removesuffix(".java")] if entry.endswith(".java") else ["python", entry]
    return f"$ {shlex.join([*start, *arguments])}\n"


def read_line(line: str) -> str:
    return END_OF_INPUT if line == CTRL_D else line


def show_line(line: str) -> str:
    return CTRL_D if line == END_OF_INPUT else line
