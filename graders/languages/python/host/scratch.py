"""The folder that a program runs in: its own files, and nothing left by an earlier run."""

import os


def read_tree(folder: str, prefix: str = "") -> dict[str, bytes]:
    files = {}
    for entry in os.scandir(folder):
        if entry.is_dir():
            files.update(read_tree(entry.path, f"{prefix}{entry.name}/"))
        else:
            with open(entry.path, "rb", buffering=0) as file:
                files[prefix + entry.name] = file.read()
    return files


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
    with open(entry.path, "rb", buffering=0) as file:
        return file.read() == data
