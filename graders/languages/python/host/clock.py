"""A virtual clock, which starts at the same moment in every run, and makes sleeping instant."""

import gc
import sys
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

_EPOCH = 1_700_000_000.0
_elapsed = 0.0


def install() -> None:
    local, universal = _of_now(time.localtime), _of_now(time.gmtime)
    strftime, asctime = time.strftime, time.asctime
    vars(time).update(
        sleep=_sleep,
        localtime=local,
        gmtime=universal,
        ctime=_of_now(time.ctime),
        asctime=lambda moment=None: asctime(moment or local()),
        strftime=lambda layout, moment=None: strftime(layout, moment or local()),
    )
    for name in ("time", "monotonic", "perf_counter", "process_time"):
        vars(time).update({name: _now, f"{name}_ns": lambda: int(_now() * 1e9)})


def restart() -> None:
    global _elapsed
    _elapsed = 0.0


def adapt_datetime(module: ModuleType) -> None:
    """The classes are changed in place: a subclass would show in `repr`, `type` and `==`."""

    def set_method(owner: type, name: str, method: Callable[..., object]) -> None:
        gc.get_referents(vars(owner))[0][name] = classmethod(method)

    set_method(module.date, "today", lambda cls: cls.fromtimestamp(_now()))
    set_method(module.datetime, "now", lambda cls, tz=None: cls.fromtimestamp(_now(), tz))
    set_method(module.datetime, "utcnow", lambda cls: cls.fromtimestamp(_now()))
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()


def adapt_selectors(module: ModuleType) -> None:
    """asyncio sleeps by waiting for nothing, for a set time."""
    select = module.DefaultSelector.select

    def select_at_once(selector: object, timeout: float | None = None) -> Any:
        ready = select(selector, timeout and 0)
        _sleep(0 if ready else max(timeout or 0, 0))
        return ready

    module.DefaultSelector.select = select_at_once


def _of_now(convert: Callable[[float], Any]) -> Callable[..., Any]:
    return lambda seconds=None: convert(_now() if seconds is None else seconds)


def _sleep(seconds: float) -> None:
    global _elapsed
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    _elapsed += seconds


def _now() -> float:
    # Looking at the clock moves it on, so that a busy wait ends too.
    _sleep(0.001)
    return _EPOCH + _elapsed
