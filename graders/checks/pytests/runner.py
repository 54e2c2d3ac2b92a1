"""Runs the teacher's tests on one program under pytest, each as if it were the only one."""

import io
import os
import random
import re
import shutil
import signal
import sys
import tempfile
import threading
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import pytest
from msgspec import Struct, field

from graders.checks.pytests import cards, sources
from graders.checks.pytests.channel import HOST_CAN_WAIT, Allowance, Channel, Comparison, Tape
from graders.checks.pytests.journal import Journal
from graders.checks.pytests.standins import install_module
from graders.checks.verdicts import Failed, Skipped, Verdict
from graders.course import write_files
from graders.results import Finding, say
from graders.running.program import Program

Key = tuple[str, int]
"""A test function, and which of its cases. A case's own id may depend on the program."""
_OPTIONS = (
    "-q --tb=no --no-header --no-summary --capture=sys --disable-warnings --import-mode=prepend "
    "-p no:cacheprovider -p no:faulthandler -p no:stepwise -p no:doctest -p no:junitxml "
    "-p no:unraisableexception -p no:threadexception -p no:pastebin"
)
_ENVIRONMENT = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}
_LOADING = Allowance(30_000_000, 20_000)
_OWN_SECONDS, _LATER_OWN_SECONDS = 30, 5
_TEMPORARY = "tmp"
_ONE_AT_A_TIME = threading.RLock()
"""pytest takes over the process's streams and its working folder."""


class Outcome(Struct, kw_only=True):
    name: str
    """As pytest has it, without the file."""
    key: Key
    documentation: str = ""
    case: str = ""
    """Its parameters, where pytest's id does not show them."""
    marks: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    verdict: Verdict | None = None
    error: str = ""
    tapes: list[Tape] = field(default_factory=list)
    journals: list[Journal] = field(default_factory=list)
    """One for each example of a Hypothesis test."""
    first_line: int = 0
    """In a journal, the lines before this one come from importing the tests."""
    taken: Allowance = Allowance(0, 0)


class Wish(Struct, frozen=True, kw_only=True):
    """Which tests to run, and how."""

    allowance: Callable[[Key, str], Allowance | None]
    """Given a test's key and name. None leaves it out."""
    seed: int
    shrinks: bool = False
    stops_early: bool = False


class Unloadable(Exception):
    """The tests could not even be imported."""

    def __init__(self, verdict: Verdict, error: str) -> None:
        self.verdict, self.error = verdict, error


def run(program: Program, wish: Wish) -> list[Outcome]:
    exercise = program.exercise
    tests, files = exercise.spec.tests, sources.files_of(exercise)
    assert tests
    supplied = {n: d for n, d in program.submission.files.items() if n in exercise.spec.supplied}
    with _ONE_AT_A_TIME, tempfile.TemporaryDirectory(prefix="croupier-") as folder:
        root = Path(folder).resolve()
        data = {name: data for name, data in supplied.items() if not name.endswith(".py")}
        write_files(root, data | files)
        (root / _TEMPORARY).mkdir(exist_ok=True)
        channel = Channel(program, root, files.keys() - supplied)
        plugin = _Plugin(channel, wish, data | files)
        arguments = [tests.file, *_OPTIONS.split(), f"--basetemp={root / _TEMPORARY}"]
        arguments += ["-c", os.devnull, f"--rootdir={root}", f"--confcutdir={root}"]
        arguments += ["--assert=plain"] if wish.stops_early else []
        with _own_process(channel, tests.modules) as output, ExitStack() as stack:
            if any(b"hypothesis" in text for text in files.values()):
                from graders.checks.pytests.properties import Properties

                plugin.prepare = stack.enter_context(Properties(channel, wish.shrinks)).prepare
            for name in tests.modules:
                install_module(name, channel, tests.names)
            channel.begin(_LOADING)
            _seed(wish.seed)
            pytest.main(arguments, [plugin])
    if plugin.escaped:
        raise plugin.escaped
    if not plugin.has_ended:
        error = output.getvalue().strip().rpartition("\n")[2].removeprefix("E").strip()
        raise Unloadable(channel.verdict or Failed(Finding(summary=say("tests.unloadable"))), error)
    return plugin.outcomes


_seed = random.seed


@contextmanager
def _own_process(channel: Channel, modules: tuple[str, ...]) -> Iterator[io.StringIO]:
    """Puts back all that pytest and the tests change in it."""
    path, environment, state = [*sys.path], dict(os.environ), random.getstate()
    own = {name.stem for name in channel.root.iterdir()} | {*modules}
    hidden = {name: sys.modules.pop(name) for name in own & sys.modules.keys()}
    writes_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    os.environ.update(_ENVIRONMENT)

    def seed(value: Any = None) -> None:
        _seed(value)
        if Path(sys._getframe(1).f_code.co_filename).is_relative_to(channel.root):
            channel.do("seed", value)

    setattr(random, "seed", seed)  # noqa: B010
    try:
        with chdir(channel.root), redirect_stdout(io.StringIO()) as out, redirect_stderr(out):
            yield out
    finally:
        channel.loans.restore()
        channel.abandon()
        setattr(random, "seed", _seed)  # noqa: B010
        random.setstate(state)
        for name in [name for name in sys.modules if name.partition(".")[0] in own]:
            del sys.modules[name]
        sys.modules.update(hidden)
        sys.path[:], sys.dont_write_bytecode = path, writes_bytecode
        os.environ.clear()
        os.environ.update(environment)


