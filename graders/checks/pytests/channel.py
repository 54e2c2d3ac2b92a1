"""The tests' line to a program. `host/remote.py` is its other end.

All that is asked since the program was loaded is kept on a tape. Played again, that brings a fresh
load to the same point: to start a test, and wherever a host cannot wait for an answer.
"""

import builtins
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from msgspec import Struct, field, structs

from graders.checks import failures
from graders.checks.pytests import loans, standins
from graders.checks.pytests.journal import Journal
from graders.checks.verdicts import Failed, Skipped, Verdict
from graders.errors import GraderError, InputError
from graders.languages.python.host.ledger import Ledger, items_of
from graders.languages.python.host.shared_folder import SharedFolder
from graders.results import Finding, say
from graders.running.events import Failure, Result
from graders.running.program import OutOfPatience, Program

HOST_CAN_WAIT = sys.platform != "emscripten"
_UNASKED = ("answer", "raise")
_SENSELESS = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


class Halt(BaseException):
    """Ends a test, whatever exceptions it expects."""


class Tape(Struct):
    requests: list[dict[str, Any]] = field(default_factory=list)
    replies: list[dict[str, Any]] = field(default_factory=list)


class Allowance(Struct, frozen=True):
    """What one test may take."""

    steps: int
    requests: int
    mixes: bool = True
    """Whether the program's objects may say how they compare or combine with plain data."""


class Comparison(Struct, frozen=True):
    """Two values that a test wanted equal."""

    left: Any
    right: Any
    any_order: bool = False


class Mark(Struct, frozen=True):
    """A point to start again from."""

    tape: Tape
    things: dict[int, Any]
    contents: dict[int, list[Any]]
    next: int
    files: dict[str, str]
    journal: Journal
    changes: int


