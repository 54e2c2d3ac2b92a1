"""Puts a site together, and writes it over the last one."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import jinja2
from msgspec import Struct

from graders.authoring import exports, packed_engine
from graders.authoring.handout import packet
from graders.course import Course, content_files
from graders.course.model import Exercise
from graders.messages import LANGUAGES, catalogue
from graders.results import Phrase, say
from graders.submission.files import Files
from graders.web import contents, libraries, runtime

MANIFEST = "site.json"
_HERE = Path(__file__).parent
_NOT_IN_A_BROWSER = re.compile(
    r"graders/(authoring|batch|cli|review|similarity|languages/java/host)/"
)
_LICENCE = re.compile(r"([^/]+)\.dist-info/(.*/)?(LICEN[CS]E|COPYING|NOTICE)[^/]*", re.IGNORECASE)


class Site(Struct, frozen=True):
    """Of the exercises and assignments called `names`."""

    course: Course
    names: Sequence[str]
    lang: str | None
    seed: int
    sandbox: str

    def files(self, pyodide: Path | None, announce: Callable[[Phrase], None]) -> Files:
        exercises = contents.chosen(self.course, self.names)
        packet.require_no_leak(exercises)
        python = runtime.files(pyodide, announce)
        packages = _packages(exercises, pyodide)
        engine = _engine(pyodide, packages)
        kits = {}
        for exercise in exercises:
            announce(say("export.freezing", exercise=exercise.id))
            kits[exercise.id] = contents.frozen(self.course, exercise, self.seed, self.sandbox)
        app = content_files(_HERE / "static") | {
            "page/trace.js": (_HERE.parent / "report/templates/trace.js").read_bytes(),
            "engine.zip": packed_engine.zipped(engine),
            "course.zip": packed_engine.zipped(
                {n: d for kit in kits.values() for n, d in kit.items()}
            ),
        }
        # A folder's name changes with its content, so that no cache mixes two exports.
        homes = {"app": f"app-{_digest(app)}/", "python": f"python-{runtime.VERSION}/"}
        files = {homes["app"] + name: data for name, data in app.items()}
        # Some servers do not know that .mjs is JavaScript.
        files |= {homes["python"] + n.replace(".mjs", ".js"): data for n, data in python.items()}
        assigned = [name for name in self.names if name in self.course.assignments]
        facts = homes | {
            "lang": self.lang,
            "words": {lang: _words(lang) for lang in LANGUAGES},
            "exercises": [contents.described(self.course, e, kits[e.id]) for e in exercises],
            "assignments": [contents.assignment(self.course, n) for n in dict.fromkeys(assigned)],
            "sizes": {n: len(data) for n, data in files.items() if n.endswith((".zip", ".wasm"))},
            "engine": _digest(engine | python),
            "compiled": [name for name in packages if name.endswith(".so")],
        }
        return _with_pages(files, facts, app, engine)


def _packages(exercises: list[Exercise], pyodide: Path | None) -> Files:
    needed = {name: e.id for e in exercises for name in contents.packages(e)}
    files: Files = {}
    for name, exercise_id in needed.items():
        files |= libraries.of_package(name, exercise_id, pyodide)
    return files


def _engine(pyodide: Path | None, packages: Files) -> Files:
    own = {n: data for n, data in packed_engine.package().items() if not _NOT_IN_A_BROWSER.match(n)}
    return own | packages | libraries.of_engine(pyodide)


def _with_pages(files: Files, facts: dict[str, Any], app: Files, engine: Files) -> Files:
    """Adds the files at the top of the site, which name all the others."""
    modules = [name for name in app if re.fullmatch(r"(page|vendor)/.*\.js", name)]
    files = files | {
        "index.html": _filled("index.html", site=facts, modules=modules),
        "licences.txt": _licences(engine),
    }
    files["offline.js"] = _filled("offline.js", version=_digest(files), files=sorted(files))
    files[".nojekyll"] = b""
    return files | {MANIFEST: json.dumps({"format": 1, "files": sorted(files)}).encode()}


def earlier_files(out: Path) -> list[str]:
    """What the last export wrote there. A place that holds anything but a site is refused."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        listed = json.loads((out / MANIFEST).read_bytes())["files"]
        if "offline.js" in listed:
            return [name for name in listed if (out / name).resolve().is_relative_to(out.resolve())]
    exports.refuse_to_overwrite(out)
    return []


def write(files: Files, out: Path) -> None:
    """Files that the teacher has put beside an earlier site are kept."""
    stale = [out / name for name in earlier_files(out) if name not in files]
    exports.write(files, out)
    for path in stale:
        path.unlink(missing_ok=True)
        with suppress(OSError):
            for folder in path.relative_to(out).parents[:-1]:
                (out / folder).rmdir()


def _digest(files: Files) -> str:
    listing = [(name, runtime.sha256(data)) for name, data in sorted(files.items())]
    return runtime.sha256(json.dumps(listing).encode())[:12]


def _words(lang: str) -> dict[str, str]:
    return {key[4:]: text for key, text in catalogue(lang).items() if key.startswith("web.")}


def _filled(name: str, **values: Any) -> bytes:
    loader = jinja2.FileSystemLoader(_HERE / "templates")
    environment = jinja2.Environment(loader=loader, autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    return environment.get_template(name).render(values).encode()


def _licences(engine: Files) -> bytes:
    texts = [_filled("licences.txt", version=runtime.VERSION)]
    texts.append((_HERE / "static/vendor/licences.txt").read_bytes())
    for name, text in sorted(engine.items()):
        if found := _LICENCE.fullmatch(name):
            texts.append(f"==== {found[1]} ====\n\n".encode() + text)
    return b"\n\n".join(texts)
