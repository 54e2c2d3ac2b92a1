"""A text that a teacher hands in: a statement, examples, or a notebook."""

import re
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from graders.authoring.formats import jupyter
from graders.authoring.handout import notebook
from graders.authoring.material import Passage
from graders.errors import InputError
from graders.text import as_typed, decode

_MAX_TEXT_BYTES, _MAX_NOTEBOOK_BYTES = 1_000_000, 20_000_000
_NOT_TEXT = (b"%PDF", b"PK\x03", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_NOTEBOOK = re.compile(r'\s*\{\s*"(cells|nbformat|metadata)"')


class TeacherFile(Struct, frozen=True):
    path: Path
    text: str

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix.lower() == ".ipynb" or bool(_NOTEBOOK.match(self.text))

    def passages(self, lang: str) -> list[Passage]:
        if self.is_notebook:
            return jupyter.passages_in(self.text, self.path, lang)
        return [Passage(self.path, self.text, is_code=self.path.suffix.lower() == ".py")]

    def as_markdown(self, language: str, is_correction: Callable[[str], bool]) -> str:
        """`is_correction` is asked about each cell of a notebook."""
        if self.is_notebook:
            return notebook.markdown(self.text, str(self.path), language, is_correction)
        return self.text


def read(path: Path) -> TeacherFile:
    # A notebook's outputs hold pictures.
    most = _MAX_NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else _MAX_TEXT_BYTES
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise InputError("not-found", path=str(path)) from None
    except OSError as error:
        raise InputError("unreadable", path=str(path), why=error.strerror or "") from None
    text = None if len(data) > most or data.startswith(_NOT_TEXT) else decode(data)
    if text is None:
        raise InputError("not-text", path=str(path))
    if not text.strip():
        raise InputError("empty-file", path=str(path))
    return TeacherFile(path, as_typed(text))
