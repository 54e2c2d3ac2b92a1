"""A submission that can be played with and called, whatever its language."""

import signal
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cached_property
from typing import Self

from graders.course.model import Exercise
from graders.errors import GraderError
from graders.results import Place
from graders.running.console import Console
from graders.running.dialogue import Dialogue, Draw, Ending, Prompt, site_of
from graders.running.events import (
    Drawing,
    Event,
    Failure,
    Killed,
    Replied,
    Result,
    Started,
    Stopped,
    Waiting,
)
from graders.running.host import Host
from graders.running.patience import Patience
from graders.submission import Submission

_START_SECONDS = 120
_MAX_DRAWS = 2000
_MAX_FRAMES = 40
_KERNEL_CPU_SIGNAL = getattr(signal, "SIGXCPU", None)


class OutOfPatience(Exception):
    """The program has hung so often that it is not run again."""


class Program:
    def __init__(self, submission: Submission, exercise: Exercise, sandbox: str) -> None:
        self.submission = submission
        self.limits = exercise.spec.limits
        self.exercise, self._sandbox = exercise, sandbox
        self.load_problems: list[Failure] = []
        """What the top level of the program did wrong while it was loaded for its definitions."""
        self._patience = Patience(self.limits)
        self._output_bytes = self.limits.output_kb * 1024
        self.played: dict[object, Dialogue] = {}
        self._bench: Console | None = None
        self._skipped: list[str] = []
        self._as_main = False
        self._started = self._broke_at_start = False
        self.required = {*exercise.spec.called_names, *exercise.spec.interface}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._leave_bench()
        if "host" in vars(self):
            vars(self).pop("host").close()

    @cached_property
    def host(self) -> Host:
        return _host_class(self.submission.language)(self.submission, self.exercise, self._sandbox)

    def spellings(self, name: str) -> list[str]:
        return _host_class(self.submission.language).spellings(name)

    @property
    def has_hung(self) -> bool:
        return self._patience.hangs > 0

    @property
    def never_started(self) -> bool:
        """It cannot be read, or it broke down before its first question every time."""
        return self._broke_at_start and not self._started

    def own_name(self, name: str) -> str:
        """The name as this program spells it."""
        code = self.submission.own_sources().values()
        used = (s for s in self.spellings(name) if any(s.encode() in data for data in code))
        return next(used, name)

    def play(
        self, inputs: Sequence[str], watch: Sequence[str] = (), sites: bool = True
    ) -> Dialogue:
        """Run the program, typing one input each time it waits, until it ends or they run out.

        Without `sites`, each is left empty, and the run is faster.
        """
        key = (tuple(inputs), tuple(watch), sites)
        if key not in self.played:
            watched = {name: self.spellings(name) for name in watch}
            console = self._start({"mode": "console", "watch": watched, "sites": sites}, inputs)
            dialogue = self._follow(console, inputs, lambda _: None, None)
            if sum(map(len, dialogue.outputs)) > 50_000 and not dialogue.is_broken:
                return dialogue
            self.played[key] = dialogue
        return self.played[key]

    def converse(
        self, answer: Callable[[Prompt], str | None], draw: Callable[[Draw], float] | None = None
    ) -> Dialogue:
        """Run the program, deciding as it goes. An answer of None ends the run.

        `draw` gives the index of the outcome to force, or the fraction.
        """
        request = {"mode": "console", "watch": {}, "sites": True, "forced": draw is not None}
        console = self._start(request)
        return self._follow(console, (), answer, draw)

    def load(self, seed: int = 0) -> Result:
        """Load the program's definitions afresh, for `request`. Earlier objects are forgotten."""
        return self._load(seed)

    def resolve(self, name: str) -> Result:
        """What the program calls by this name, at its top level."""
        return self.request({"op": "get", "names": self.spellings(name)})[0]

    def sweep(self, function: str, cases: Sequence[Sequence[object]]) -> list[Result]:
        """The function's result for each list of arguments, up to its first failure."""
        results: list[Result] = []
        while len(results) < len(cases) and not (results and results[-1].error):
            names, rest = self.spellings(function), cases[len(results) :]
            results += self.request({"op": "sweep", "names": names, "cases": rest})[: len(rest)]
        if results and self.retry_as_main(results[-1]):
            return self.sweep(function, cases)
        return results

    def retry_as_main(self, result: Result) -> bool:
        """A function may use a global that only the code under the `__main__` guard sets."""
        if self._as_main or not result.error or result.error.kind != "NameError":
            return False
        self._as_main = True
        self._leave_bench()
        return True

    def request(self, request: dict[str, object]) -> list[Result]:
        """One or more results. A failure is the last of them."""
        return self._send(request)

    def _load(self, seed: int) -> Result:
        if not self._bench:
            self._bench = self._start({"mode": "bench", "skip": self._skipped})
        result = self._send({"op": "load", "seed": seed, "as_main": self._as_main})[0]
        self._broke_at_start |= result.error is not None
        if result.error:
            self._leave_bench()
        return result

    def _send(self, request: dict[str, object]) -> list[Result]:
        if self._patience.exhausted:
            raise OutOfPatience
        if not self._bench and (loaded := self._load(0)).error:
            return [loaded]
        assert self._bench
        self._bench.send(request | {"cpu": self._patience.cpu_seconds})
        event = self._read(self._bench, self._output_bytes)[1]
        if not (isinstance(event, Replied) and event.results):
            self._leave_bench()
            if isinstance(event, Stopped):
                return [Result(error=Failure(event.limit, places=event.places))]
            return [Result(error=Failure("killed"))]
        failures = [event.results[-1].error]
        failures += [problem for problem in event.problems if problem not in self.load_problems]
        # Kept across loads: a statement that hung is skipped from then on.
        self.load_problems += filter(None, failures[1:])
        del self.load_problems[20:]
        self._skipped = event.skip
        for failure in filter(None, failures):
            self._patience.note(failure.kind)
        return event.results

    def _follow(
        self,
        console: Console,
        typed_ahead: Sequence[str],
        answer: Callable[[Prompt], str | None],
        draw: Callable[[Draw], float] | None,
    ) -> Dialogue:
        outputs, room = [""], self._output_bytes
        inputs: list[str] = []
        sites: list[list[Place]] = []
        draws: list[Draw] = []
        with closing(console):
            while True:
                output, event = self._read(console, room)
                room -= len(output)
                outputs[-1] += output
                step = len(inputs)
                if isinstance(event, Drawing) and draw:
                    draws.append(Draw(event.size, event.outcomes[:1000], site_of(event.site), step))
                    if len(draws) <= _MAX_DRAWS:
                        console.send(draw(draws[-1]))
                        continue
                    event = Stopped("cpu", event.site)
                if not isinstance(event, Waiting):
                    break
                sites.append(event.site[-_MAX_FRAMES:])
                if step < len(typed_ahead):
                    line: str | None = typed_ahead[step]
                elif (line := answer(Prompt(outputs[-1], site_of(sites[-1]), step))) is not None:
                    console.send(line)
                if line is None:
                    break
                inputs.append(line)
                outputs.append("")
        dialogue = Dialogue(
            outputs, inputs, event if isinstance(event, Ending) else Killed(), sites, draws
        )
        self._started |= bool(sites) or not dialogue.is_broken
        self._broke_at_start |= dialogue.is_broken
        return dialogue

    def _start(self, request: dict[str, object], inputs: Sequence[str] = ()) -> Console:
        if self._patience.exhausted:
            raise OutOfPatience
        self._leave_bench()
        limits = {"cpu": self._patience.cpu_seconds, "output": self._output_bytes}
        # An earlier run may have taken the host down with it, so there are several tries.
        for attempt in range(3):
            console = self.host.open(reuse=not attempt and request["mode"] == "console")
            # Typed ahead: the host still hands over one line per read, and marks each read.
            console.send(request | limits | {"token": console.token}, *inputs)
            output, event = console.read(_START_SECONDS, self._output_bytes)
            if isinstance(event, Started):
                return console
            console.close()
            if attempt:
                self.host.stop()
        raise GraderError(f"the host did not start (sandbox: {self.host.sandbox}). {output[-500:]}")

    def _read(self, console: Console, room: int) -> tuple[str, Event]:
        # The host stops the program at the output limit, and says where; this is the backstop.
        output, event = console.read(self._patience.wall_seconds, room + 16384)
        overhead = self.host.restart_seconds
        if isinstance(event, Killed) and event.signal == _KERNEL_CPU_SIGNAL:
            event, overhead = Stopped("cpu"), 1
        if isinstance(event, Stopped):
            self._patience.note(event.limit, overhead)
        return output, event

    def _leave_bench(self) -> None:
        if self._bench:
            self._bench.close()
            self._bench = None


def _host_class(language: str) -> type[Host]:
    if language == "java":
        from graders.languages.java import JavaHost

        return JavaHost
    from graders.languages.python import host_class

    return host_class()
