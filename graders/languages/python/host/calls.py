"""Many calls, or many short scripts, in one request. Each gives a copy of its outcome."""

import ast
import builtins
from collections.abc import Callable
from functools import lru_cache
from itertools import cycle
from marshal import dumps
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

from .wire import Packer

if TYPE_CHECKING:
    from .bench import Bench
    from .spy import Spy

MAX_REPLY_CHARACTERS = 200_000
_SCALARS = {int, float, str, bool}
Reply = dict[str, Any]


def sweep(bench: "Bench", function: Any, request: dict[str, Any]) -> list[Reply]:
    """One call per case, up to the first failure that is not passed over, or a full reply."""
    packer, unpack = Packer(request.get("fields")), bench.handles.unpack
    results: list[Reply] = []
    changed: list[object] = []
    size, budget, go_on = 0, request.get("budget") or float("inf"), request.get("go_on", ())
    tells_changes = request.get("after", True)

    def call(case: Any) -> object:
        is_plain = isinstance(case, list)
        if is_plain and _SCALARS.issuperset(map(type, case)):
            return packer.pack(function(*case))
        arguments = unpack(case if is_plain else case["args"])
        keywords = {} if is_plain else dict(unpack(case["keywords"]))
        if not tells_changes:
            return packer.pack(function(*arguments, **keywords))
        given = [*arguments, *keywords.values()]
        # Plain data is only copied if it turns out to have changed.
        snapshot = _snapshot(given)
        before = None if snapshot else [*map(packer.pack, given)]
        result = packer.pack(function(*arguments, **keywords))
        if before is None:
            if _snapshot(given) == snapshot:
                return result
            again = case if is_plain else [*case["args"], *(pair[1] for pair in case["keywords"])]
            before = [*map(packer.pack, unpack(again))]
        for index, value in enumerate(given):
            if (after := packer.pack(value)) != before[index]:
                changed.append([index, after])
        return result

    for case, allowance in zip(request["cases"], cycle(request["allowances"])):
        results.append(reply := bench.attempt(call, case, allowance))
        if changed:
            reply["after"] = {"dict": changed[:]}
            changed.clear()
        is_tiny = len(reply) == 2 and type(reply.get("value")) in (bool, int)
        size += 32 if is_tiny else _length(reply)
        budget -= reply["steps"]
        if size > MAX_REPLY_CHARACTERS or budget <= 0:
            break
        if "error" in reply and _nature(reply["error"]) not in go_on:
            break
    return results


def _length(reply: Reply) -> int:
    """Roughly, as JSON. This version of the format writes out whatever is repeated."""
    return 2 * len(dumps(reply, 2)) if len(reply) == 2 and "value" in reply else len(str(reply))


def _snapshot(values: list[object]) -> bytes | None:
    """Equal ones mean equal values, of the very same types. None for all but plain data."""
    try:
        return dumps(values)
    except ValueError:
        return None


def scripts(
    bench: "Bench", request: dict[str, Any], load: Callable[[], list[ModuleType]]
) -> list[Reply]:
    """A result for each line, and a fresh load for each script, up to a limit or a full reply."""
    packer = Packer(request.get("fields"), request.get("private", False))
    results: list[Reply] = []
    spy: Spy | None = None

    def run(line: str) -> object:
        code = _compiled(line, spy)
        value = eval(code, names)
        return (
            [packer.pack(value), "" if value is None else repr(value)[:2000]]
            if spy
            else packer.pack(value)
        )

    size = 0
    for script in request["scripts"]:
        modules, names = load(), _Names(bench.lookup)
        if request.get("spy"):
            from . import spy as spies

            spy = spies.Spy(modules)
            names["__note__"] = spy.note
        for number, line in enumerate(script):
            if spy and line == "__calls__":
                results.append({"value": spy.calls})
                return results
            if spy:
                spy.line = number
            results.append(reply := bench.attempt(run, line))
            size += len(str(reply))
            if "error" in reply and _nature(reply["error"]) != "exception":
                return results
        if size > MAX_REPLY_CHARACTERS:
            break
    return results


class _Names(dict[str, Any]):
    """A script sees the program's names, except those that hide a builtin."""

    def __init__(self, lookup: Callable[[list[str]], Any]) -> None:
        self._lookup = lookup

    def __missing__(self, name: str) -> Any:
        self[name] = getattr(builtins, name) if hasattr(builtins, name) else self._lookup([name])
        return self[name]


@lru_cache(maxsize=4096)
def _compiled(line: str, spy: "Spy | None") -> CodeType:
    tree: Any = ast.parse(line)
    if spy:
        tree = spy.noting_lambdas(tree)
    if len(tree.body) == 1 and isinstance(tree.body[0], ast.Expr):
        return compile(ast.Expression(tree.body[0].value), "<example>", "eval")
    return compile(tree, "<example>", "exec")


def _nature(error: dict[str, Any]) -> str:
    kind: str = error["kind"]
    return "exception" if kind[:1].isupper() and not error.get("limit") else kind
