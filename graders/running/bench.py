"""Calling a program's functions, and using its objects."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from graders.results import Trace
from graders.running import steps as counted
from graders.running.console import MAX_EVENT_BYTES, Console
from graders.running.events import Answered, Event, Failure, Replied, Result, Stopped
from graders.running.hosted import Hosted
from graders.running.salvage import Salvage
from graders.running.sandbox import TRUSTED

_SERIES_STEPS, _SERIES_MARGIN = 50_000, 10
_KILLED = Failure("killed")


class Bench(Hosted):
    _bench: Console | None = None
    _as_main: bool
    _tells_early: bool
    _tells_jumps = False
    weight: int | None = None
    """How many items built-ins may read or make in one call, unless a request says."""

    @property
    def syntax_errors(self) -> list[Failure]:
        """Those whose parts were left out, so that the rest of the program could be called."""
        return self._salvage.errors

    @property
    def is_trusted(self) -> bool:
        """Whether it is a course's own program, or a mutant of it."""
        return self._sandbox == TRUSTED

    def close(self) -> None:
        self._leave_bench()
        super().close()

    def load(self, seed: int = 0) -> Result:
        """Load the program's definitions afresh, for `request`. Earlier objects are forgotten."""
        return self._load(seed)

    def resolve(self, name: str) -> Result:
        """What the program calls by this name, at its top level."""
        return self.request({"op": "get", "names": self.spellings(name)})[0]

    def lacks(self, name: str) -> Failure | None:
        """Why this name cannot be resolved. One that has already been called is not asked for."""
        return None if self.spellings(name) in self._found else self.resolve(name).error

    def series(self, cases: Sequence[object], solution_steps: int) -> list[object]:
        """The replies to each case's requests, up to the first case that meets a limit.

        This is only a short cut, so it gives up early on a program that is slow or has hung.
        """
        if self._patience.endless or self.has_hung or self.load().error:
            return []
        if not self._bench or self._bench.meddles:
            return []
        steps = _SERIES_STEPS + _SERIES_MARGIN * solution_steps
        results = self.request({"op": "series", "cases": cases, "steps": steps})
        return [result.value for result in results if not result.error]

    @contextmanager
    def telling_jumps(self) -> Iterator[None]:
        """Meanwhile calls are slower, and each result says which way they went."""
        self._tells_jumps = True
        try:
            yield
        finally:
            self._tells_jumps = False

    def record_calls(
        self, statements: Sequence[str], typed: Sequence[str], lines: int
    ) -> tuple[Result, Trace | None]:
        """How these statements end in a fresh load, and at most so many lines of what they run."""
        if (loaded := self.load()).error:
            return loaded, None
        request = {"op": "tape", "statements": statements, "typed": typed, "lines": lines}
        results = self.request(request)
        try:
            return results[0], msgspec.convert(results[-1].value, Trace)
        except msgspec.ValidationError:
            return results[0], None

    def failure_in(self, data: object) -> Failure | None:
        """One that a reply describes within its value, and that may make no sense."""
        try:
            return self._salvage.explained(Result(error=msgspec.convert(data, Failure))).error
        except msgspec.ValidationError:
            return None

    def retry_as_main(self, result: Result) -> bool:
        """A function may use a global that only the code under the `__main__` guard sets."""
        if self._as_main or not result.error or result.error.kind != "NameError":
            return False
        self._as_main = True
        self._leave_bench()
        return True

    def request(self, request: dict[str, object]) -> list[Result]:
        """One or more results. A failure is the last of them.

        The request may set `steps`, as one allowance or one for each case.
        """
        return self._send(request)

    def _forget(self) -> None:
        super()._forget()
        self._leave_bench()
        self.load_problems: list[Failure] = []
        """What the top level of the program did wrong while it was loaded for its definitions."""
        self._skipped: list[str] = []
        self._found: list[list[str]] = []
        self._as_main = self._tells_early = False
        self._salvage = Salvage(self.submission)
        # A course's own program, or a mutant of it, must be read whole.
        self._may_cut = not self.is_trusted

    def _load(self, seed: int) -> Result:
        first = result = self._load_once(seed)
        while result.error and self._may_cut and self._cut(result.error):
            result = self._load_once(seed)
        if result.error and self._may_cut and self.syntax_errors:
            self._salvage, result = Salvage(self.submission), first
        self._may_cut = False
        self._broke_at_start |= result.error is not None
        return result

    def _cut(self, failure: Failure) -> bool:
        """Whether there is a point in loading what is left without the part that fails."""
        if not self._salvage.cut(failure):
            return False
        wanted = {name.partition(".")[0] for name in self.exercise.spec.called_names}
        spellings = {spelling for name in wanted for spelling in self.spellings(name)}
        return not wanted or not self._salvage.names_left().isdisjoint(spellings)

    def _load_once(self, seed: int) -> Result:
        if self._bench and self._bench.meddles:
            self._leave_bench()
        if not self._bench:
            request: dict[str, object] = {"mode": "bench", "skip": self._skipped}
            self._bench = self._start(request, variant=self._salvage.program)
        result = self._send({"op": "load", "seed": seed, "as_main": self._as_main})[0]
        if result.error:
            self._leave_bench()
        return result

    def _send(self, request: dict[str, Any]) -> list[Result]:
        part = str(request.get("names") or request.get("target") or request["op"])
        terms = self._terms(request, part)
        if not self._bench and (loaded := self._load(0)).error:
            return [loaded]
        calls = len(request.get("cases") or request.get("scripts", ()))
        early, event = self._exchange(self.host.completed(request) | terms, part, calls)
        if isinstance(event, Replied) and event.results:
            self._note(part, event)
            if request["op"] == "sweep" and not event.results[0].error:
                self._found += [request["names"]] * (request["names"] not in self._found)
            if self.syntax_errors:
                return [*map(self._salvage.explained, event.results)]
            return event.results
        is_batch = request["op"] == "scripts" or (request["op"] == "sweep" and calls > 1)
        if isinstance(event, Stopped) and is_batch and not self._tells_early:
            # The host is gone, and with it the knowledge of which call was under way.
            self._tells_early = True
            return self._send(request)
        return [*early, Result(error=event.failure if isinstance(event, Stopped) else _KILLED)]

    def _terms(self, request: dict[str, Any], part: str) -> dict[str, object]:
        """The limits under which a request is served, and what the host is to tell."""
        steps = request.get("steps") or counted.DEFAULT
        return {
            "cpu": self._patience.cpu_seconds(part),
            "allowances": [*map(counted.for_a_host, [steps] if isinstance(steps, int) else steps)],
            "steps": None,
            "weight": request.get("weight", self.weight),
            "jumps": self._tells_jumps,
            "early": self._tells_early,
            **self._patience.known_stops,
        }

    def _exchange(
        self, message: dict[str, object], part: str, calls: int
    ) -> tuple[list[Result], Event]:
        """The results that were told early, and what ended the request."""
        bench, self._bench = self._bench, None
        assert bench
        bench.send(message)
        early, room = list[Result](), 2 * MAX_EVENT_BYTES
        try:
            while isinstance(
                event := self._read(bench, self._output_bytes, part, calls)[1], Answered
            ):
                self._patience.note_answer(part)
                early.append(event.result)
                if (room := room - len(msgspec.json.encode(event))) < 0:
                    break
            if isinstance(event, Replied) and event.results:
                self._bench = bench
        finally:
            if not self._bench:
                bench.close()
        return early, event

    def _note(self, part: str, reply: Replied) -> None:
        problems = [problem for problem in reply.problems if problem not in self.load_problems]
        # Kept across loads: a statement that hung is skipped from then on.
        self.load_problems += problems
        del self.load_problems[20:]
        self._skipped = reply.skip
        for problem in problems:
            self._patience.note("top level", problem)
        if not reply.results[0].error:
            self._patience.note_answer(part)
        if failure := reply.results[-1].error:
            self._patience.note(part, failure)

    def _leave_bench(self) -> None:
        if self._bench:
            self._bench.close()
            self._bench = None
