"""What a site says of its exercises: their kits for the engine, and their texts for the page."""

import base64
import mimetypes
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from graders import languages, submission
from graders.authoring.handout import mkdocs, packet
from graders.authoring.kit import kit
from graders.course import Course, content_files
from graders.course.model import FROZEN, Exercise
from graders.course.program import DATA_FOLDER
from graders.errors import InputError
from graders.messages import LANGUAGES, word
from graders.results import say
from graders.submission.files import Files
from graders.text import decode
from graders.web import libraries, runtime

_BARE_TAG = re.compile(r"</?(br|sub|sup|kbd|b|i|u|em|strong|code) ?/?>")
_ENGINES_OWN = {"graders", "hypothesis", "msgspec", "yaml", *libraries.COPIED}


def chosen(course: Course, names: Sequence[str]) -> list[Exercise]:
    """Each once, in order. One that cannot be done in a browser is refused."""
    exercises = {exercise.id: exercise for name in names for exercise in course.under(name)}
    for exercise in exercises.values():
        if "python" not in submission.entries(exercise):
            raise InputError("web-java", exercise=exercise.id)
        solution = submission.reference(exercise, "python").files
        if absent := sorted(_imports(solution) & runtime.ABSENT_MODULES):
            raise InputError("web-module", exercise=exercise.id, module=absent[0])
    return list(exercises.values())


def packages(exercise: Exercise) -> list[str]:
    """Those that students may import, and those that the exercise's own checks do."""
    code = content_files(exercise.spec_folder)
    own = {name.removesuffix(".py").partition("/")[0] for name in code}
    imported = _imports(code)
    if tests := exercise.spec.tests:
        own |= {*tests.modules, *(name.removesuffix(".py").rpartition("/")[2] for name in code)}
        imported.add("pytest")
    imported -= own | sys.stdlib_module_names | _ENGINES_OWN | {""}
    return sorted({*exercise.spec.packages, *imported})


def frozen(course: Course, exercise: Exercise, seed: int, sandbox: str) -> Files:
    python = course.settings.python or "{}.{}".format(*sys.version_info)
    return kit(course, exercise.id, None, python, seed, sandbox, hidden=False)


def described(course: Course, exercise: Exercise, its_kit: Files) -> dict[str, Any]:
    """It has the data files of the runs that its kit has frozen."""
    starter = packet.starter(exercise, "python")
    files = dict(starter.files)
    answers = its_kit[f"specs/{exercise.id}/{FROZEN}"]
    for name, data in content_files(exercise.spec_folder / DATA_FOLDER).items():
        if b'"%s"' % base64.b64encode(data) in answers:
            files.setdefault(name, data)
    texts = {name: None if b"\0" in data else decode(data) for name, data in files.items()}
    spec = exercise.spec
    return {
        "id": exercise.id,
        "version": exercise.digest,
        "title": {lang: packet.title_of(course, exercise.id, lang) for lang in LANGUAGES},
        "statement": {lang: _statement(exercise, lang) for lang in LANGUAGES},
        "entry": starter.entry,
        "files": {n: text.replace("\r\n", "\n") for n, text in texts.items() if text is not None},
        "binary": {n: base64.b64encode(files[n]).decode() for n in texts if texts[n] is None},
        "supplied": starter.supplied,
        "plays": bool(exercise.transcripts) or not spec.is_only_called,
    }


def assignment(course: Course, name: str) -> dict[str, Any]:
    terms = course.assignments[name]
    due = terms.due and say("assignment.due", date=terms.due.isoformat(" ", "minutes"))
    return {
        "id": name,
        "title": {lang: packet.title_of(course, name, lang) for lang in LANGUAGES},
        "due": due and {lang: word(due, lang) for lang in LANGUAGES},
        "weights": terms.weights,
        "points": terms.points,
    }


def _imports(files: Files) -> set[str]:
    sources = (name for name in files if name.endswith(".py"))
    names = (n for s in sources for n in languages.of(s).outline(files[s]).imports)
    return {name.partition(".")[0] for name in names}


def _statement(exercise: Exercise, lang: str) -> str:
    """HTML in it stays text, but for a few bare tags. Its pictures go into the page."""
    markdown = MarkdownIt("js-default", {"html": True}).disable("html_block")
    tokens = markdown.parse(packet.public_statement(exercise, lang))
    for token in (child for block in tokens for child in block.children or ()):
        if token.type == "image":
            token.attrSet("src", _inlined(exercise.spec_folder, str(token.attrGet("src"))))
        elif token.type == "html_inline" and not _BARE_TAG.fullmatch(token.content):
            token.type = "text"
        elif token.type == "link_open":
            token.attrs |= {"target": "_blank", "rel": "noreferrer"}
    _fold(tokens)
    return str(markdown.renderer.render(tokens, markdown.options, {}))


def _fold(tokens: list[Token]) -> None:
    """A hint stays folded under its title, as it was in MkDocs."""
    for at, token in enumerate(tokens[:-3]):
        title = tokens[at + 2]
        if token.type == "blockquote_open" and title.content.startswith(f"**{mkdocs.FOLDED} "):
            end = next(other for other in tokens[at + 1 :] if other.level == token.level)
            token.tag = end.tag = "details"
            tokens[at + 1].tag = tokens[at + 3].tag = "summary"
            for child in title.children or ():
                child.content = child.content.removeprefix(f"{mkdocs.FOLDED} ")


def _inlined(folder: Path, address: str) -> str:
    kind, path = mimetypes.guess_type(address)[0] or "", folder / unquote(address)
    if address.startswith("data:") or not (kind.startswith("image/") and path.is_file()):
        return address
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
