"""The variables that steps share: what an example needs from earlier code, and what falls with a step."""

import ast
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from graders.course.examples import Step
from graders.languages.python.outline import DEFINITIONS, parsed

_TARGET = re.compile(r"[^=(]*?(\w+)\s*=(?!=)")
_SCOPES = (*DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ANY_NAME = "*"


class Names(NamedTuple):
    used: frozenset[str]
    """With the modules that it imports."""
    bound: frozenset[str]
    is_definition: bool = False
    """An import, a function or a class, which no later step changes."""


@lru_cache(maxsize=4096)
def names_in(source: str) -> Names:
    if (tree := parsed(source)) is None:
        target = _TARGET.match(source)
        return Names(
            frozenset(re.findall(r"\w+", source)), frozenset(target.groups() if target else ())
        )
    used, bound = set[str](), set[str]()
    for statement in tree.body:
        own_used, own_bound = _names_under(statement)
        # A loop sets its own variables before it reads them.
        used |= own_used - bound - _loop_variables(statement)
        bound |= own_bound
    kinds = (*DEFINITIONS, ast.Import, ast.ImportFrom)
    return Names(frozenset(used), frozenset(bound), all(isinstance(s, kinds) for s in tree.body))


def _names_under(node: ast.AST) -> tuple[set[str], set[str]]:
    match node:
        case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
            used, bound = {name}, set[str]()
        case ast.Name(name) | ast.arg(name):
            used, bound = set(), {name}
        case ast.alias(name, alias):
            used, bound = {name.partition(".")[0]}, {alias or name.partition(".")[0]}
        case ast.ImportFrom(module):
            used, bound = {(module or "").partition(".")[0]}, set()
        case _:
            used, bound = set(), set()
    for child in ast.iter_child_nodes(node):
        child_used, child_bound = _names_under(child)
        used, bound = used | child_used, bound | child_bound
    if isinstance(node, _SCOPES):
        return used - bound, {node.name} if isinstance(node, DEFINITIONS) else set()
    return used, bound


def _loop_variables(statement: ast.stmt) -> set[str]:
    targets = (node.target for node in ast.walk(statement) if isinstance(node, ast.For))
    return {name for target in targets for name in _names_under(target)[1]}


def needed(steps: Sequence[Step], earlier: Sequence[Step]) -> list[Step]:
    """The earlier steps that make, or may change, what these use. It is how a doctest goes on."""
    wanted, variables = _free(steps), _variables(earlier)
    found = []
    for step in reversed(earlier):
        names = names_in(step.source)
        if names.bound & {*wanted, _ANY_NAME} or (
            names.used & wanted & variables and not names.is_definition
        ):
            found.append(step)
            wanted = (wanted - names.bound) | names.used
    return found[::-1]


def without(steps: Sequence[Step], index: int) -> tuple[Step, ...]:
    """Without that step, nor the later ones that use what it would have made or changed."""
    variables, kept = _variables(steps), [*steps[:index]]
    spoilt = set[str]()
    for at, step in enumerate(steps[index:]):
        names = names_in(step.source)
        if not at or names.used & spoilt:
            spoilt |= names.bound | (names.used & variables)
        else:
            spoilt -= names.bound
            kept.append(step)
    return tuple(kept)


def _free(steps: Iterable[Step]) -> set[str]:
    free, bound = set[str](), set[str]()
    for names in (names_in(step.source) for step in steps):
        free |= names.used - bound
        bound |= names.bound
    return free


def _variables(steps: Iterable[Step]) -> set[str]:
    found = (names_in(step.source) for step in steps)
    return {name for names in found if not names.is_definition for name in names.bound}
