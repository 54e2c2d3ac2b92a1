"""Notices a program that computes, or stands still, for too long, and says where it is."""

import signal
import sys
from collections.abc import Callable
from time import process_time, sleep
from types import FrameType

from .link import Link

TICK = 0.05
# A starved process also stands still, but not on one instruction for several ticks in a row.
MIN_IDLE_TICKS = 4


class Watchdog:
    def __init__(self, link: Link, expire: Callable[[str, FrameType | None], None]) -> None:
        self._link = link
        self._expire = expire
        self.allow(float("inf"))
        if sys.platform == "win32":
            import _thread

            def keep_ticking() -> None:
                while True:
                    sleep(TICK)
                    _thread.interrupt_main(signal.SIGBREAK)

            signal.signal(signal.SIGBREAK, self._tick)
            _thread.start_new_thread(keep_ticking, ())
        else:
            signal.signal(signal.SIGALRM, self._tick)
            signal.setitimer(signal.ITIMER_REAL, TICK, TICK)

    def allow(self, seconds: float) -> None:
        self._seconds = seconds
        self._started = self._last = process_time()
        self._position: tuple[int, int] | None = None
        self._idle_ticks = 0

    def _tick(self, _signal: int, frame: FrameType | None) -> None:
        now = process_time()
        ours = self._link.receiving or frame is None or frame.f_code is Link.flush.__code__
        position = None if ours or frame is None else (id(frame), frame.f_lasti)
        still = not ours and position == self._position and now - self._last < TICK / 25
        self._idle_ticks = self._idle_ticks + 1 if still else 0
        self._position, self._last = position, now
        if ours:
            return
        if now - self._started > self._seconds:
            self._expire("cpu", frame)
        elif self._idle_ticks > max(MIN_IDLE_TICKS, self._seconds / TICK):
            self._expire("blocked", frame)
