"""A script of pyodide-mkdocs: sections, each under a line such as `# --- PMT:corr --- #`."""

import ast
import re
from pathlib import Path

from graders.authoring.calls import shared_variables
from graders.authoring.formats import parts
from graders.authoring.formats.parts import Parts, SourceLine
from graders.authoring.material import Passage
from graders.course.examples import Step
from graders.errors import InputError
from graders.languages.python.outline import parsed

_HEADER = re.compile(r"(?m)^#[\t ]*-+[\t ]*(?:PMT|PYODIDE)[\t ]*:[\t ]*(\w+)[\t ]*-+[\t ]*#[\t ]*$")
_INCLUSION = re.compile(r"\s*##\s*\{\{.*\}\}")
_USED = ("env", "code", "corr", "tests", "secrets")


def has_sections(text: str) -> bool:
    return bool(_HEADER.search(text))


def taken_apart(text: str, path: Path) -> Parts:
    """Of `env`, which its readers never see, students get only what their own code needs."""
    env, code, correction, tests, secrets = _sections(text, path).values()
    if not correction:
        raise InputError("no-correction", path=str(path))
    asked = parts.defined_in(parts.text_of(correction))
    supplied = _needed(env, [*code, *correction, *tests], but_for=asked)
    # A correction often leaves out what the starter gives.
    lent = _needed(code, correction + tests, but_for=asked)
    pieces = [parts.text_of(piece) for piece in (supplied, code, tests) if piece]
    has_blanks = any(line.text.partition("#")[0].strip() for line in code)
    return Parts(
        solution=[*supplied, *lent, *correction],
        starter="\n\n".join(pieces) if has_blanks else "",
        passages=[
            _passage(lines, path, is_secret=is_secret)
            for lines, is_secret in (
                (env, True),
                (supplied, False),
                (tests, False),
                (secrets, True),
            )
            if lines
        ],
    )


def _sections(text: str, path: Path) -> dict[str, list[SourceLine]]:
    """Without their leading blank lines."""
    found: dict[str, list[SourceLine]] = {name: [] for name in _USED}
    name = ""
    for line in parts.numbered(text, str(path)):
        if header := _HEADER.match(line.text):
            name = header[1]
        elif name in found and _INCLUSION.match(line.text):
            raise InputError("inclusion", path=str(path), line=line.number)
        elif name in found and (found[name] or line.text.strip()):
            found[name].append(line)
    return found


def _needed(
    lines: list[SourceLine], users: list[SourceLine], but_for: set[str]
) -> list[SourceLine]:
    """The statements that make what the users name. Those may have blanks, and so not be Python."""
    lines = parts.without_definitions(lines, but_for)
    tree = parsed(parts.text_of(lines))
    nodes = tree.body if tree else []
    steps = [Step(ast.unparse(node), line=at) for at, node in enumerate(nodes)]
    wanted = [Step(parts.text_of(users))]
    # A function may use one that is defined further down, so one pass is not enough.
    found = {*shared_variables.needed(wanted, steps * len(steps))}
    kept = []
    for node in (nodes[step.line] for step in steps if step in found):
        own = [lines[at - 1] for at in parts.lines_under(node)]
        kept += [*own, own[-1]._replace(text="")]
    return kept


def _passage(lines: list[SourceLine], path: Path, *, is_secret: bool) -> Passage:
    texts = {line.number: line.text for line in reversed(lines)}
    text = "\n".join(texts.get(number, "") for number in range(1, lines[-1].number + 1))
    return Passage(path, text, is_code=True, is_secret=is_secret, goes_on=True)
