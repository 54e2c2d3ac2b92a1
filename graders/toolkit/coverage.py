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
    sites = (one.site for run in runs for ones in (run.prompts, run.draws) for one in ones)
    seen = {line for site in sites for line in site}
    sources = trial.student.submission.own_sources()
    try:
        trees = {file: list(ast.walk(ast.parse(source))) for file, source in sources.items()}
    except (SyntaxError, ValueError, RecursionError):
        return False
    mentioned = {_name(node) for nodes in trees.values() for node in nodes}
    return all(_is_covered(file, nodes, mentioned, seen) for file, nodes in trees.items())


def _name(node: ast.AST) -> str:
    if isinstance(node, ast.alias):
        return node.name
    return getattr(node, "id", getattr(node, "attr", ""))


def _is_covered(
    file: str, nodes: list[ast.AST], mentioned: set[str], seen: set[tuple[str, int]]
) -> bool:
    imports = [node for node in nodes if isinstance(node, ast.alias)]
    if any(node.name == "numpy" for node in imports):
        return False
    aliases = {node.asname: node.name for node in imports}
    for call in _live_calls(nodes, mentioned):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        name = aliases.get(name, name)
        lines = {(file, line) for line in range(call.lineno, (call.end_lineno or 0) + 1)}
        if name in _OTHER_CHANCE or (name in _INTERACTIONS and not lines & seen):
            return False
    return True


def _live_calls(nodes: list[ast.AST], mentioned: set[str]) -> list[ast.Call]:
    """All but those inside a function that nothing mentions."""
    unused = {
        part
        for node in nodes
        if isinstance(node, ast.FunctionDef) and not node.decorator_list
        if node.name not in mentioned and not node.name.startswith("__")
        for part in ast.walk(node)
    }
    return [node for node in nodes if isinstance(node, ast.Call) and node not in unused]
