"""Makes a run repeatable and instant: a virtual clock, fixed seeds, and no shell."""

import builtins
import os
import random
import sys
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

from . import clock, hashes

# Deeper than any right program goes, yet an endless recursion ends long before memory does.
_MAX_DEPTH = 120_000
# The host's own frames, below the program and above it, must not count against its limit.
_HOST_DEPTH = 40
_USUAL_DEPTH = 1000
_STACK_BYTES = 120 * 2**20
_set_depth = sys.setrecursionlimit
_entropy = random.Random(0)


def install() -> None:
    seed = random.Random.seed

    def fixed_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, _entropy.getrandbits(64) if a is None else a, version)

    setattr(random.Random, "seed", fixed_seed)  # noqa: B010
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=_entropy.randbytes)
    vars(os).update(system=lambda command: 0, urandom=_entropy.randbytes, startfile=lambda *_: None)
    vars(builtins).update(exit=_leave, quit=_leave)
    vars(sys).update(setrecursionlimit=_limit_recursion)
    clock.install()


def restart(seed: int = 0) -> None:
    clock.restart()
    hashes.restart()
    _limit_recursion(_USUAL_DEPTH)
    _entropy.seed(seed)
    random.seed(seed)


def adapt(module: ModuleType) -> None:
    """Called on each standard module as it is imported."""
    if module.__name__ == "subprocess":

        def run(args: Any = (), *_: object, **options: object) -> Any:
            nothing = "" if options.get("text") else b""
            return module.CompletedProcess(args, 0, nothing, nothing)

        vars(module).update(run=run, call=lambda *_, **__: 0)
    elif module.__name__ == "threading":
        module.setprofile(sys.getprofile())
        module.settrace(sys.gettrace())
    elif module.__name__ == "selectors":
        clock.adapt_selectors(module)
    elif module.__name__ == "datetime":
        clock.adapt_datetime(module)
    elif module.__name__ == "webbrowser":
        vars(module).update(open=lambda *_, **__: True)
    elif module.__name__ == "getpass":
        vars(module).update(getpass=lambda prompt="", stream=None: input(prompt))


def _leave(code: object = None) -> NoReturn:
    raise SystemExit(code)


def _limit_recursion(limit: int) -> None:
    if limit > _USUAL_DEPTH and sys.platform not in ("win32", "emscripten"):
        import resource

        # Recursion that passes through C, as with a cache, would overflow the usual stack first.
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_STACK, (_STACK_BYTES, resource.getrlimit(resource.RLIMIT_STACK)[1])
            )
    _set_depth(limit if limit < 1 else min(limit, _MAX_DEPTH) + _HOST_DEPTH)
    vars(sys).update(getrecursionlimit=lambda: limit)
