"""The backstop behind counted steps: a program that computes, or stands still, for too long."""

import _thread
import signal
import sys
from collections.abc import Callable
from time import process_time, sleep
from types import FrameType

from .heavy import Scale
from .link import Link

TICK = 0.05
# A starved process also stands still, but not on one instruction for several ticks in a row.
MIN_IDLE_TICKS = 4
_GRACE_SECONDS = 2 * TICK
# Windows gives a turn to any thread that has been ready for four seconds.
_MAX_STARVED_SECONDS = 5
Expire = Callable[[str, FrameType | None], None]


class Watchdog:
    def __init__(self, link: Link, scale: Scale, expire: Expire) -> None:
        self._link, self._scale, self._expire = link, scale, expire
        self.allow(float("inf"))
        self._missed_ticks = 0
        if sys.platform == "emscripten":
            # The worker sends the ticks, and the page stands in for the kernel.
            signal.signal(signal.SIGALRM, self._tick)
        elif not hasattr(signal, "setitimer"):
            number = getattr(signal, "SIGBREAK", signal.SIGTERM)
            signal.signal(number, self._tick)
            _thread.start_new_thread(self._keep_ticking, (number, _thread.get_ident()))
        else:
            import faulthandler

            # A loop inside C lets no tick through. The kernel ends it, after its stack is written.
            faulthandler.register(signal.SIGPROF, link.writer, all_threads=False, chain=True)
            signal.signal(signal.SIGALRM, self._tick)
            signal.setitimer(signal.ITIMER_REAL, TICK, TICK)

    def allow(self, seconds: float) -> None:
        self._seconds = seconds
        self._started = self._last = process_time()
        self._position: object = None
        self._idle_ticks = 0
        self.renewed = False
        """Set it to start the same allowance again, at no cost."""
        self._arm_the_kernel()

    def _arm_the_kernel(self) -> None:
        if sys.platform != "emscripten" and hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_PROF, min(self._seconds + _GRACE_SECONDS, 1e6))

    def _keep_ticking(self, number: signal.Signals, main: int) -> None:
        """On Windows. These ticks cannot wake a program that waits, so it is named from here."""
        since = process_time()
        while True:
            sleep(TICK)
            if self._link.receiving or not self._missed_ticks:
                since, self._missed_ticks = process_time(), 0
            self._missed_ticks += 1
            _thread.interrupt_main(number)
            waited, frame = self._missed_ticks * TICK, sys._current_frames()[main]
            is_idle = (
                process_time() - since < waited / 10 and frame.f_code is not Link.flush.__code__
            )
            if is_idle and waited > max(self._seconds, _MAX_STARVED_SECONDS):
                self._link.finish("stopped", limit="blocked", places=self._link.stack(frame))

    def _tick(self, _signal: int, frame: FrameType | None) -> None:
        self._missed_ticks = 0
        self._scale.tick()
        if self.renewed or self._link.is_working:
            self._link.is_working = False
            self.allow(self._seconds)
        now = process_time()
        self._arm_the_kernel()
        ours = self._link.receiving or frame is None or frame.f_code is Link.flush.__code__
        position = None if ours else _position(frame)
        still = not ours and position == self._position and now - self._last < TICK / 25
        self._idle_ticks = self._idle_ticks + 1 if still else 0
        self._position, self._last = position, now
        if ours:
            return
        used = now - self._started
        if used > TICK and frame and frame.f_code.co_filename.startswith(self._link.scratch):
            self._link.hurry(used > self._seconds)
        if used > self._seconds + _GRACE_SECONDS:
            self._expire("cpu", frame)
        elif self._idle_ticks > max(MIN_IDLE_TICKS, self._seconds / TICK):
            self._expire("blocked", frame)


def _position(interrupted: FrameType | None) -> object:
    """Where every thread is."""
    others = [f for f in sys._current_frames().values() if f.f_code is not _position.__code__]
    return [(id(frame), frame.f_lasti) for frame in (interrupted, *others) if frame]
