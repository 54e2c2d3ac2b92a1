"""Carries on with an attribute or method that a program has under another name.

The first check to miss the name pays for it. Later ones try the object's other names.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from graders.checks.context import Context
from graders.running.events import Failure

Renames = dict[str, str]
"""The name to use for each that is missing, as in `{"Card.suit": "colour"}`."""
_MAX_NAMES_TRIED = 4


def is_paid_for(missing: Failure, context: Context[Any]) -> bool:
    """Whether an earlier check has failed for want of this name, or of another of this class."""
    owner, _, member = missing.name.rpartition(".")
    schedule = context.schedule
    # An earlier check cannot be run now if it may be waiting for this one.
    is_alone = sum(map(schedule.is_running, schedule.checks)) == 1
    for check in schedule.checks.values():
        if check.id == context.check.id:
            break
        result = schedule.result(check.id) if is_alone or schedule.is_judged(check.id) else None
        if result and result.counts and result.status == "failed" and result.finding:
            cause = result.finding.cause
            if cause.startswith(f"missing:{owner}.") or cause.endswith(f".{member}"):
                return result.finding.kind == "missing"
    return False


def substitutes(missing: Failure, context: Context[Any]) -> Iterator[str]:
    """The object's names that the exercise has no use for, the most alike first."""
    member = missing.name.rpartition(".")[2]
    code = b"".join(path.read_bytes() for path in context.exercise.spec_folder.glob("*.py"))
    used = set(re.findall(r"[.\"'](\w+)", code.decode(errors="replace")))
    spare = [name for name in missing.names if name not in used]
    spare.sort(key=lambda name: -SequenceMatcher(None, name, member).ratio())
    yield from spare[:_MAX_NAMES_TRIED]


def renamed(request: dict[str, Any], index: int, old: str, new: str) -> dict[str, Any]:
    """The request, with a name replaced where its result number `index` went wrong."""
    if request["op"] != "read":
        return request | {"names": [new if name == old else name for name in request["names"]]}
    paths, spellings = list(request["paths"]), {old: new, f"{old}()": f"{new}()"}
    target, steps = paths[index]
    paths[index] = target, [spellings.get(step, step) for step in steps]
    return request | {"paths": paths}
