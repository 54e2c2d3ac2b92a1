"""Makes a run repeatable and instant: a virtual clock, fixed seeds, and no shell."""

import builtins
import os
import random
import time
from types import ModuleType
from typing import Any, NoReturn

_EPOCH = 1_700_000_000.0
_entropy = random.Random(0)
_elapsed = 0.0


def install() -> None:
    seed = random.Random.seed

    def fixed_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, _entropy.getrandbits(64) if a is None else a, version)

    setattr(random.Random, "seed", fixed_seed)  # noqa: B010
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=_entropy.randbytes)
    vars(os).update(system=lambda command: 0, urandom=_entropy.randbytes, startfile=lambda *_: None)
    vars(builtins).update(exit=_leave, quit=_leave)
    vars(time).update(sleep=_sleep, time=_now, time_ns=lambda: int(_now() * 1e9))
    vars(time).update(monotonic=_now, perf_counter=_now)


def restart(seed: int = 0) -> None:
    global _elapsed
    _elapsed = 0.0
    _entropy.seed(seed)
    random.seed(seed)


def adapt(module: ModuleType) -> None:
    """Called on each standard module as it is imported."""
    if module.__name__ == "subprocess":

        def run(args: Any = (), *_: object, **options: object) -> Any:
            nothing = "" if options.get("text") else b""
            return module.CompletedProcess(args, 0, nothing, nothing)

        vars(module).update(run=run, call=lambda *_, **__: 0)
    elif module.__name__ == "webbrowser":
        vars(module).update(open=lambda *_, **__: True)
    elif module.__name__ == "getpass":
        vars(module).update(getpass=lambda prompt="", stream=None: input(prompt))


def _leave(code: object = None) -> NoReturn:
    raise SystemExit(code)


def _sleep(seconds: float) -> None:
    global _elapsed
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    _elapsed += seconds


def _now() -> float:
    # Looking at the clock moves it on, so that a busy wait ends too.
    _sleep(0.001)
    return _EPOCH + _elapsed
