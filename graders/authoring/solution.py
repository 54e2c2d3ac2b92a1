"""Reads what a teacher gives `grade new --from`: a solution, and perhaps a statement and examples."""

import posixpath
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from msgspec import Struct

from graders import languages, submission
from graders.authoring.handout import given, notebook, skeleton
from graders.authoring.material import Passage
from graders.errors import InputError
from graders.languages.language import Language
from graders.languages.routines import routines_of
from graders.submission import Submission
from graders.submission.files import Files
from graders.text import decode, fold, printable

_MAX_TEXT_BYTES = 1_000_000
_DOCUMENTS = (b"%PDF", b"PK\x03", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_NOTEBOOK = re.compile(r'\s*\{\s*"(cells|nbformat|metadata)"')
_TELLING_NAMES = re.compile(r"solution|corrig|correction|\bsol\b|reference|answer|reponse|^main$")
_NEEDS = {
    "window": "tkinter turtle pygame pyxel PyQt5 PyQt6 PySide6 wx kivy matplotlib.pyplot "
    "javax.swing java.awt javafx",
    "network": "socket requests urllib.request http.client http.server httpx ftplib smtplib java.net",
}


class Given(Struct, frozen=True, kw_only=True):
    solution: Submission
    """Its source files alone, with the entry under the name that students will use."""
    own_name: str
    """The teacher's name for that entry."""
    packages: list[str]
    passages: list[Passage]
    statement: str
    cells: int
    """How many of a notebook's cells held the solution, and were left out of the statement."""
    starter: Files
    """The teacher's own skeleton, if there is one."""
    code: given.GivenCode
    data_folders: list[Path]


def read(
    exercise_id: str,
    source: Path,
    statement: Path | None,
    examples: Path | None,
    starter: Path | None = None,
) -> Given:
    work = submission.read_work(source)
    if not work.has_program:
        raise work.no_program()
    language = languages.of(work.entry or next(filter(submission.is_source, work.files)))
    texts = {path: _text(path, language, lambda _: False) for path in (examples, statement) if path}
    entry = work.entry or _entry_of(work.files, "\n".join(texts.values()), source)
    home = submission.on_disk(source, entry)
    own = _from_its_folder(Submission(work.files, entry))
    passages = [Passage(path, text, is_code=path.suffix == ".py") for path, text in texts.items()]
    passages += _passages_in(own, home)
    solution, files = _as_students_name_it(own, exercise_id), Files()
    text, cells = texts.get(statement or Path(), ""), list[str]()
    if starter:
        solution, files = skeleton.read(starter, solution)
        code = given.in_starter(solution, files)
    else:
        code = given.in_statement(solution, text, passages, is_one_file=bool(work.entry))

    def is_correction(cell: str) -> bool:
        cells.extend([cell] * given.holds_answer(cell, solution, code))
        return cell in cells

    folders = [path.resolve().parent for path in (examples, home, statement, starter) if path]
    return Given(
        solution=solution,
        own_name=home.name,
        packages=_packages(solution),
        passages=passages,
        statement=_text(statement, language, is_correction) if statement else "",
        cells=len(cells),
        starter=files,
        code=code,
        data_folders=list(dict.fromkeys([*folders, *filter(Path.is_dir, [starter or home])])),
    )


def _from_its_folder(program: Submission) -> Submission:
    """The sources that it uses, by their paths from its entry."""
    folder = posixpath.dirname(program.entry)
    sources = {n.removeprefix(f"{folder}/"): data for n, data in program.used_sources().items()}
    return Submission(sources, posixpath.basename(program.entry))


def _passages_in(solution: Submission, home: Path) -> Iterator[Passage]:
    """Its documentation, and the code in which asserts and a demonstration may stand."""
    language = languages.of(solution.entry)
    for routine in {routine.name: routine for routine in routines_of(solution).values()}.values():
        if routine.documentation:
            path = home.parent / routine.place.file
            yield Passage(path, routine.documentation, routine.place.line + 1)
    for name, data in solution.files.items() if language.has_top_level_code else ():
        path, text = home.parent / name, language.text(data)
        yield from (Passage(path, doc, line) for line, doc in language.docstrings(text))
        yield Passage(path, text, is_code=True)


def _as_students_name_it(solution: Submission, exercise_id: str) -> Submission:
    entry, language = PurePosixPath(solution.entry), languages.of(solution.entry)
    is_fit = entry.stem.isidentifier() and entry.suffix == language.suffix
    if language.names_files_after_classes or (
        is_fit and not _TELLING_NAMES.search(fold(entry.stem))
    ):
        return solution
    renamed = f"{exercise_id.replace('-', '_')}{language.suffix}"
    files = {renamed if name == entry.name else name: d for name, d in solution.files.items()}
    return Submission(files, renamed)


def _text(path: Path, language: Language, is_correction: Callable[[str], bool]) -> str:
    """`is_correction` is asked about each cell of a notebook."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_TEXT_BYTES + 1)
    except FileNotFoundError:
        raise InputError("not-found", path=str(path)) from None
    except OSError as error:
        raise InputError("unreadable", path=str(path), why=error.strerror or "") from None
    text = None if len(data) > _MAX_TEXT_BYTES or data.startswith(_DOCUMENTS) else decode(data)
    if text is None:
        raise InputError("not-text", path=str(path))
    if path.suffix.lower() == ".ipynb" or _NOTEBOOK.match(text):
        text = notebook.markdown(text, str(path), language.name, is_correction)
    # Examples get pasted from terminals and PDFs.
    return unicodedata.normalize("NFC", printable(re.sub(r"\r\n?", "\n", text)))


def _entry_of(files: dict[str, bytes], texts: str, source: Path) -> str:
    """The file that no other uses. Of several, the one that an example runs, or that runs at all."""
    names = [name for name in files if name.endswith(languages.SUFFIXES)]
    names = [n for n in names if not re.search(r"(^|/)test|_test\.|Test\.", n)] or names
    helpers = {
        other for name in names for other in Submission(files, name).used_sources() if other != name
    }
    found = [name for name in names if name not in helpers] or names
    found = [
        n for n in found if re.search(rf"\$ *\w+ +{re.escape(PurePosixPath(n).stem)}\b", texts)
    ] or found
    found = [
        name for name in found if _TELLING_NAMES.search(fold(PurePosixPath(name).stem))
    ] or found
    if len(found) != 1:
        raise InputError("ambiguous-entry", path=str(source), candidates=", ".join(found))
    return found[0]


def _packages(solution: Submission) -> list[str]:
    """The installed packages that it imports. One that cannot be had in a grade is an error."""
    language = languages.of(solution.entry)
    imports = [name for data in solution.files.values() for name in language.outline(data).imports]
    for need, modules in _NEEDS.items():
        if found := next(
            (m for name in imports for m in modules.split() if f"{name}.".startswith(f"{m}.")), None
        ):
            raise InputError(f"needs-{need}", name=found)
    own = {
        part.removesuffix(language.suffix) for name in solution.files for part in name.split("/")
    }
    tops = {name.partition(".")[0] for name in imports} - own - sys.stdlib_module_names - {""}
    packages = sorted(tops) if language.has_packages else []
    if missing := next((name for name in packages if not find_spec(name)), None):
        raise InputError("needs-package", name=missing)
    return packages
