"""The same jobs on a Dask cluster. The course travels with them, so no disk is shared."""

import atexit
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from graders.batch.grade.jobs import Graders, Job, Outcome, fault
from graders.cache import engine_digest
from graders.course import Course, write_files
from graders.errors import InputError
from graders.grading import Grader
from graders.running import sandbox as sandboxes

_CONNECT_SECONDS = 10
_JOBS_PER_WORKER = 3
# Hypothesis's settings are global to a process, whatever the number of a worker's threads.
_one_at_a_time = threading.Lock()
_graders = Graders()
atexit.register(_graders.close)


class Setting(msgspec.Struct, frozen=True):
    course: dict[str, bytes]
    exercise: str
    spec: str
    engine: str
    seed: int
    sandbox: str
    waived: tuple[str, ...] = ()


def run_on_cluster(
    jobs: Iterable[Job], settings: Mapping[str, Setting], address: str
) -> Iterator[tuple[str, Outcome]]:
    try:
        import distributed
    except ImportError:
        raise InputError("no-dask") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS * 3)
    except (OSError, ValueError, TimeoutError):
        raise InputError("no-scheduler", address=address) from None
    waiting = iter(jobs)
    packed = {name: msgspec.msgpack.encode(setting) for name, setting in settings.items()}
    keys: dict[Any, str] = {}
    with client:
        finished = dask.as_completed(loop=client.loop)

        def submit(count: int) -> None:
            for job in islice(waiting, max(count, 0)):
                # Sent with each job: scattered data would be lost with the worker that holds it.
                future = client.submit(
                    _grade, packed[job.exercise], msgspec.msgpack.encode(job), pure=False, retries=1
                )
                keys[future] = job.key
                finished.add(future)

        submit(len(client.nthreads()) * _JOBS_PER_WORKER)
        for future in finished:
            try:
                outcome = msgspec.json.decode(future.result(), type=Outcome)
            except Exception as error:
                if client.status != "running":
                    raise InputError("no-scheduler", address=address) from None
                outcome = fault(f"{type(error).__name__}: {error}")
            key = keys.pop(future)
            submit(max(len(client.nthreads()), 1) * _JOBS_PER_WORKER - len(keys))
            yield key, outcome


def _grade(packed: bytes, packed_job: bytes) -> bytes:
    setting = msgspec.msgpack.decode(packed, type=Setting)
    job = msgspec.msgpack.decode(packed_job, type=Job)
    key = f"{setting.exercise} {setting.spec} {setting.engine} {setting.seed} {setting.sandbox}"
    with _one_at_a_time:
        return msgspec.json.encode(_graders.outcome(key, lambda: _grader(setting), job))


def _grader(setting: Setting) -> Grader:
    if setting.engine != engine_digest():
        raise InputError("other-version")
    if sandboxes.choose(setting.sandbox) == "none" != setting.sandbox:
        raise InputError("no-isolation")
    folder = Path(_graders.enter_context(tempfile.TemporaryDirectory(prefix="croupier-")))
    write_files(folder, setting.course)
    exercise = Course(folder).exercise(setting.exercise).waiving(setting.waived)
    return Grader(exercise, seed=setting.seed, sandbox=setting.sandbox)
