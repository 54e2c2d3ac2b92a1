"""Many calls, or many short scripts, in one request. Each gives a copy of its outcome."""

import ast
import builtins
import sys
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import cycle
from marshal import dumps
from types import CodeType, FrameType, ModuleType
from typing import TYPE_CHECKING, Any

from .members import use
from .wire import Packer

if TYPE_CHECKING:
    from .bench import Bench
    from .spy import Spy

MAX_REPLY_CHARACTERS = 200_000
_SCALARS = {int, float, str, bool}
Reply = dict[str, Any]


def sweep(bench: "Bench", function: Any, request: dict[str, Any]) -> list[Reply]:
    """One call per case, up to the first failure that is not passed over, or a full reply."""
    packer = Packer(request.get("fields"), request.get("private", False))
    results: list[Reply] = []
    changed: list[object] = []
    earlier: list[object] = []
    size, budget, go_on = 0, request.get("budget") or float("inf"), request.get("go_on", ())
    tells_changes = request.get("after", True)
    if request.get("recursion"):
        function = _telling_recursion(function, bench.is_own)

    def call(case: Any) -> object:
        is_plain = isinstance(case, list)
        if is_plain and _SCALARS.issuperset(map(type, case)):
            return packer.pack(function(*case))
        arguments, keywords = arguments_of(bench, case)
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
            again, named = bench.handles.arguments({"args": case} if is_plain else case)
            before = [packer.pack(v) for v in (*again, *(named[key] for key in keywords))]
        for index, value in enumerate(given):
            if (after := packer.pack(value)) != before[index]:
                changed.append([index, after])
            if not snapshot and (after != before[index] or request.get("before")):
                earlier.append([index, before[index]])
        return result

    for case, allowance in zip(request["cases"], cycle(request["allowances"])):
        results.append(reply := bench.attempt(call, case, allowance))
        if bench.typed:
            reply["unread"], bench.typed = len(bench.typed), []
        for key, pairs in (("after", changed), ("before", earlier)):
            if pairs:
                reply[key] = {"dict": pairs[:]}
                pairs.clear()
        if request.get("early"):
            bench.tell_early(reply)
        is_tiny = len(reply) == 2 and type(reply.get("value")) in (bool, int)
        size += 32 if is_tiny else _length(reply)
        budget -= reply["steps"]
        if size > MAX_REPLY_CHARACTERS or budget <= 0:
            break
        if "error" in reply and _nature(reply["error"]) not in go_on:
            break
    return results


def arguments_of(bench: "Bench", call: Any) -> tuple[list[Any], dict[str, Any]]:
    """Two of a call's keywords are not for the function: the lines to type, and the draws."""
    bench.handles.start_call()
    if type(call) is list:
        return bench.handles.unpack(call), {}
    arguments, keywords = bench.handles.arguments(call)
    if "<typed>" in keywords:
        bench.typed = [*map(str, keywords.pop("<typed>"))]
    if "<draws>" in keywords:
        bench.draw_next(keywords.pop("<draws>"))
    return arguments, keywords


def _telling_recursion(function: Any, is_own: Callable[[CodeType], bool]) -> Callable[..., bool]:
    """In place of its result: whether some function of the program ran within itself."""

    def watched(*arguments: Any, **keywords: Any) -> bool:
        running: list[CodeType] = []
        again: list[CodeType] = []

        def note(frame: FrameType, event: str, _: object) -> None:
            if event in ("call", "return") and is_own(code := frame.f_code):
                if event == "return":
                    del running[-1:]
                    return
                if code in running:
                    again.append(code)
                    sys.setprofile(None)
                running.append(code)

        sys.setprofile(note)
        try:
            Packer().pack(function(*arguments, **keywords))  # A generator only runs as it is read.
        finally:
            sys.setprofile(None)
        return bool(again)

    return watched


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
    bench: "Bench", request: dict[str, Any], load: Callable[[int], list[ModuleType]]
) -> list[Reply]:
    """A result for each line, and a fresh load for each script, up to a limit or a full reply."""
    packer = Packer(request.get("fields"), request.get("private", False))
    results: list[Reply] = []
    spy: Spy | None = None

    def run(step: Any) -> object:
        value = _done(bench, step, names, spy)
        if spy:
            return [packer.pack(value), "" if value is None else repr(value)[:2000]]
        return packer.pack(value)

    size = 0
    for script in request["scripts"]:
        modules, names = load(request.get("seed", 0)), _Names(bench.lookup)
        bench.draw_next([])
        bench.handles.variables = names
        if request.get("spy"):
            from . import spy as spies

            spy = spies.Spy(modules, partial(_built, bench))
            names["__note__"] = spy.note
        for number, line in enumerate(script):
            if spy and line == "__calls__":
                results.append({"value": spy.calls})
                return results
            if spy:
                spy.line = number
            results.append(reply := bench.attempt(run, line))
            if request.get("early"):
                bench.tell_early(reply)
            size += len(str(reply))
            if "error" in reply and _nature(reply["error"]) != "exception":
                return results
        if size > MAX_REPLY_CHARACTERS:
            break
    return results


def _done(bench: "Bench", step: Any, names: dict[str, Any], spy: "Spy | None") -> object:
    """A step is a line of Python, or a call: `on` a variable or of a name, and kept `into` one."""
    if isinstance(step, str):
        return eval(_compiled(step, spy), names)
    call = step["call"]
    if "source" in call:
        bench.typed = [*step.get("typed", ())]
        return eval(_compiled(call["source"], spy), names)
    if call.get("then"):
        value = _built(bench, call)
    elif "on" in step:
        value = use(names[step["on"]], call["make"][0], *arguments_of(bench, call))
    else:
        arguments, keywords = arguments_of(bench, call)
        value = bench.lookup(call["make"])(*arguments, **keywords)
    if "into" not in step:
        return value
    names[step["into"]] = value
    return None if value is None else "object"


def _built(bench: "Bench", data: Any) -> Any:
    bench.handles.start_call()
    return bench.handles.unpack(data)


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
