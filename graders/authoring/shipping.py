"""This very engine, packed to travel with an export, so that marks cannot drift."""

import base64
import hashlib
import io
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

# A platform installs these on every run, and grading one submission needs none of them.
_UNUSED = ("pytest", "openpyxl", "watchfiles", "rich", "markdown-it-py", "pip", "flask", "waitress")
_SERVER = ("manylinux_2_28_x86_64", "manylinux_2_17_x86_64", "manylinux2014_x86_64")


def engine() -> Files:
    return package() | {"requirements.txt": "\n".join([*_requirements(_UNUSED), ""]).encode()}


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
    """The one for which `libraries` are built."""
    return platform.machine() if _runs_here(python) else "x86_64"


def libraries(python: str) -> Files:
    """For a Linux server that has neither pip nor a network. Some hold compiled code."""
    # Written for Linux, whatever system pip would test the markers against.
    needed = [r.partition(";")[0] for r in _requirements((*_UNUSED, "jinja2"))]
    return _installed(needed) if _runs_here(python) else _downloaded(needed, python)


def zipped(files: Files, executable: Collection[str] = ()) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the modes would be ignored.
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _requirements(unused: tuple[str, ...] = ()) -> list[str]:
    listed = metadata.requires("croupier") or ()
    return [r for r in listed if "extra ==" not in r and not r.startswith(unused)]


def _hashed(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def _runs_here(python: str) -> bool:
    return sys.platform == "linux" and python == "{}.{}".format(*sys.version_info)


def _installed(requirements: list[str]) -> Files:
    files, waiting, seen = {}, list(requirements), set()
    while waiting:
        name = re.split(r"[^\w.-]", waiting.pop())[0]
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
