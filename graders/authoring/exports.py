"""`grade export`: kits, repositories with their CI, and platform bundles."""

import base64
import shlex
import sys
from pathlib import Path

from msgspec import Struct

from graders import submission
from graders.authoring import packed_engine
from graders.authoring.handout.packet import starters, statement_of
from graders.authoring.kit import kit
from graders.cache import write_atomically
from graders.course import Course, kits, write_files
from graders.errors import InputError
from graders.messages import LANGUAGES
from graders.report.words import Words
from graders.submission.files import Files

_BUNDLES = Path(__file__).with_name("bundles")
_EXECUTABLE = ("setup.sh", "run_autograder", "vpl_evaluate.sh")
_WORKFLOWS = {"github": ".github/workflows/grade.yml", "gitlab": ".gitlab-ci.yml"}


class Export(Struct, frozen=True):
    """Of the exercise or the assignment called `name`."""

    course: Course
    name: str
    lang: str | None
    seed: int
    sandbox: str

    @property
    def python(self) -> str:
        """Where the course declares none, the version under which its teacher checked it."""
        return self.course.settings.python or "{}.{}".format(*sys.version_info)

    @property
    def has_java(self) -> bool:
        return any("java" in submission.entries(e) for e in self.course.under(self.name))

    def files(self, target: str) -> Files:
        exercises = self.course.under(self.name)
        has_tests = any(exercise.spec.tests for exercise in exercises)
        if target == "gradescope":
            # Only staff see this bundle, so it has the reference and the hidden checks.
            scripts = {name: self._filled(name) for name in ("setup.sh", "run_autograder")}
            course = self.course.pack(*(exercise.id for exercise in exercises))
            return scripts | _under("course/", course) | packed_engine.engine(has_tests)
        frozen = kit(
            self.course,
            self.name,
            self.lang,
            self.python,
            self.seed,
            self.sandbox,
            hidden=target == "vpl",
        )
        if target == "vpl":
            # VPL sends this script for evaluations alone, and every other file for any run.
            packed = base64.encodebytes(packed_engine.zipped(frozen)).decode().rstrip()
            script = self._filled("vpl_evaluate.sh", course=packed)
            # Its editor would unpack a file called .zip.
            return {
                "vpl_evaluate.sh": script,
                "croupier.bin": packed_engine.standalone(self.python, has_tests),
            }
        tools = _under("course/", frozen) | packed_engine.engine(has_tests)
        if target == "classroom50":
            return {"autograder.py": self._filled("autograder.txt")} | tools
        work, entries = self._work()
        kits.remember(frozen)
        if target != "student":
            workflow = {_WORKFLOWS[target]: self._filled(f"{target}.yml")}
            return workflow | _under(".croupier/", tools) | work
        wheel, content = packed_engine.wheel(frozen)
        graded = [".", "--assignment", self.name] if self._is_assignment else entries
        listed = ", ".join(f"`{entry}`" for entry in entries)
        readme = self._filled("kit.md", entries=listed, graded=shlex.join(graded), wheel=wheel)
        return frozen | work | {"README.md": readme, wheel: content}

    @property
    def _is_assignment(self) -> bool:
        return self.name in self.course.assignments

    def _work(self) -> tuple[Files, list[str]]:
        files, entries = starters(self.course.under(self.name))
        for lang in LANGUAGES:
            text = statement_of(self.course, self.name, lang)
            files[Words(lang)("start.statement")] = text.encode()
        return files, entries

    def _filled(self, template: str, **values: str) -> bytes:
        flags = ["--assignment" if self._is_assignment else "--exercise", self.name]
        flags += ["--lang", self.lang] if self.lang else []
        flags += ["--seed", str(self.seed)] if self.seed else []
        values |= {"flags": shlex.join(flags), "python": self.python, "sandbox": self.sandbox}
        values |= {"java": str(self.has_java).lower()}
        text = (_BUNDLES / template).read_text(encoding="utf-8")
        for name, value in values.items():
            text = text.replace(f"@{name}@", value)
        return text.encode()


def refuse_to_overwrite(out: Path) -> None:
    if out.exists() and not (out.is_dir() and all(path.name == ".git" for path in out.iterdir())):
        raise InputError("occupied", path=str(out))


def write(files: Files, out: Path) -> None:
    if out.suffix.lower() == ".zip":
        write_atomically(out, packed_engine.zipped(files, _EXECUTABLE))
        return
    write_files(out, files)
    for name in files.keys() & set(_EXECUTABLE):
        (out / name).chmod(0o755)


def _under(prefix: str, files: Files) -> Files:
    return {prefix + name: data for name, data in files.items()}
