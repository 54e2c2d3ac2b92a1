"""Leaves out the runs that turn on what a statement rarely settles: ties and noise in rounding.

Each variant of the solution settles them another way. One that still gives the examples' outputs
is as right as the solution, so no run on which the two differ is asked of a student.
"""

import ast
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import decode_source

from graders.checks.dialogue.cases import Case, text_of
from graders.checks.dialogue.tokens import same_words
from graders.running.dialogue import Dialogue
from graders.running.program import Program
from graders.running.steps import allowance

_HELPERS = """
def _nudged(x):
    return x + {nudge} * max(abs(x), 1) if type(x) is float else x
def _tidied(x):
    if type(x) is _Rounded:
        return x.exact
    return round(x, 9) if type(x) is float else x
class _Rounded(int):
    def keeping(self, exact):
        self.exact = exact
        return self
def _rounded(x, *places):
    result = round(_nudged(x), *places)
    if {compares_unrounded} and type(x) is float and type(result) is int:
        return _Rounded(result).keeping(round(x, 9))
    return result
"""
_NUDGES = (1e-11, -1e-11)


def settled(cases: Sequence[Case], examples: Sequence[Case], solution: Program) -> list[Case]:
    kept = list(cases)
    sources = solution.submission.own_sources()
    variants = list(_variants(sources)) if kept else []
    try:
        for variant in variants:
            solution.rewrite(variant)
            if all(is_alike(case, _played(case, solution)) for case in examples):
                kept = [case for case in kept if is_alike(case, _played(case, solution))]
    finally:
        if variants:
            solution.rewrite({})
    return kept


def _played(case: Case, solution: Program) -> Dialogue:
    return solution.run(case.run, steps=allowance(case.steps), sites=False)


def is_alike(case: Case, run: Dialogue) -> bool:
    written = {name: text_of(data) for name, data in run.written.items()}
    return (
        len(run.outputs) == len(case.outputs)
        and (run.is_waiting, bool(run.status)) == (not case.ends, bool(case.status))
        and (case.raises or not run.is_broken)
        and all(a == b or same_words(a, b) for a, b in zip(case.outputs, run.outputs, strict=True))
        and written.keys() == case.written.keys()
        and all(same_words(text, written[name]) for name, text in case.written.items())
    )


def _variants(sources: Mapping[str, bytes]) -> Iterator[dict[str, bytes]]:
    everything = b"\n".join(sources.values())
    if any(name.endswith(".java") for name in sources):
        for nudge in _NUDGES if b"Math.round(" in everything else ():
            nudged = f"Math.round({nudge * 1e5}f + ".encode()
            yield {name: data.replace(b"Math.round(", nudged) for name, data in sources.items()}
        return
    trees = {n: ast.parse(decode_source(data)) for n, data in sources.items() if n.endswith(".py")}
    if not any(_makes_floats(node) for tree in trees.values() for node in ast.walk(tree)):
        return
    ways = [(nudge, False) for nudge in _NUDGES] + [(0.0, True)] * (b"round(" in everything)
    for nudge, compares_unrounded in ways:
        helpers = _HELPERS.format(nudge=nudge, compares_unrounded=compares_unrounded)
        yield {name: _doubting(decode_source(sources[name]), helpers) for name in trees}


def _makes_floats(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Div)
        or (isinstance(node, ast.Constant) and isinstance(node.value, float))
        or (isinstance(node, ast.Name | ast.alias) and ast.unparse(node) in ("float", "math"))
    )


def _doubting(source: str, helpers: str) -> bytes:
    def through(helper: str, node: ast.expr) -> ast.expr:
        is_plain = isinstance(node, ast.Starred | ast.Constant)
        return node if is_plain else ast.Call(ast.Name(helper), [node], [])

    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        match node:
            case ast.Compare():
                node.left = through("_tidied", node.left)
                node.comparators = [through("_tidied", other) for other in node.comparators]
            case ast.FormattedValue(format_spec=ast.JoinedStr()):
                node.value = through("_nudged", node.value)
            case ast.Call(func=ast.Name(id="round"), keywords=[]):
                node.func = ast.Name("_rounded")
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                if name in ("int", "floor", "ceil", "format"):
                    helper = "_nudged" if name == "format" else "_tidied"
                    node.args = [through(helper, argument) for argument in node.args]
    futures = [at + 1 for at, n in enumerate(tree.body) if getattr(n, "module", "") == "__future__"]
    start = max(futures, default=0)
    tree.body[start:start] = ast.parse(helpers).body
    return ast.unparse(tree).encode()
