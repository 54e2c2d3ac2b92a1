"""`grade export`: kits, repositories with their CI, and platform bundles."""

import io
import zipfile
from importlib import metadata
from pathlib import Path

from graders import submission
from graders.authoring.kit import kit
from graders.cache import write_atomically
from graders.course import Course, content_files, statement, write_files
from graders.errors import InputError
from graders.messages import LANGUAGES
from graders.report.words import Words

_BUNDLES = Path(__file__).with_name("bundles")
_EXECUTABLE = ("setup.sh", "run_autograder")
_WORKFLOWS = {"github": ".github/workflows/grade.yml", "gitlab": ".gitlab-ci.yml"}
# A platform installs these on every run, and grading one submission needs none of them.
_UNUSED = ("pytest", "openpyxl", "watchfiles", "rich")


def files_for(
    target: str, course: Course, exercise_id: str, lang: str | None, seed: int, sandbox: str
) -> dict[str, bytes]:
    exercise = course.exercise(exercise_id)
    flags = (
        f"--exercise {exercise_id}"
        + (f" --lang {lang}" if lang else "")
        + (f" --seed {seed}" if seed else "")
    )

    def filled(name: str) -> bytes:
        text = (_BUNDLES / name).read_text(encoding="utf-8").replace("@flags@", flags)
        return text.replace("@java@", str(bool(exercise.spec.java_entry)).lower()).encode()

    if target == "gradescope":
        # Only staff see this bundle, so it has the reference and the hidden checks.
        scripts = {name: filled(name) for name in _EXECUTABLE}
        return scripts | _under("course/", course.pack(exercise_id)) | _engine()
    public = kit(exercise, lang, seed, sandbox)
    if target == "classroom50":
        return {"autograder.py": filled("autograder.txt")} | _under("course/", public) | _engine()
    work = dict(submission.starter(exercise).files)
    for language in LANGUAGES:
        work[Words(language)("start.statement")] = statement(exercise, language).encode()
    if target == "student":
        return (
            public
            | work
            | {"README.md": filled("kit.md").replace(b"@entry@", exercise.spec.entry.encode())}
        )
    tools = _under(".croupier/", _under("course/", public) | _engine())
    return {_WORKFLOWS[target]: filled(f"{target}.yml")} | tools | work


def refuse_to_overwrite(out: Path) -> None:
    if out.exists() and not (out.is_dir() and all(path.name == ".git" for path in out.iterdir())):
        raise InputError("occupied", path=str(out))


def write(files: dict[str, bytes], out: Path) -> None:
    if out.suffix.lower() != ".zip":
        write_files(out, files)
        for name in files.keys() & set(_EXECUTABLE):
            (out / name).chmod(0o755)
        return
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the modes would be ignored.
            member.external_attr = (0o100755 if name in _EXECUTABLE else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    write_atomically(out, data.getvalue())


def _engine() -> dict[str, bytes]:
    """A bundle carries this very engine, so that marks cannot drift, but not its own course."""
    package = content_files(Path(__file__).parent.parent)
    needed = [
        r
        for r in metadata.requires("croupier") or ()
        if "extra ==" not in r and not r.startswith(_UNUSED)
    ]
    own = {name: data for name, data in package.items() if not name.startswith("_course/")}
    return _under("graders/", own) | {"requirements.txt": "\n".join([*needed, ""]).encode()}


def _under(prefix: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {prefix + name: data for name, data in files.items()}
