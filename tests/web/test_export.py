"""`grade export web`. Pyodide's releases are stood in for by a local server."""

import io
import os
import shutil
import socket
import tarfile
import zipfile

import pytest
from support import ROOT, cli, replace_in

from graders.course import content_files, write_files
from graders.web import runtime

pytestmark = pytest.mark.slow


@pytest.fixture
def export(school, tmp_path):
    """Never from Pyodide's real address: by default, from a port that nothing listens on."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}/"

        def run(*arguments, course=school / "cours", **env):
            env = {"CROUPIER_PYODIDE_URL": nowhere, "no_proxy": "127.0.0.1"} | env
            arguments += ("--out", tmp_path / "site", "--course", course)
            return cli("export", "web", *arguments, env=env)

        yield run


def refusal(done, tmp_path):
    assert done.returncode == 2 and not (tmp_path / "site").exists(), done
    return done.stderr


def test_a_site_is_small_and_holds_nothing_of_the_teachers(school):
    files = content_files(school / "www/classe")
    assert sum(map(len, files.values())) < 25_000_000
    for name in [name for name in files if name.startswith("app-") and name.endswith(".zip")]:
        with zipfile.ZipFile(io.BytesIO(files.pop(name))) as archive:
            files |= {member: archive.read(member) for member in archive.namelist()}
    assert b"moyenne" in files["specs/moyenne/exercise.yaml"]
    solutions = content_files(ROOT / "reference").items()
    starters = b"".join(content_files(ROOT / "student_template").values())
    lines = {
        line.strip()
        for name, data in solutions
        if name.endswith(".py")
        for line in data.split(b"\n")
    }
    secrets = {line for line in lines if len(line) > 45 and b" = " in line and line not in starters}
    secrets |= {b"cumul_secret", b"reste_secret", b"age_secret", b"fichier_secret"}
    secrets |= {b"hidden_secret", b"secret_check", b"bonus.secret", b"ecart == 12"}
    everything = b"".join(data for name, data in files.items() if not name.startswith("python-"))
    assert [secret for secret in secrets if secret in everything] == []
    assert all(name in files["licences.txt"] for name in (b"Pyodide", b"codemirror", b"msgspec"))


def test_pyodide_is_downloaded_once_and_checked(export, serving, pyodide, tmp_path):
    (tmp_path / "www").mkdir()
    for file, names in {"good.tar": runtime.HASHES, "bad.tar.bz2": ["pyodide.mjs"]}.items():
        with tarfile.open(tmp_path / "www" / file, "w:" + file.partition(".tar.")[2]) as archive:
            for name in names:
                archive.add(pyodide / name, f"pyodide/{name}")
    cache = {"CROUPIER_CACHE": str(tmp_path / "cache")}
    assert "npm install pyodide@" in refusal(export("tarif", **cache), tmp_path)
    with serving(tmp_path / "www") as (address, asked):
        done = export("tarif", CROUPIER_PYODIDE_URL=f"{address}/bad.tar.bz2", **cache)
        assert "SHA-256" in refusal(done, tmp_path)
        good = {"CROUPIER_PYODIDE_URL": f"{address}/good.tar", **cache}
        no_pip = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "PIP_CONFIG_FILE": os.devnull}
        assert "pip download" in refusal(export("tarif", **good, **no_pip), tmp_path)
        assert export("tarif", **good).returncode == 0
        (tmp_path / "site/CNAME").write_text("mine")
        assert export("moyenne", **good, **no_pip).returncode == 0
        assert len(asked) == 2
    assert len([*(tmp_path / "site").glob("app-*")]) == 1
    assert (tmp_path / "site/CNAME").exists()


def test_a_wrong_copy_of_pyodide_is_refused(export, pyodide, tmp_path):
    assert "has no pyodide.mjs" in refusal(export("tarif", "--pyodide", tmp_path), tmp_path)
    copy = shutil.copytree(pyodide, tmp_path / "copy")
    replace_in(copy / "pyodide.mjs", runtime.VERSION, "0.1")
    assert "another SHA-256" in refusal(export("tarif", "--pyodide", copy), tmp_path)


def test_a_folder_that_is_no_site_is_left_alone(export, pyodide, tmp_path):
    write_files(tmp_path / "site", {"index.html": b"mine"})
    assert export("tarif", "--pyodide", pyodide).returncode == 2
    assert content_files(tmp_path / "site") == {"index.html": b"mine"}


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("specs/tarif/exercise.yaml", "tarif.py", "Tarif.java", "a browser can only run Python"),
        (
            "specs/tarif/exercise.yaml",
            "entry:",
            "packages: [psutil]\nentry:",
            "psutil, which holds compiled code",
        ),
        ("specs/tarif/exercise.yaml", "entry:", "packages: [absent_here]\nentry:", "absent_here"),
        ("reference/tarif/tarif.py", "print(", "import turtle\nprint(", "the module turtle"),
    ],
)
def test_what_a_browser_cannot_run_is_refused(
    export, school, pyodide, tmp_path, file, old, new, told
):
    course = shutil.copytree(school / "cours", tmp_path / "cours")
    (course / "reference/tarif/Tarif.java").write_text("class Tarif {}")
    replace_in(course / file, old, new)
    done = export("tarif", "--pyodide", pyodide, course=course, PIP_NO_INDEX="1")
    assert told in refusal(done, tmp_path)
