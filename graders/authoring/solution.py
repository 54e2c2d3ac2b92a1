"""Reads what a teacher gives `grade new --from`: a solution, and perhaps a statement and examples."""

import re
import sys
import unicodedata
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from msgspec import Struct

from graders import languages, submission
from graders.authoring.material import Passage
from graders.errors import InputError
from graders.languages.routines import routines_of
from graders.submission import Submission
from graders.text import decode, fold, printable

_MAX_TEXT_BYTES = 1_000_000
_TELLING_NAMES = re.compile(r"solution|corrig|correction|\bsol\b|reference|answer|reponse|^main$")
_NEEDS = {
    "window": "tkinter turtle pygame pyxel PyQt5 PyQt6 PySide6 wx kivy matplotlib.pyplot "
    "javax.swing java.awt javafx",
    "network": "socket requests urllib.request http.client http.server httpx ftplib smtplib java.net",
}


class Given(Struct, frozen=True):
    solution: Submission
    """Its source files alone, with the entry under the name that students will use."""
    own_name: str
    """The teacher's name for that entry."""
    packages: list[str]
    passages: list[Passage]
    statement: str
    data_folders: list[Path]


def read(exercise_id: str, source: Path, statement: Path | None, examples: Path | None) -> Given:
    work = submission.read_work(source)
    if not work.has_program:
        raise work.no_program()
    files, entry = work.files, work.entry
    texts = {path: _text(path) for path in (examples, statement) if path}
    entry = entry or _entry_of(files, "\n".join(texts.values()), source)
    language = languages.of(entry)
    home = submission.on_disk(source, entry)
    used = Submission(files, entry).used_sources()
    folder = PurePosixPath(entry).parent
    sources = {
        str(PurePosixPath(name).relative_to(folder))
        if PurePosixPath(name).is_relative_to(folder)
        else name: data
        for name, data in used.items()
    }
    entry = PurePosixPath(entry).name
    passages = [Passage(path, text, is_code=path.suffix == ".py") for path, text in texts.items()]
    routines = routines_of(Submission(sources, entry))
    for routine in {routine.name: routine for routine in routines.values()}.values():
        if routine.documentation:
            passages.append(
                Passage(
                    home.with_name(routine.place.file),
                    routine.documentation,
                    routine.place.line + 1,
                )
            )
    if language.has_scripts:
        for name, data in sources.items():
            path, text = home.with_name(PurePosixPath(name).name), language.text(data)
            passages += [Passage(path, doc, line) for line, doc in language.docstrings(text)]
            passages.append(Passage(path, text, is_code=True))
        stem = PurePosixPath(entry).stem
        if (
            _TELLING_NAMES.search(fold(stem))
            or not stem.isidentifier()
            or not entry.endswith(language.suffix)
        ):
            renamed = f"{exercise_id.replace('-', '_')}{language.suffix}"
            sources, entry = (
                {renamed if name == entry else name: data for name, data in sources.items()},
                renamed,
            )
    solution = Submission(sources, entry)
    folders = [path.resolve().parent for path in (examples, home, statement) if path]
    return Given(
        solution,
        home.name,
        _packages(solution),
        passages,
        texts.get(statement or Path(), ""),
        list(dict.fromkeys(folders)),
    )


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_TEXT_BYTES + 1)
    except FileNotFoundError:
        raise InputError("not-found", path=str(path)) from None
    except OSError as error:
        raise InputError("unreadable", path=str(path), why=error.strerror or "") from None
    text = (
        None if len(data) > _MAX_TEXT_BYTES or data.startswith((b"%PDF", b"PK")) else decode(data)
    )
    if text is None:
        raise InputError("not-text", path=str(path))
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
