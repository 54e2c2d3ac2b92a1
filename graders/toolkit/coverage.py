"""Tells whether exploring a program may have missed part of its dialogue."""

import ast
import random
from collections.abc import Iterable

from graders.running.dialogue import Dialogue
from graders.toolkit.trial import Trial

_INTERACTIONS = {"input", "readline", "getpass", "randbelow", *random.__all__} - {"seed", "Random"}
_OTHER_CHANCE = {"time", "time_ns", "now", "urandom", "uuid4", "hash", "id"}


def has_seen_everything(trial: Trial, runs: Iterable[Dialogue]) -> bool:
    """Whether these runs reached every read and every draw that a Python program holds.

    It is false, too, where chance may come from a source that cannot be forced.
    """
    if trial.language != "python":
        return False
    seen: set[tuple[str, int]] = set()
    for run in runs:
        seen.update(line for prompt in run.prompts for line in prompt.site)
        seen.update(line for draw in run.draws for line in draw.site)
    sources = trial.student.submission.own_sources()
    try:
        trees = {file: list(ast.walk(ast.parse(source))) for file, source in sources.items()}
    except (SyntaxError, ValueError, RecursionError):
        return False
    mentioned = {
        node.name if isinstance(node, ast.alias) else getattr(node, "id", getattr(node, "attr", ""))
        for nodes in trees.values()
        for node in nodes
    }
    for file, nodes in trees.items():
        aliases = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
        if any(isinstance(node, ast.alias) and node.name == "numpy" for node in nodes):
            return False
        unused = {
            part
            for node in nodes
            if isinstance(node, ast.FunctionDef) and not node.decorator_list
            if node.name not in mentioned and not node.name.startswith("__")
            for part in ast.walk(node)
        }
        for call in (node for node in nodes if isinstance(node, ast.Call) and node not in unused):
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
            name = aliases.get(name, name)
            lines = {(file, line) for line in range(call.lineno, (call.end_lineno or 0) + 1)}
            if name in _OTHER_CHANCE or (name in _INTERACTIONS and not lines & seen):
                return False
    return True
