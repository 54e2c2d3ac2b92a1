"""check50's share of the comparison: the three handout transcripts and three rules of pari."""

import json
import re
import shlex
import sys
from pathlib import Path
from typing import Any

import check50

RUNS = json.loads(Path(__file__).with_name("runs.json").read_text(encoding="utf-8"))
IS_JAVA = Path(__file__).with_name("java").exists()
PYTHON = shlex.quote(sys.executable)


def _play(name: str) -> None:
    outputs, inputs = RUNS[name]
    process: Any = check50.run("java Tp2" if IS_JAVA else f"{PYTHON} pari.py")
    for output, typed in zip(outputs, [*inputs, None], strict=True):
        process.stdout(r"\s+".join(map(re.escape, output.split())), output.strip())
        if typed is not None:
            process.stdin(typed, prompt=False)
    process.exit(0)


def _rule(name: str, first: int, second: int) -> None:
    if IS_JAVA:
        check50.run(f"java Rules {name} {first} {second}").stdout("true").exit(0)
    else:
        code = f"import pari; print(pari.{name}({first}, {second}))"
        check50.run(f"{PYTHON} -c '{code}'").stdout("True").exit(0)


@check50.check()
def ready() -> None:
    """exists and compiles"""
    if IS_JAVA:
        check50.include("Rules.java")
        check50.run("javac -encoding UTF-8 *.java").exit(0, timeout=60)
    else:
        check50.exists("pari.py")


@check50.check(ready)
def seed_55() -> None:
    """seed 55"""
    _play("seed-55")


@check50.check(ready)
def seed_9876543() -> None:
    """seed 9876543"""
    _play("seed-9876543")


@check50.check(ready)
def seed_96() -> None:
    """seed 96"""
    _play("seed-96")


@check50.check(ready)
def pair() -> None:
    """estUnePaire"""
    _rule("estUnePaire", 0, 13)


@check50.check(ready)
def same_suit() -> None:
    """sontMemeCouleur"""
    _rule("sontMemeCouleur", 0, 12)


@check50.check(ready)
def sequence() -> None:
    """estUneSequence"""
    _rule("estUneSequence", 0, 12)
