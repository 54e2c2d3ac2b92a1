"""One fresh load of a program, and the Python script of everything that was done to it."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import structs

from graders.checks import failures, plain
from graders.checks.custom.renaming import Renames, renamed
from graders.oracle import NotFrozen
from graders.oracle.trail import Trail
from graders.results import Finding, Phrase, as_phrase, say
from graders.running.events import Failure, Result
from graders.running.program import Program


class RunAgain(BaseException):
    """The program will now be loaded another way, so the check must start again."""


class _Raised(Exception):
    pass


class Session:
    def __init__(
        self,
        program: Program,
        failed: Callable[[Finding], Exception],
        observe: Callable[[object], None] | None = None,
        channel: Trail | None = None,
        renames: Renames | None = None,
    ) -> None:
        """`failed` makes the exception for a fault. With `observe`, a wrong value is only noted."""
        self._observe, self._channel = observe, channel or program
        self.program, self._failed = program, failed
        self.lines: list[str] = []
        self.used: dict[str, None] = {}
        self.variables: dict[int, str] = {}
        self.last = ""
        """The expression that gave the latest value."""
        self._counts: Counter[str] = Counter()
        self._awaited, self._renames = "", renames or {}
        self.missing: Failure | None = None
        """The attribute or method that was wanted, if an object lacked one."""
        if error := self._channel.load().error:
            raise failed(failures.of_failure(error, program))

    def request(self, request: dict[str, object], expressions: list[str]) -> list[Result]:
        """`expressions` say in Python what each result comes from."""
        try:
            results = self._channel.request(request)[: len(expressions)]
        except NotFrozen:
            from hypothesis import currently_in_test_context, reject

            if currently_in_test_context():
                reject()
            raise
        self.last = expressions[len(results) - 1]
        error = results[-1].error
        if error and error.kind == "missing" and "." in error.name:
            member = error.name.rpartition(".")[2]
            other = renamed(
                request, len(results) - 1, member, self._renames.get(error.name, member)
            )
            if other != request:
                return self.request(other, expressions)
            self.missing = error
        if error and self._awaited in error.bases:
            raise _Raised
        if error or len(results) < len(expressions):
            if self.program.retry_as_main(results[-1]):
                raise RunAgain
            finding = failures.of_failure(error or failures.NONSENSE, self.program)
            if error and error.kind == "missing" and "." not in error.name:
                raise self._failed(finding)
            raise self._failed(structs.replace(finding, calls=[*self.script(), self.last]))
        return results

    def name(self, number: int, stem: str) -> str:
        self._counts[stem] += 1
        self.variables[number] = f"{stem}{self._counts[stem]}"
        return self.variables[number]

    def script(self) -> list[str]:
        """The calls so far, as Python that runs from the program's folder."""
        submission = self.program.submission
        if submission.language != "python":
            return list(self.lines)
        imports: dict[str, list[str]] = {}
        for name in self.used:
            file = submission.defining_file(name)
            module = posixpath.relpath(file, posixpath.dirname(submission.entry) or ".")
            imports.setdefault(module.removesuffix(".py").replace("/", "."), []).append(name)
        header = [
            f"from {module} import {', '.join(names)}"
            if module.replace(".", "_").isidentifier() and not module.endswith(".ipynb")
            else f"# {module}: {', '.join(names)}"
            for module, names in imports.items()
        ]
        return header + self.lines

    def expect(
        self, got: Any, wanted: object, why: Phrase | str | None, any_order: bool = False
    ) -> None:
        expression = self.last
        is_container = isinstance(wanted, list | tuple | set | dict) and "opaque" not in wanted
        if is_container and hasattr(got, "_contents"):
            got = got._contents()
        got, wanted = plain.of(got), plain.of(wanted)
        if any_order and isinstance(got, list) and isinstance(wanted, list):
            got, wanted = sorted(got, key=plain.order), sorted(wanted, key=plain.order)
        if plain.same(wanted, got):
            return
        if self._observe:
            self._observe((len(self.lines), plain.show(wanted), plain.show(got)))
            return
        lines = self.script()
        if lines[-1:] == [expression]:
            lines.pop()
        shown = (
            f"print({expression})" if self.program.submission.language == "python" else expression
        )
        lacks_return = got is None and expression.endswith(")")
        function = expression.partition("(")[0].rpartition(".")[2]
        raise self._failed(
            Finding(
                summary=say("call.none", name=function)
                if lacks_return
                else as_phrase(why or say("call.differs")),
                calls=[*lines, shown],
                expected=plain.show(wanted),
                got=plain.show(got),
                notes=[say("call.any-order")] if any_order else [],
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
            Finding(summary=say("call.should-raise", error=error), calls=self.script())
        )
