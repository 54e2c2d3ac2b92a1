"""One fresh load of a program, and what a check asks of it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from msgspec import structs

from graders.checks import failures
from graders.checks.aliases import Aliases
from graders.checks.custom.transcription import Transcription
from graders.checks.verdicts import Undecided
from graders.oracle import NotFrozen
from graders.results import Finding, Phrase, as_phrase, say
from graders.running.events import Failure, Result
from graders.running.program import Program
from graders.values import Value, mapped, parts
from graders.values.equality import Rules, order, same
from graders.values.reprs import show


class RunAgain(BaseException):
    """The program will now be loaded another way, so the check must start again."""


class _Raised(Exception):
    pass


class Channel(Protocol):
    def load(self) -> Result: ...

    def request(self, request: dict[str, object]) -> list[Result]: ...


class Session:
    def __init__(
        self,
        program: Program,
        failed: Callable[[Finding], Exception],
        observe: Callable[[object], None] | None = None,
        channel: Channel | None = None,
        aliases: Aliases | None = None,
    ) -> None:
        """`failed` makes the exception for a fault. With `observe`, a wrong value is only noted."""
        self._observe, self._channel = observe, channel or program
        self.program, self._failed = program, failed
        self.script = Transcription(program.submission)
        self.requests = 0
        self.variables: dict[int, str] = {}
        self.newest: int | None = None
        """The object that the latest call gave, if no earlier one had."""
        self._awaited, self._aliases = "", aliases or {}
        self.missing: Failure | None = None
        """The attribute or method that was wanted, if an object lacked one."""
        if error := self._channel.load().error:
            raise failed(failures.of_failure(error, program))

    def request(self, request: dict[str, object], expressions: list[str]) -> list[Result]:
        """`expressions` say in Python what each result comes from."""
        self.requests += 1
        try:
            results = self._channel.request(request)[: len(expressions)]
        except NotFrozen:
            if (search := sys.modules.get("hypothesis")) and search.currently_in_test_context():
                search.reject()
            raise
        last, error = expressions[len(results) - 1], results[-1].error
        if error and error.kind == "missing" and "." in error.name:
            member = error.name.rpartition(".")[2]
            other = _renamed(
                request, len(results) - 1, member, self._aliases.get(error.name, member)
            )
            if other != request:
                return self.request(other, expressions)
            self.missing = error
        if error and self._awaited in error.bases:
            self.script.add_aside(f"try: {last}")
            self.script.add_aside("except Exception: pass")
            raise _Raised
        if error or len(results) < len(expressions):
            if self.program.retry_as_main(results[-1]):
                raise RunAgain
            finding = failures.of_failure(error or failures.NONSENSE, self.program)
            if error and error.kind == "missing" and "." not in error.name:
                raise self._failed(finding)
            notes = [say("call.other-exception", error=self._awaited)] if self._awaited else []
            calls = [*self.script.lines(), last]
            raise self._failed(structs.replace(finding, calls=calls, notes=notes + finding.notes))
        return results

    def expect(self, got: Any, wanted: object, why: Phrase | str | None, rules: Rules) -> None:
        is_container = isinstance(wanted, list | tuple | set | dict)
        contents = got._contents() if is_container and hasattr(got, "_contents") else got
        self.compare(contents, wanted, why, rules)

    def compare(self, got: Any, wanted: object, why: Phrase | str | None, rules: Rules) -> None:
        value, right = as_value(got), as_value(wanted)
        if (verdict := same(right, value, rules)) is None:
            summary = say("call.incomparable", name=self.script.showing(got, value)[1] or "…")
            raise Undecided(Finding(summary=summary, calls=self.script.lines()))
        if verdict:
            return
        if self._observe:
            sides = (
                sorted(parts(s), key=order) if rules.any_order and parts(s) else s
                for s in (right, value)
            )
            self._observe((len(self.script.calls), *map(show, sides)))
            return
        lines, expression = self.script.showing(got, value)
        function = expression.partition("(")[0].rpartition(".")[2]
        lacks_return = got is None and expression.endswith(")")
        differs = say("call.differs" if expression else "call.differs-after")
        raise self._failed(
            Finding(
                summary=say("call.none", name=function)
                if lacks_return
                else as_phrase(why or differs),
                calls=lines,
                expected=show(right),
                got=show(value),
                notes=[say("call.any-order")] if rules.any_order else [],
            )
        )

    @contextmanager
    def raises(self, error: str) -> Iterator[None]:
        self._awaited = error
        try:
            yield
        except _Raised:
            return
        finally:
            self._awaited = ""
        raise self._failed(
            Finding(summary=say("call.should-raise", error=error), calls=self.script.lines())
        )


def _renamed(request: dict[str, Any], index: int, old: str, new: str) -> dict[str, Any]:
    """The request, with a name replaced where its result number `index` went wrong."""
    if request["op"] != "read":
        return request | {"names": [new if name == old else name for name in request["names"]]}
    paths, spellings = list(request["paths"]), {old: new, f"{old}()": f"{new}()"}
    target, steps = paths[index]
    paths[index] = target, [spellings.get(step, step) for step in steps]
    return request | {"paths": paths}


def as_value(thing: Any) -> Value:
    """With each handle replaced by the name that the script gave its object."""
    return mapped(thing, lambda part: getattr(part, "_as_value", lambda: part)())
