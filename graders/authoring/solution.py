"""Reads what a teacher gives `grade new --from`: a solution, and perhaps a statement and examples."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec import Struct

from graders import languages, submission
from graders.authoring import packages, pytest_files, teacher_file
from graders.authoring.formats import jupyter, pyodide
from graders.authoring.formats.parts import Parts, SourceLine, text_of
from graders.authoring.formats.points import Award
from graders.authoring.handout import given, skeleton
from graders.authoring.material import Passage
from graders.authoring.pytest_files import PytestFiles
from graders.authoring.request import Request
from graders.authoring.teacher_file import TeacherFile
from graders.course.calls import CONSTRUCTOR
from graders.errors import InputError
from graders.languages.routines import routines_of
from graders.submission import Submission
from graders.submission.files import Files
from graders.submission.work import Work
from graders.text import fold, squash

_TELLING_NAMES = re.compile(r"solution|corrig|correction|\bsol\b|reference|answer|reponse|^main$")
_TEST_FILE = re.compile(r"(^|/)test|_test\.|Test\.")


class Given(Struct, frozen=True, kw_only=True):
    solution: Submission
    """Its source files alone, with the entry under the name that students will use."""
    own_name: str
    """The teacher's name for that entry."""
    own_lines: list[SourceLine]
    """Where its lines come from, if it was taken out of a notebook or of sections."""
    packages: list[str]
    passages: list[Passage]
    statement: str
    cells: int
    """How many of a notebook's cells held the solution, and were left out of the statement."""
    starter: Files
    """The teacher's own skeleton, if there is one."""
    code: given.GivenCode
    data_folders: list[Path]
    tests: PytestFiles | None = None
    awards: Sequence[Award] = ()

    def own_place(self, place: str) -> str:
        """`file:line` of the solution, in the teacher's own file."""
        file, colon, line = place.partition(":")
        if file != self.solution.entry:
            return place
        if line.isdigit() and self.own_lines[int(line) - 1 :]:
            _, origin, number = self.own_lines[int(line) - 1]
            return f"{origin}:{number}"
        return f"{self.own_name}{colon}{line}"


def read(request: Request, known_as: str) -> Given:
    """`known_as` is the name that students already have for their file, if they do."""
    texts = {
        path: teacher_file.read(path) for path in (request.examples, request.statement) if path
    }
    work, entry = _work_at(request.source, "\n".join(one.text for one in texts.values()))
    home = submission.on_disk(request.source, entry)
    parts = _parts_of(home, request.lang)
    own = _from_its_folder(work.files, entry, parts)
    passages = [one for text in texts.values() for one in text.passages(request.lang)]
    passages += _passages_of(parts, own) if parts else _passages_in(own, home)
    tested = pytest_files.read(request.tests, own) if request.tests else None
    own = _renamed(own, f"{tested.module}.py") if tested else own
    solution = _as_students_name_it(own, request.exercise_id, known_as)
    solution, files = _with_its_starter(solution, request.starter, parts)
    prose = texts[request.statement] if request.statement else _own_statement(home, parts)
    if files:
        code = given.in_starter(solution, files)
    else:
        whole, _ = _statement(prose, solution)
        code = given.in_statement(solution, whole, passages, is_one_file=bool(work.entry))
    text, cells = _statement(prose, solution, code)
    return Given(
        solution=solution,
        own_name=home.name,
        own_lines=parts.solution if parts else [],
        packages=packages.imported_by(solution),
        passages=passages,
        statement=text,
        cells=cells,
        starter=files,
        code=code,
        data_folders=_data_folders(request, home),
        tests=tested,
        awards=parts.awards if parts else (),
    )


def _work_at(source: Path, texts: str) -> tuple[Work, str]:
    """With its entry. `texts` are the statement and the examples, which may name other classes."""
    work = submission.read_work(source)
    if not work.has_program:
        raise work.no_program()
    if work.entry and languages.of(work.entry).names_files_after_classes:
        work = submission.read_work(source, submission.constructed_in(texts))
    return work, work.entry or _entry_of(work.files, texts, source)


def _data_folders(request: Request, home: Path) -> list[Path]:
    paths = (request.examples, home, request.statement, request.starter)
    beside = [path.resolve().parent for path in paths if path]
    return list(dict.fromkeys([*beside, *filter(Path.is_dir, [request.starter or home])]))


def _own_statement(home: Path, parts: Parts | None) -> TeacherFile | None:
    return teacher_file.read(home) if parts and parts.has_statement else None


def _parts_of(home: Path, lang: str) -> Parts | None:
    """None for a file that is only a solution."""
    suffix = home.suffix.lower()
    if suffix not in (".py", ".ipynb") or not home.is_file():
        return None
    text = teacher_file.read(home).text
    if suffix == ".ipynb":
        return jupyter.taken_apart(text, home, lang)
    return pyodide.taken_apart(text, home) if pyodide.has_sections(text) else None