class Channel(Ledger):
    def __init__(self, program: Program, root: Path, private: set[str]) -> None:
        """`private` files of the tests' folder stay here, unless a test gives their name."""
        super().__init__(1)
        self.program, self.root, self.private = program, root, private
        self.folder, self.journal = SharedFolder(str(root)), Journal()
        self.mirrors = standins.Mirrors(self)
        self.loans = loans.Loans(root)
        self.tape, self._is_behind, self._open = Tape(), True, 0
        self._overwritten: list[tuple[Any, list[Any]]] = []
        self.escaped: Exception | None = None
        """A fault of the grader's, which must not pass for the test's verdict."""
        self.begin(Allowance(0, 0))

    def begin(self, allowance: Allowance) -> None:
        """Start the accounts of another test."""
        self.allowance, self.tapes = allowance, list[Tape]()
        self.requests = self.steps = 0
        self.has_mixed = False
        self.verdict: Verdict | None = None
        self.verdict_so_far: Verdict | None = None
        """Of a Hypothesis test: that of the latest example to fail, which is the smallest."""
        self.raised: list[tuple[BaseException, Failure]] = []
        self.compared: Comparison | None = None
        self.journals: list[Journal] = []

    def mark(self) -> Mark:
        tape = Tape([*self.tape.requests], [*self.tape.replies])
        state = dict(self.things), dict(self.contents), self.next, dict(self.folder.known)
        return Mark(tape, *state, self.journal.copy(), len(self._overwritten))

    def restart(self, mark: Mark) -> None:
        """The program is loaded afresh, and what it did to the tests' own data is undone."""
        self.abandon()
        while len(self._overwritten) > mark.changes:
            super().refill(*self._overwritten.pop())
        self.tape, self._is_behind = Tape([*mark.tape.requests], [*mark.tape.replies]), True
        self.things, self.contents, self.next = dict(mark.things), dict(mark.contents), mark.next
        self.numbers = {id(thing): number for number, thing in self.things.items()}
        self.folder.known, self.journal = dict(mark.files), mark.journal.copy()

    def abandon(self) -> None:
        """Let go of a program that is waiting for an answer."""
        if self._open and HOST_CAN_WAIT:
            self.program.request({"op": "remote", "requests": []})
        self._open = 0

    def halt(self, verdict: Verdict) -> NoReturn:
        self.verdict = self.verdict or verdict
        raise Halt

    def fail(self, failure: Failure) -> NoReturn:
        finding = failures.of_failure(failure, self.program)
        if not (finding.kind == "missing" or self.program.never_started):
            finding = structs.replace(finding, calls=self.journal.script(self.program))
        self.halt(Failed(finding))

    def give_up(self) -> NoReturn:
        finding = Finding(summary=say("tests.endless"), kind="hang", cause="tests:endless")
        self.halt(Failed(structs.replace(finding, calls=self.journal.script(self.program))))

    def do(self, operation: str, *operands: Any) -> Any:
        """Give what the program gives, or raise what it raises."""
        if self.verdict:
            raise Halt
        line = self.journal.start(operation, operands, is_nested=self._open > 0)
        reply, value = self._exchange(operation, operands)
        while "asks" in reply:
            self._open += 1
            outcome, answer = self._answer(reply["asks"], value)
            self.journal.answered(line, answer, self.loans.is_typed(reply["asks"], value))
            self._open -= 1
            reply, value = self._exchange(outcome, (answer,))
        self.journal.finish(line, value, has_raised="raised" in reply)
        if "raised" not in reply:
            return value
        failure = reply.get("failure") or failures.NONSENSE
        if failure.limit or not isinstance(value, BaseException):
            self.fail(failure)
        if operation == "lookup":
            value = AttributeError(*value.args)
        self.raised.append((value, failure))
        raise value

    def _answer(self, operation: object, operands: Any) -> tuple[str, object]:
        try:
            return "answer", self.loans.use(operation, operands)
        except loans.NothingToRead:
            self.fail(Failure("input"))
        except Exception as error:
            return "raise", error

    def _exchange(self, operation: str, operands: tuple[Any, ...]) -> tuple[dict[str, Any], Any]:
        self.requests += 1
        if self.requests > self.allowance.requests:
            self.give_up()
        patches = () if operation in _UNASKED else self.loans.patches()
        request = {"do": operation, **self.message((operands, patches), self._open > 0)}
        if operation == "call":
            request |= self._surroundings()
        reply = self._send(request)
        try:
            self._show(reply)
            return reply, self.read(reply)
        except _SENSELESS:
            self.fail(failures.NONSENSE)

    def _surroundings(self) -> dict[str, object]:
        inside = os.path.relpath(os.getcwd(), self.root).replace(os.sep, "/")
        files = self.folder.changes()
        self.journal.files |= files
        found = {"files": files, "folder": "" if inside.startswith(".") else inside}
        return {key: value for key, value in found.items() if value}

    def _send(self, request: dict[str, Any]) -> dict[str, Any]:
        tape = self.tape
        if not any(tape is known for known in self.tapes[-1:]):
            self.tapes.append(tape)
        tape.requests.append(request)
        with self.loans.unpatched():
            result = self._request(tape.requests if self._is_behind else [request])
        replies = result.value if isinstance(result.value, list) else []
        if result.error or not (replies and isinstance(reply := replies[-1], dict)):
            self._open = 0
            self.fail(result.error or failures.NONSENSE)
        self.steps = max(self.steps, result.steps or 0)
        self._is_behind = not HOST_CAN_WAIT and ("asks" in reply or self._open > 0)
        tape.replies.append({key: part for key, part in reply.items() if key != "failure"})
        return reply | {
            "failure": "raised" in reply and self.program.failure_in(reply.get("failure"))
        }

    def _request(self, requests: list[dict[str, Any]]) -> Result:
        options = {"steps": self.allowance.steps, "waits": HOST_CAN_WAIT, "explains": True}
        # Each function has its own account of hangs.
        options |= {"names": sorted(self.journal.latest_names) or ["tests"]}  # type: ignore[dict-item]
        try:
            if self._is_behind and (loaded := self.program.load()).error:
                return loaded
            return self.program.request({"op": "remote", "requests": requests, **options})[0]
        except OutOfPatience:
            self.halt(Skipped(Finding(summary=say("run.gave-up"), cause="gave-up")))
        except (GraderError, InputError, OSError) as error:
            self.escaped = error
            self.halt(Skipped(Finding(summary=say("run.grader-fault"))))

    def _show(self, reply: dict[str, Any]) -> None:
        """Where the test can capture it, or read it."""
        for key, stream in (("printed", sys.stdout), ("errors", sys.stderr)):
            if key in reply:
                stream.write(reply[key])
        self.journal.printed += reply.get("printed", "")
        files = reply.get("files", {}).items()
        given = self.journal.files
        self.folder.apply({n: text for n, text in files if n not in self.private or n in given})

    def refill(self, container: Any, items: list[Any]) -> None:
        self._overwritten.append((container, items_of(container)))
        super().refill(container, items)

    def text(self, text: str) -> str:
        """A path into the tests' folder leads to the same place in the program's."""
        if text.startswith((str(self.root), self.root.as_posix())):
            text = os.path.relpath(text).replace(os.sep, "/")
        if text in self.private and text not in self.journal.files:
            self.folder.known.pop(text, None)
        return text

    def pack_other(self, value: Any) -> object:
        if standins.is_stand_in(value) or self.numbers.get(id(value), 1) % 2 == 0:
            return self._pack_theirs(value)
        if isinstance(value, BaseException):
            kind = next(base for base in type(value).__mro__ if base.__module__ == "builtins")
            arguments = self.pack(value.args)
            return {"error": self.number(value), "of": kind.__name__, "args": arguments}
        if isinstance(value, range):
            return {"range": self.pack((value.start, value.stop, value.step))}
        with suppress(AttributeError, TypeError):
            if getattr(builtins, value.__name__) is value and value.__module__ == "builtins":
                return {"builtin": value.__name__}
        return {"lent": self.number(value)}

    def _pack_theirs(self, value: Any) -> object:
        if isinstance(value, standins.Absent):
            self.fail(value.failure)
        if id(value) not in self.numbers:
            self.halt(Failed(Finding(summary=say("tests.outlived"))))
        return {"again": self.numbers[id(value)]}

    def unpack_other(self, data: dict[str, Any]) -> Any:
        return self.mirrors.of(data)
