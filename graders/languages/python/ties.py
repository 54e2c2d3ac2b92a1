"""Versions of a Python program that settle ties and noise in rounding another way."""

import ast
from collections.abc import Iterator, Mapping
from importlib.util import decode_source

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


def variants(sources: Mapping[str, bytes]) -> Iterator[dict[str, bytes]]:
    trees = {n: ast.parse(decode_source(data)) for n, data in sources.items() if n.endswith(".py")}
    if not any(_makes_floats(node) for tree in trees.values() for node in ast.walk(tree)):
        return
    rounds = any(b"round(" in data for data in sources.values())
    for nudge, compares_unrounded in [(nudge, False) for nudge in _NUDGES] + [(0.0, True)] * rounds:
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
