"""The libraries that a site holds: the engine's, and the packages that its exercises use."""

import io
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from graders.cache import write_atomically
from graders.errors import InputError
from graders.pinned import HYPOTHESIS
from graders.submission.files import Files
from graders.web import runtime

# Compiled for Pyodide, so they cannot be copied from this machine.
PINNED = {
    f"hypothesis=={HYPOTHESIS}": "be5175826f8251ce0e3313245df72b1f0f3a81142c9cfc40b0eb58c8398a2bbe",
    "msgspec==0.23.0": "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
}
# Plain Python, or with compiled parts that only make them faster.
COPIED = (
    *("charset-normalizer", "defusedxml", "jinja2", "markupsafe", "pyyaml"),
    *("sortedcontainers", "svgelements"),
)
_COMPILED = (".so", ".pyd", ".dylib", ".dll")
_UNUSED = re.compile(r"hypothesis/extra/hypofuzz/|.*/(tests|sboms)/|.*\.(pyi|pyc|c|h|a|pth)$")
_PIP = ["download", "--no-deps", "--only-binary", ":all:"]
_PIP += ["--python-version", runtime.PYTHON, "--platform", runtime.PLATFORM]


def of_engine(given: Path | None) -> Files:
    files: Files = {}
    for requirement, pinned in PINNED.items():
        try:
            files |= _unpacked(_wheel(requirement, given, pinned))
        except LookupError as error:
            command = " ".join(["pip", *_PIP, *PINNED])
            raise InputError("no-wheel", why=str(error), command=command) from None
    for name in COPIED:
        files |= _installed(metadata.distribution(name))
    return files


def of_package(package: str, exercise_id: str, given: Path | None) -> Files:
    """With what it requires, at the versions that grade on this machine."""
    waiting, seen, files = metadata.packages_distributions().get(package, [])[:], set(), Files()
    if not waiting:
        raise InputError("missing-package", package=package)
    while waiting:
        found = next(iter(metadata.distributions(name=waiting.pop())), None)
        if not found or (name := _plain(found.name)) in seen:
            continue
        seen.add(name)
        waiting += (re.split(r"[^\w.-]", r)[0] for r in found.requires or () if "extra ==" not in r)
        if name in map(_plain, COPIED) or not any(f.suffix in _COMPILED for f in found.files or ()):
            files |= _installed(found)
            continue
        try:
            files |= _unpacked(_wheel(f"{name}=={found.version}", given, None))
        except LookupError:
            raise InputError(
                "web-package",
                exercise=exercise_id,
                package=found.name,
                installed=found.version,
                version=runtime.VERSION,
            ) from None
    return files


def _wheel(requirement: str, given: Path | None, pinned: str | None) -> bytes:
    """With no pinned hash, a wheel that the teacher gives may be of any version."""
    name, _, version = requirement.partition("==")

    def among(paths: Iterable[Path]) -> bytes | None:
        wheels = (path.read_bytes() for path in sorted(paths))
        return next((w for w in wheels if pinned in (None, runtime.sha256(w))), None)

    exact = f"{name}-{version}-*{runtime.PLATFORM}.whl"
    home = given.parent if given and given.is_file() else given
    if wheel := among(home.glob(f"{name}-*{runtime.PLATFORM}.whl") if home else ()):
        return wheel
    if wheel := among(runtime.store().glob(exact)):
        return wheel
    with tempfile.TemporaryDirectory(prefix="croupier-") as folder:
        command = [sys.executable, "-m", "pip", *_PIP, "--retries", "1", "--dest", folder]
        done = subprocess.run([*command, requirement], capture_output=True, check=False)
        for path in Path(folder).glob("*.whl"):
            if wheel := among([path]):
                write_atomically(runtime.store() / path.name, wheel)
                return wheel
            raise LookupError(f"{path.name}: SHA-256 ≠ {pinned}")
    complaints = re.findall(r"ERROR: (.*)", text := done.stderr.decode(errors="replace"))
    raise LookupError((complaints or [text])[-1].strip()[-300:])


def _unpacked(wheel: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        names = (n for n in archive.namelist() if not (n.endswith("/") or _UNUSED.match(n)))
        return {name: archive.read(name) for name in names}


def _installed(distribution: metadata.Distribution) -> Files:
    return {
        file.as_posix(): file.read_binary()
        for file in distribution.files or ()
        if ".." not in file.parts
        and file.suffix not in _COMPILED
        and file.name not in ("direct_url.json", "INSTALLER", "REQUESTED")
        and not _UNUSED.match(file.as_posix())
    }


def _plain(name: str) -> str:
    """As in the name of a wheel."""
    return re.sub(r"[-_.]+", "_", name).lower()
