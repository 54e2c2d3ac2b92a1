"""Carries on with an attribute or method that a program has under another name.

The first check to miss the name pays for it. Later ones try the object's other names.
"""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from typing import Any

from graders.checks.context import Context
from graders.running.events import Failure

Aliases = dict[str, str]
"""The name to use for each that is missing, as in `{"Card.suit": "colour"}`."""
Outcome = tuple[bool, Failure | None]
"""Whether a check passes, and if not, the member that it missed."""
_MAX_NAMES_TRIED, _MAX_ALIASES = 4, 3


def passes_with_aliases(
    context: Context[Any], missing: Failure | None, attempt: Callable[[Aliases], Outcome]
) -> bool:
    """Whether the check only fails for names that have already cost another check."""

    def search(missing: Failure | None, aliases: Aliases) -> bool:
        if not missing or missing.name in aliases or len(aliases) >= _MAX_ALIASES:
            return False
        for name in _substitutes(missing, context):
            passes, still_missing = attempt(more := aliases | {missing.name: name})
            if passes or search(still_missing, more):
                return True
        return False

    return missing is not None and _is_paid_for(missing, context) and search(missing, {})


def _is_paid_for(missing: Failure, context: Context[Any]) -> bool:
    """Whether an earlier check has failed for want of this name, or of another of this class.

    The parts of one entry share out its faults by themselves.
    """
    owner, _, member = missing.name.rpartition(".")
    schedule = context.schedule
    # An earlier check cannot be run now if it may be waiting for this one.
    is_alone = sum(map(schedule.is_running, schedule.checks)) == 1
    for check in schedule.checks.values():
        if check.id == context.check.id:
            break
        is_apart = {*check.entries}.isdisjoint(context.check.entries)
        if not (is_apart and (is_alone or schedule.is_judged(check.id))):
            continue
        result = schedule.result(check.id)
        if result.counts and result.status == "failed" and result.finding:
            cause = result.finding.cause
            if cause.startswith(f"missing:{owner}.") or cause.endswith(f".{member}"):
                return result.finding.kind == "missing"
    return False


def _substitutes(missing: Failure, context: Context[Any]) -> list[str]:
    """The object's names that the exercise has no use for, the most alike first."""
    exercise, member = context.exercise, missing.name.rpartition(".")[2]
    code = b"".join(path.read_bytes() for path in exercise.spec_folder.glob("*.py"))
    used = set(re.findall(r"[.\"'](\w+)", code.decode(errors="replace")))
    for entry in exercise.spec.classes.values():
        used.update(re.findall(r"\w+", " ".join(entry.members)))
    spare = [name for name in missing.names if name not in used]
    spare.sort(key=lambda name: -SequenceMatcher(None, name, member).ratio())
    return spare[:_MAX_NAMES_TRIED]
