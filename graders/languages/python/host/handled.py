"""Requests on a program's own objects, which the grader names by their handles."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import failures
from .members import walk
from .wire import MAX_CHARACTERS, Packer, keep

if TYPE_CHECKING:
    from .bench import Bench

Reply = dict[str, Any]
Operation = Callable[["Bench", Any], object]


class Missing(Exception):
    def __init__(self, name: str, names: list[str]) -> None:
        self.name, self.names = name, names


def attempt(bench: "Bench", operation: Operation, request: Any) -> Reply:
    return bench.attempt(lambda given: bench.handles.pack(operation(bench, given)), request)


def series(bench: "Bench", cases: list[list[Any]], as_main: bool) -> list[Reply]:
    """A case ends at an error that was not foreseen, and a limit ends them all."""
    results: list[Reply] = []
    load = {"op": "load", "seed": 0, "as_main": as_main}
    for requests in cases:
        replies: list[object] = []
        results.append({"value": replies})
        for request in requests:
            answers = bench.answer(load if request["op"] == "load" else request)
            error = answers[-1].get("error")
            replies += [answer["value"] for answer in answers if "value" in answer]
            if error:
                replies.append({"raised": error.get("bases", [])})
                if "bases" not in error and error["kind"] != "missing":
                    return results
                if not request.get("raises"):
                    break
    return results


def read(bench: "Bench", request: Any) -> list[Reply]:
    """One result per (object, path), up to the first that fails."""
    results = []
    for target, path in request["paths"]:
        results.append(attempt(bench, _follow, {"target": target, "path": path}))
        if "error" in results[-1]:
            break
    return results


def copy(bench: "Bench", request: Any) -> object:
    return Packer().pack(resolve(bench, request))


def resolve(bench: "Bench", request: Any) -> Any:
    if request.get("target") is None:
        return bench.lookup(request["names"])
    target = bench.handles.unpack(request["target"])
    return _attribute(target, request["names"][0]) if request["names"] else target


def _follow(bench: "Bench", request: Any) -> object:
    return walk(bench.handles.unpack(request["target"]), request["path"], _attribute)


def _call(bench: "Bench", request: Any) -> object:
    decode = bench.handles.unpack
    function = resolve(bench, request)
    return keep(function(*decode(request["args"]), **decode(request["kwargs"])))


def _get(bench: "Bench", request: Any) -> object:
    return keep(resolve(bench, request))


def _file(_: "Bench", request: Any) -> object:
    try:
        with open(request["name"], "rb") as file:
            return file.read(MAX_CHARACTERS).decode("latin-1")
    except OSError:
        return None


def _outline(bench: "Bench", request: Any) -> object:
    from .outline import outline

    return outline(resolve(bench, request), bench.scratch)


def _attribute(target: object, name: str) -> Any:
    try:
        return getattr(target, name)
    except AttributeError as error:
        if error.name != name or error.obj is not target:
            raise
        owner = target.__name__ if isinstance(target, type) else type(target).__name__
        raise Missing(f"{owner}.{name}", failures.public(dir(target))) from None


OPERATIONS: dict[str, Operation] = {"call": _call, "get": _get, "file": _file, "outline": _outline}
