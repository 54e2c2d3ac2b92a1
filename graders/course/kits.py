"""Which kit a command uses without being told.

The folder that a teacher stands in may be a student's. So a kit that holds code, or that would
replace a bundled exercise, must be one that this user exported, installed or once asked for.
"""

import hashlib
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from graders.cache import cache_folder, write_atomically
from graders.course import BUNDLED, content_files
from graders.course.adaptation import FILE_NAME
from graders.course.model import FROZEN

SHIPPED_WITH = "kit.txt"
"""In the package that a kit's own wheel installs: the kit's fingerprint."""
_CODE = (".py", ".pyc", ".pyw", ".pyd", ".so")
_IN_A_REPOSITORY = ".croupier/course"


def around(folder: Path) -> Path | None:
    """The kit that this folder is, or is inside."""
    for home in (folder, *folder.parents):
        for root in (home, home / _IN_A_REPOSITORY):
            if _specs(root):
                return root if is_kit(root) else None
    return None


def is_kit(root: Path) -> bool:
    specs = _specs(root)
    return bool(specs) and all((spec / FROZEN).exists() for spec in specs)


def is_plain(root: Path) -> bool:
    """Whether it is mere data, about exercises that Croupier does not have."""
    if any((BUNDLED / "specs" / spec.name).exists() for spec in _specs(root)):
        return False
    paths = (path for spec in _specs(root) for path in spec.rglob("*"))
    return not any(path.suffix.lower() in _CODE or path.is_symlink() for path in paths)


def is_known(root: Path) -> bool:
    shipped = Path(__file__).parent.parent / SHIPPED_WITH
    found = fingerprint(_files(root))
    if not (_note(found).exists() or (shipped.exists() and shipped.read_text() == found)):
        return False
    # Neither of these is in the fingerprint, and Python would run both.
    for bytecode in [*root.glob("specs/**/__pycache__")]:
        shutil.rmtree(bytecode, ignore_errors=True)
    return not any(p.is_symlink() or p.name == "__pycache__" for p in root.glob("specs/**/*"))


def remember(kit: Path | Mapping[str, bytes]) -> None:
    note = _note(fingerprint(_files(kit) if isinstance(kit, Path) else kit))
    with suppress(OSError):
        if not note.exists():
            write_atomically(note, b"")


def fingerprint(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        content = hashlib.sha256(data.replace(b"\r\n", b"\n")).digest()
        digest.update(name.encode(errors="replace") + b"\0" + content)
    return digest.hexdigest()


def _specs(root: Path) -> list[Path]:
    return [spec.parent for spec in root.glob("specs/*/exercise.yaml")]


def _files(root: Path) -> dict[str, bytes]:
    files = {
        f"{folder}/{name}": data
        for folder in ("specs", "student_template")
        for name, data in content_files(root / folder).items()
    }
    settings = root / FILE_NAME
    return files | ({FILE_NAME: settings.read_bytes()} if settings.is_file() else {})


def _note(found: str) -> Path:
    return cache_folder() / "kits" / found
