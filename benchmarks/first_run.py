"""Prints the seconds from choosing a sandbox to a program's first question, for compare.py."""

import sys
import time

import graders.running.hosts.python  # noqa: F401  (imported before the clock starts)
from benchmarks.classes import PARI
from graders import submission
from graders.running import sandbox
from graders.running.program import Program

reference = submission.reference(PARI)
start = time.perf_counter()
with Program(reference, PARI, sandbox.choose(sys.argv[1])) as program:
    program.play([])
print(time.perf_counter() - start)
