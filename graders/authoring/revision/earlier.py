"""An exercise as it stands in its course, and what becomes of each file when it is made again."""

import itertools
from pathlib import Path
from typing import Self

from msgspec import Struct

from graders.authoring.material import Passage
from graders.authoring.revision import merge, origin
from graders.authoring.revision.origin import Origin
from graders.course import CONTENT_FOLDERS, Course, content_files, examples, program
from graders.course.model import Exercise, Spec
from graders.errors import InputError
from graders.results import Phrase, say
from graders.submission.files import Files
from graders.text import decode

_OF_EXAMPLES = (examples.FILE_NAME, program.EXAMPLES_FILE)


def files_of(course: Path, name: str) -> Files:
    """By their path in the course."""
    return {
        f"{kind}/{name}/{file}": data
        for kind in CONTENT_FOLDERS
        for file, data in content_files(course / kind / name).items()
    }


class Earlier(Struct, frozen=True):
    exercise: Exercise
    files: Files
    origin: Origin | None

    @classmethod
    def of(cls, course: Path, name: str) -> Self | None:
        folders = [course / kind / name for kind in CONTENT_FOLDERS]
        if not (present := [folder for folder in folders if folder.exists()]):
            return None
        if not (course / "specs" / name / "exercise.yaml").is_file():
            raise InputError("exercise-exists", path=str(present[0]))
        exercise = Course(course).exercise(name)
        if exercise.is_kit:
            raise InputError("exercise-exists", path=str(present[0]))
        return cls(exercise, files_of(course, name), origin.of(course, name))

    def added_examples(self) -> list[Passage]:
        return [Passage(self.exercise.root / path, text) for path, text in self._added().items()]

    def without_added(self, made: Files) -> Files:
        """Those stay the teacher's own, or the next run would take them for gone from the material."""
        added = {path: text for path, text in self._added().items() if path in made}
        return made | {p: merge.without(made[p].decode(), added[p]).encode() for p in added}

    def _added(self) -> dict[str, str]:
        paths = (f"specs/{self.exercise.id}/{file}" for file in _OF_EXAMPLES)
        texts = {
            p: merge.added(self._before(p), decode(self.files.get(p, b"")) or "") for p in paths
        }
        return {path: text for path, text in texts.items() if text.strip()}

    def require_same_subject(self, new: Spec) -> None:
        """An id that was used again by mistake must not cost the other exercise."""
        old = self.exercise.spec
        is_same = {*old.called_names} & {*new.called_names} or (old.program and new.program)
        if not (is_same and old.entry == new.entry):
            raise InputError("another-exercise", path=str(self.exercise.spec_folder))

    def merged_with(self, made: Files) -> tuple[Files, list[Phrase]]:
        files, told = dict[str, bytes | None](), [say("new.again")]
        for path in self.files | made:
            files[path], is_clash = self._merged(path, made.get(path))
            if is_clash and path.startswith("reference/"):
                files[aside := self._aside(path)], files[path] = self.files[path], made[path]
                told.append(say("new.set-aside", path=self._at(path), aside=self._at(aside)))
            elif is_clash:
                told.append(say("new.kept", path=self._at(path)))
        told += self._overruled(made)
        if any(self.files.get(p) != files[p] for p in files if p.startswith("reference/")):
            # Those inputs tell the other solution from its mutants, and may not fit this one.
            files[f"specs/{self.exercise.id}/{examples.FOUND_FILE}"] = None
        return {path: data for path, data in files.items() if data is not None}, told

    def _overruled(self, made: Files) -> list[Phrase]:
        path = f"specs/{self.exercise.id}/exercise.yaml"
        edited, now = decode(self.files[path]) or "", made[path].decode()
        keys = ", ".join(merge.overruled_keys(self._before(path), edited, now))
        return [say("new.kept-keys", path=self._at(path), keys=keys)] if keys else []

    def _merged(self, path: str, now: bytes | None) -> tuple[bytes | None, bool]:
        """With whether the teacher's version was kept against a new one."""
        own, made = self.files.get(path), self.origin or Origin(format=1)
        if own == now or made.made(path, now):
            return own, False
        if made.made(path, own) or own is None:
            return now, False
        edited, new = decode(own), decode(now or b"")
        text = None if edited is None or new is None else self._merged_text(path, edited, new)
        return (own, now is not None) if text is None else (text.encode(), False)

    def _merged_text(self, path: str, edited: str, now: str) -> str | None:
        folder, before = f"specs/{self.exercise.id}/", self._before(path)
        if path.removeprefix(folder) in _OF_EXAMPLES:
            return merge.paragraphs(before, edited, now)
        if path == f"{folder}exercise.yaml":
            return merge.keys(before or None, edited, now)
        return merge.lines(before, edited, now) if before and now else None

    def _before(self, path: str) -> str:
        return self.origin.texts.get(path, "") if self.origin else ""

    def _aside(self, path: str) -> str:
        name = self.exercise.id
        file = path.removeprefix(f"reference/{name}/")
        paths = (f"specs/{name}/replaced/{number}/{file}" for number in itertools.count(1))
        return next(one for one in paths if one not in self.files)

    def _at(self, path: str) -> str:
        return str(self.exercise.root / path)