class _Plugin:
    def __init__(self, channel: Channel, wish: Wish, files: Mapping[str, bytes]) -> None:
        self._channel, self._wish, self._files = channel, wish, files
        self.prepare: Callable[[pytest.Item, int], None] = lambda *_: None
        self.outcomes: list[Outcome] = []
        self.has_ended = False
        self._own_seconds = _LATER_OWN_SECONDS if wish.stops_early else _OWN_SECONDS
        self.escaped: BaseException | None = None
        """What pytest must not take for a test's failure."""

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "hidden: students never receive this test")
        config.addinivalue_line("markers", "weight(n): this test is worth n others")

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self._channel.compared = Comparison(left, right) if op in ("==", "is") else None

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            error = call.excinfo.value.__cause__ or call.excinfo.value
            self.escaped = self.escaped or Unloadable(self._verdict(error), cards.brief(error))

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.escaped = excinfo.value if excinfo.type is KeyboardInterrupt else self.escaped

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.escaped = self.escaped or excinfo.value

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        channel, counts = self._channel, Counter[str]()
        start, kept = channel.mark(), {*channel.root.rglob("*")}
        for item in session.items if not channel.verdict else ():
            name = item.nodeid.partition("::")[2]
            function = name.partition("[")[0]
            key, counts[function] = (function, counts[function]), counts[function] + 1
            if self.escaped or not (allowance := self._wish.allowance(key, name)):
                continue
            self._tidy(kept)
            channel.restart(start)
            channel.begin(allowance)
            self._run(item, Outcome(name=name, key=key, first_line=len(start.journal.lines)))
            if self._wish.stops_early and self.outcomes[-1].verdict:
                break
        self.has_ended = bool(self.outcomes) or not channel.verdict
        return True

    def _run(self, item: pytest.Item, outcome: Outcome) -> None:
        channel = self._channel
        seed = zlib.crc32(f"{self._wish.seed}:{outcome.key}".encode())
        _seed(seed)
        self.prepare(item, seed)
        self.outcomes.append(outcome)
        channel.tapes.append(channel.tape)
        # With no next item, every fixture is made again for the next test.
        with self._watched():
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        channel.loans.restore()
        self.escaped = self.escaped or channel.escaped
        outcome.verdict = outcome.verdict or channel.verdict
        outcome.documentation = getattr(getattr(item, "function", None), "__doc__", None) or ""
        given = getattr(getattr(item, "callspec", None), "params", {})
        if any(re.search(rf"\[(.*-)?{re.escape(name)}\d+\b", item.name) for name in given):
            outcome.case = ", ".join(map(channel.journal.show, given.values()))
        outcome.marks = {mark.name: mark.args for mark in reversed([*item.iter_markers()])}
        outcome.tapes, outcome.journals = channel.tapes, [*channel.journals, channel.journal]
        outcome.taken = Allowance(channel.steps, channel.requests, channel.has_mixed)

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """A result may send the test's own code into an endless loop, where no step is counted."""
        is_main = threading.current_thread() is threading.main_thread()
        if not (is_main and hasattr(signal, "setitimer") and HOST_CAN_WAIT):
            yield
            return

        def expire(*_: object) -> None:
            self._own_seconds = _LATER_OWN_SECONDS
            self._channel.give_up()

        handler = signal.signal(signal.SIGVTALRM, expire)
        signal.setitimer(signal.ITIMER_VIRTUAL, self._own_seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, handler)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self) -> None:
        self._channel.loans.keyboard = sys.stdin

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Any:
        report, outcome = (yield), self.outcomes[-1]
        if call.excinfo and not outcome.verdict:
            error = call.excinfo.value
            if report.skipped:
                outcome.verdict = Skipped(Finding(summary=say("tests.skipped")))
            else:
                with self._channel.loans.unpatched():
                    outcome.verdict, outcome.error = self._verdict(error), cards.brief(error)
        return report

    def _verdict(self, error: BaseException) -> Verdict:
        channel = self._channel
        return channel.verdict or channel.verdict_so_far or Failed(cards.finding(error, channel))

    def _tidy(self, kept: set[Path]) -> None:
        """Each test finds the folder as it was once the tests had been imported."""
        root = self._channel.root
        os.chdir(root)
        for path in {*root.rglob("*")} - kept - {root / _TEMPORARY}:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)
        write_files(root, {n: data for n, data in self._files.items() if not n.endswith(".py")})
