"""The folder that a program runs in: its own files, and nothing left by an earlier run."""

import os
from binascii import b2a_base64
from io import FileIO

_MAX_TOLD_FILES = 100
_MAX_TOLD_BYTES = 500_000


def read_tree(folder: str, prefix: str = "") -> dict[str, bytes]:
    files = {}
    for entry in os.scandir(folder):
        if entry.is_dir(follow_symlinks=False):
            files.update(read_tree(entry.path, f"{prefix}{entry.name}/"))
        elif entry.is_file(follow_symlinks=False):
            with FileIO(entry.path) as file:
                files[prefix + entry.name] = file.read()
    return files


def changes(folder: str, before: dict[str, bytes], working: str) -> dict[str, object]:
    """What a run did to the folder, with names as the program sees them from `working`."""

    def seen(name: str) -> str:
        return os.path.relpath(os.path.join(folder, name), working).replace(os.sep, "/")

    now, room, written = read_tree(folder), _MAX_TOLD_BYTES, {}
    for name in sorted(name for name in now if now[name] != before.get(name))[:_MAX_TOLD_FILES]:
        data = now[name]
        if len(data) > room:
            from hashlib import sha256

            data = data[: room // 2] + f"\n… {sha256(data).hexdigest()}\n".encode()
        room = max(room - len(data), 0)
        written[seen(name)] = b2a_base64(data, newline=False).decode()
    removed = sorted(before.keys() - now.keys())[:_MAX_TOLD_FILES]
    return {"written": written, "removed": [*map(seen, removed)]}


def restore(folder: str, files: dict[str, bytes]) -> None:
    for name in files.keys() - _sweep(folder, "", files):
        path = os.path.join(folder, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(files[name])


def _sweep(folder: str, prefix: str, files: dict[str, bytes]) -> set[str]:
    """Remove all but the files that are still as they came, and name those."""
    intact = set()
    for entry in list(os.scandir(folder)):
        name = prefix + entry.name
        if entry.is_dir(follow_symlinks=False):
            inside = _sweep(entry.path, name + "/", files)
            intact |= inside
            if not inside:
                os.rmdir(entry.path)
        elif name in files and _holds(entry, files[name]):
            intact.add(name)
        else:
            os.unlink(entry.path)
    return intact


def _holds(entry: "os.DirEntry[str]", data: bytes) -> bool:
    if not entry.is_file(follow_symlinks=False) or entry.stat().st_size != len(data):
        return False
    with FileIO(entry.path) as file:
        return file.read() == data
