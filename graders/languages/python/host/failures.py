"""Describes an exception as plain data, with the student's frames and none of ours."""

import errno
from contextlib import suppress
from types import TracebackType
from typing import Any

from . import heavy, operands
from .link import MAX_FRAMES, Link

_LIMITS = {errno.EFBIG: "file", errno.ENOSPC: "disk", errno.EAGAIN: "processes"}
_OF_VALUES = (TypeError, ValueError, LookupError, ArithmeticError, AttributeError, NameError)


def describe(error: BaseException, link: Link) -> dict[str, Any]:
    places: list[dict[str, object]] = []
    names: set[str] = set()
    traces, trace = [], error.__traceback__
    while trace:
        traces.append(trace)
        trace = trace.tb_next
    for trace in reversed(traces):
        frame = trace.tb_frame
        own = link.place(frame.f_code.co_filename, trace.tb_lineno, frame.f_code.co_name)
        if own and not places and isinstance(error, NameError):
            names = {*frame.f_locals, *frame.f_globals, *frame.f_builtins}
            with suppress(Exception):
                names |= {f"self.{name}" for name in public(dir(frame.f_locals["self"]))}
        places[:0] = own
        if len(places) > MAX_FRAMES:
            break
    message = ""
    with suppress(Exception):
        message = str(error)
    name = None
    with suppress(Exception):
        if isinstance(error, NameError | AttributeError | ImportError):
            name = error.name
        if isinstance(error, AttributeError):
            names = set(dir(error.obj))
    if isinstance(error, SyntaxError):
        places += link.place(error.filename or "", error.lineno, "")
        message = str(error.msg)
    return {
        "kind": type(error).__name__[:100],
        "message": message[:2000].replace(link.scratch, "")[:500],
        "places": places,
        "bases": [base.__name__[:100] for base in type(error).__mro__[:10]],
        "limit": _limit(error),
        "name": name if isinstance(name, str) else "",
        "names": public(names),
        **_at_hand(error, traces, link),
    }


def _at_hand(error: BaseException, traces: list[TracebackType], link: Link) -> dict[str, Any]:
    """Nothing, unless it is the program's own line that failed."""
    with suppress(Exception):
        last = [trace for trace in traces if trace.tb_frame.f_globals is not vars(heavy)][-1]
        frame = last.tb_frame
        if isinstance(error, _OF_VALUES) and frame.f_code.co_filename.startswith(link.scratch):
            if isinstance(error, NameError):
                return operands.variables(frame)
            return operands.of_operation(frame, last.tb_lasti)
    return {}


def public(names: Any) -> list[str]:
    return sorted(n[:100] for n in names if isinstance(n, str) and not n.startswith("__"))[:400]


def _limit(error: BaseException) -> str | None:
    if isinstance(error, MemoryError):
        return "memory"
    if isinstance(error, RuntimeError) and error.args == ("can't start new thread",):
        return "processes"
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return "memory" if error.errno == errno.ENOMEM else _LIMITS.get(error.errno)
    return None
