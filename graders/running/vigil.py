"""What to do when a host stays silent for long. Time on the wall says nothing about a program."""

from contextlib import suppress
from typing import Literal

Verdict = Literal["waiting", "cpu", "stalled"]
_MAX_SECONDS = 600
_PROGRESS_SECONDS = 0.005


class Vigil:
    """Looks at a silent host's processes, once for each period that passes."""

    def __init__(self, pid: int, cpu_seconds: float, period: float) -> None:
        self._pid, self._cpu_seconds = pid, cpu_seconds
        self._looks_left = _MAX_SECONDS / period
        self._first: float | None = None
        self._last = 0.0
        self.verdict: Verdict = "waiting"

    def keeps_waiting(self) -> bool:
        self.verdict = self._look()
        return self.verdict == "waiting"

    def _look(self) -> Verdict:
        used, is_held_back = self._usage()
        self._looks_left -= 1
        if self._first is None:
            self._first = self._last = used
            return "waiting"
        progress, self._last = used - self._last, used
        if used - self._first > self._cpu_seconds:
            return "cpu"
        is_alive = is_held_back or progress > _PROGRESS_SECONDS
        return "waiting" if is_alive and self._looks_left > 0 else "stalled"

    def _usage(self) -> tuple[float, bool]:
        """The CPU time so far, and whether any process is waiting for its turn or for the disk."""
        import psutil

        used, states = 0.0, set()
        with suppress(psutil.Error):
            host = psutil.Process(self._pid)
            for process in (host, *host.children(recursive=True)):
                with suppress(psutil.Error):
                    used += sum(process.cpu_times()[:2])
                    states.add(process.status())
        # On Windows, psutil calls any process running that has not been suspended.
        ready = set() if psutil.WINDOWS else {psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP}
        return used, bool(states & ready)
