"""This very engine, packed to travel with an export, so that marks cannot drift."""

import base64
import hashlib
import io
import math
import platform
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Collection
from importlib import metadata
from pathlib import Path

from graders.course import content_files, kits
from graders.errors import InputError
from graders.submission.files import Files
from graders.version import __version__

# What grading one submission needs. Nothing else is installed on a platform, or sent to it.
_TO_GRADE = {
    *("charset-normalizer", "click", "colorama", "defusedxml", "filelock", "hypothesis"),
    *("msgspec", "pexpect", "platformdirs", "psutil", "py-landlock", "pyyaml", "svgelements"),
    *("tree-sitter", "tree-sitter-java"),
}
_FOR_HTML = {"jinja2", "pygments"}
_FOR_TESTS = {"pytest"}
_FOR_TEACHERS = {"babel", "tzdata"}
"""Large, and only of use to date a class's work."""
_NOT_IN_A_JAIL = re.compile(
    r"graders/(authoring|batch|review|similarity|web)/|hypothesis/extra/hypofuzz/|yaml/_yaml\."
    r"|(.*/)?(tests?|sboms)/|.*\.(pyi|c|h)$|.*\.dist-info/RECORD$"
    # pytest only colours Python and differences.
    r"|pygments/lexers/(?!(__init__|_mapping|python|diff)\.py)"
)
_SERVER = ("manylinux_2_28_x86_64", "manylinux_2_17_x86_64", "manylinux2014_x86_64")
_DEFAULT_POST_MEGABYTES = 8


def engine(has_tests: bool) -> Files:
    needed = _requirements(_TO_GRADE | _FOR_HTML | (_FOR_TESTS if has_tests else set()))
    return package() | {"requirements.txt": "\n".join([*needed, ""]).encode()}


def standalone(python: str, has_tests: bool) -> bytes:
    """A zip that grades on a Linux server with neither pip nor a network. It holds compiled code."""
    # Written for Linux, whatever system pip would test the markers against.
    names = _TO_GRADE | (_FOR_TESTS if has_tests else set())
    needed = [requirement.partition(";")[0] for requirement in _requirements(names)]
    files = package() | (_installed(needed) if _runs_here(python) else _downloaded(needed, python))
    return zipped({name: data for name, data in files.items() if not _NOT_IN_A_JAIL.match(name)})


def post_size_needed(files: Files) -> int | None:
    """In PHP's megabytes, if its default is too low: VPL saves all files at once, in base64."""
    size = sum(len(data) for data in files.values()) * 4 / 3
    megabytes = math.ceil(size / (1 << 20))
    return megabytes if megabytes > _DEFAULT_POST_MEGABYTES else None


def package() -> Files:
    """Without the bundled course, nor the pages of a site."""
    files = content_files(Path(__file__).parent.parent)
    left_out = ("_course/", "web/static/")
    return {f"graders/{n}": data for n, data in files.items() if not n.startswith(left_out)}


def wheel(kit: Files) -> tuple[str, bytes]:
    """Its name and content. The names `grade` and `graders` on PyPI belong to other projects."""
    home = f"croupier-{__version__}.dist-info"
    facts = ["Metadata-Version: 2.1", "Name: croupier", f"Version: {__version__}"]
    facts += [f"Requires-Python: {metadata.metadata('croupier')['Requires-Python']}"]
    facts += [f"Requires-Dist: {requirement}" for requirement in _requirements()]
    points = metadata.distribution("croupier").entry_points
    texts = {
        "METADATA": facts,
        "WHEEL": ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"],
        "entry_points.txt": [f"[{p.group}]\n{p.name} = {p.value}" for p in points],
    }
    files = package() | {f"{home}/{n}": "\n".join([*t, ""]).encode() for n, t in texts.items()}
    files[f"graders/{kits.SHIPPED_WITH}"] = kits.fingerprint(kit).encode()
    record = [f"{name},sha256={_hashed(data)},{len(data)}" for name, data in files.items()]
    files[f"{home}/RECORD"] = "\n".join([*record, f"{home}/RECORD,,", ""]).encode()
    return f"croupier-{__version__}-py3-none-any.whl", zipped(files)


def processor(python: str) -> str:
    """The one for which `standalone` is built."""
    return platform.machine() if _runs_here(python) else "x86_64"


def zipped(files: Files, executable: Collection[str] = ()) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the modes would be ignored.
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _requirements(names: Collection[str] | None = None) -> list[str]:
    """By default, all that a student may need."""
    listed = [r for r in metadata.requires("croupier") or () if "extra ==" not in r]
    if names is None:
        return [r for r in listed if _name_in(r) not in _FOR_TEACHERS]
    return [r for r in listed if _name_in(r) in names]


def _name_in(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0].lower()


def _hashed(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def _runs_here(python: str) -> bool:
    return sys.platform == "linux" and python == "{}.{}".format(*sys.version_info)


def _installed(requirements: list[str]) -> Files:
    files, waiting, seen = {}, list(requirements), set()
    while waiting:
        name = _name_in(waiting.pop())
        found = next(iter(metadata.distributions(name=name)), None)
        if found and name not in seen:
            seen.add(name)
            waiting += (r for r in found.requires or () if "extra ==" not in r)
            for file in found.files or ():
                if not {"..", "__pycache__"} & set(file.parts) and file.name != "direct_url.json":
                    files[file.as_posix()] = file.read_binary()
    return files


def _downloaded(requirements: list[str], python: str) -> Files:
    with tempfile.TemporaryDirectory(prefix="croupier-") as folder:
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        command += ["--target", folder, "--python-version", python, "--only-binary", ":all:"]
        command += [f"--platform={name}" for name in _SERVER]
        done = subprocess.run(
            [*command, *requirements], capture_output=True, text=True, check=False
        )
        if done.returncode:
            why = done.stderr.strip().rpartition("\n")[2]
            raise InputError("no-libraries", python=python, why=why)
        files = content_files(Path(folder))
        return {name: data for name, data in files.items() if not name.startswith("bin/")}
