"""A teacher who makes the exercise `tp` in the course `c`, hands it out and marks a program."""

import shutil

from support import cli, cli_json
from week import write_texts

COUNT = """def count(words, n):
    total = 0
    for word in words:
        if len(word) >= n:
            total += 1
    return total
"""


def new(folder, texts, *options):
    """The first file is the solution. `statement.*`, `examples.*` and `starter.*` are used."""
    write_texts(folder, texts)
    for name in texts:
        if (role := name.partition(".")[0]) in ("statement", "examples", "starter"):
            options += (f"--{role}", name)
    return cli("new", "tp", "--from", next(iter(texts)), "--course", "c", *options, cwd=folder)


def made(folder, texts, *options):
    done = new(folder, texts, *options)
    assert done.returncode == 0, done.stderr
    return " ".join(done.stdout.split())


def export(folder, target="student", out="kit"):
    return cli("export", target, "tp", "--course", "c", "--out", out, cwd=folder)


def kit_text(folder):
    shutil.rmtree(folder / "kit", ignore_errors=True)
    done = export(folder)
    assert done.returncode == 0, done.stderr
    paths = (p for p in (folder / "kit").rglob("*") if p.is_file() and p.suffix != ".whl")
    return "\n".join(f"{path.name}\n{path.read_text(encoding='latin-1')}" for path in paths)


def refusal(folder, target="student"):
    done = export(folder, target, "refused")
    assert done.returncode == 2 and not (folder / "refused").exists(), done.stdout
    return " ".join(done.stderr.split())


def mark(folder, program, course="c", name="tp.py"):
    shutil.rmtree(folder / "work", ignore_errors=True)
    write_texts(folder / "work", program if isinstance(program, dict) else {name: program})
    return cli_json("work", "--course", course, "--exercise", "tp", cwd=folder)[1]["score"]