def _from_its_folder(files: Files, entry: str, parts: Parts | None) -> Submission:
    """The sources that it uses, by their paths from its entry."""
    files = files | {entry: text_of(parts.solution).encode()} if parts else files
    folder, classes = posixpath.dirname(entry), _classes_in(files)
    used = Submission(files, entry, wanted=classes).used_sources()
    sources = {name.removeprefix(f"{folder}/"): _composed(data) for name, data in used.items()}
    return Submission(sources, posixpath.basename(entry), wanted=classes)


def _classes_in(files: Files) -> tuple[str, ...]:
    """Where each has its own file, those that have objects. No file need name the others."""
    found = []
    for name in (n for n in files if submission.is_source(n) and not _TEST_FILE.search(n)):
        language = languages.of(name)
        if language.names_files_after_classes and not language.outline(files[name]).acts:
            routines = routines_of(Submission({name: files[name]}, name))
            found += [key.partition(".")[0] for key in routines if key.endswith(CONSTRUCTOR)]
    return tuple(found)


def _composed(source: bytes) -> bytes:
    """An accent pasted from a Mac or a PDF is two characters, where students will type one."""
    with suppress(UnicodeError):
        return unicodedata.normalize("NFC", source.decode()).encode()
    return source


def _with_its_starter(
    solution: Submission, starter: Path | None, parts: Parts | None
) -> tuple[Submission, Files]:
    if starter:
        return skeleton.read(starter, solution)
    return solution, {solution.entry: parts.starter.encode()} if parts and parts.starter else {}


def _statement(
    prose: TeacherFile | None, solution: Submission, code: given.GivenCode | None = None
) -> tuple[str, int]:
    """Once the given `code` is known, without the cells that hold the rest; and their count."""
    cells = []

    def is_correction(cell: str) -> bool:
        cells.append(code is not None and given.holds_answer(cell, solution, code))
        return cells[-1]

    text = prose.as_markdown(languages.of(solution.entry).name, is_correction) if prose else ""
    return text, sum(cells)


def _documentation(solution: Submission) -> Iterator[tuple[str, int, str]]:
    """Each text, after its file and line."""
    language = languages.of(solution.entry)
    for routine in {routine.name: routine for routine in routines_of(solution).values()}.values():
        if routine.documentation:
            yield routine.place.file, routine.place.line + 1, routine.documentation
    for name, data in solution.files.items() if language.has_top_level_code else ():
        yield from ((name, line, text) for line, text in language.docstrings(language.text(data)))


def _passages_in(solution: Submission, home: Path) -> Iterator[Passage]:
    """Its documentation, and the code in which asserts and a demonstration may stand."""
    language = languages.of(solution.entry)
    yield from (Passage(home.parent / n, text, line) for n, line, text in _documentation(solution))
    for name, data in solution.files.items() if language.has_top_level_code else ():
        yield Passage(home.parent / name, language.text(data), is_code=True)


def _passages_of(parts: Parts, solution: Submission) -> Iterator[Passage]:
    """Documentation that the teacher's starter lacks is a part of the correction."""
    yield from parts.passages
    for name, line, text in _documentation(solution):
        if name == solution.entry:
            _, origin, number = parts.solution[min(line, len(parts.solution)) - 1]
            is_secret = bool(parts.starter) and squash(text) not in squash(parts.starter)
            yield Passage(Path(origin), text, number, is_secret=is_secret)


def _as_students_name_it(solution: Submission, exercise_id: str, known_as: str) -> Submission:
    entry, language = PurePosixPath(solution.entry), languages.of(solution.entry)
    is_fit = entry.stem.isidentifier() and entry.suffix == language.suffix
    is_fit = is_fit and not (known_as or _TELLING_NAMES.search(fold(entry.stem)))
    if is_fit or language.names_files_after_classes:
        return solution
    stem = PurePosixPath(known_as).stem or exercise_id.replace("-", "_")
    return _renamed(solution, f"{stem}{language.suffix}")


def _renamed(solution: Submission, entry: str) -> Submission:
    files = {entry if name == solution.entry else name: d for name, d in solution.files.items()}
    return Submission(files, entry)


def _entry_of(files: dict[str, bytes], texts: str, source: Path) -> str:
    """The file that no other uses. Of several, the one that an example runs, or that runs at all."""
    found = [name for name in files if name.endswith(languages.SUFFIXES)]
    found = [name for name in found if not _TEST_FILE.search(name)] or found
    helpers = {used for name in found for used in _used_by(name, files)}
    signs: list[Callable[[str], object]] = [
        lambda name: name not in helpers,
        lambda name: re.search(rf"\$ *\w+ +{re.escape(PurePosixPath(name).stem)}\b", texts),
        lambda name: _TELLING_NAMES.search(fold(PurePosixPath(name).stem)),
    ]
    for sign in signs:
        found = [*filter(sign, found)] or found
    found = [name for name in found if not _classes_in({name: files[name]})] or found[:1]
    if len(found) != 1:
        raise InputError("ambiguous-entry", path=str(source), candidates=", ".join(found))
    return found[0]


def _used_by(name: str, files: Files) -> set[str]:
    return {*Submission(files, name).used_sources()} - {name}
