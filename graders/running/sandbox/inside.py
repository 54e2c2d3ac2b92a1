"""What runs on the sandbox's side, on Linux: a process confining itself, and a nursery's loop.

A nursery loads this file alone, so it imports nothing of Croupier's.
"""

import _socket
import ctypes
import fcntl
import gc
import marshal
import os
import resource
import signal
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

Terms = dict[str, Any]
"""`scratch` and `limits`; for isolation, `filter`; for new namespaces, `disk` and perhaps `uid`."""

_SET_SECCOMP, _DROP_BOUND, _SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVILEGES = 22, 24, 36, 38
_FILTER_MODE, _CAPABILITIES_VERSION_3, _LANDLOCK_RESTRICT_SELF = 2, 0x20080522, 446
# By number: conda-forge's Python is built for kernels that lack it, and has no os.pidfd_open.
_PIDFD_OPEN = 434
_NEW_MOUNTS, _NEW_IPC, _NEW_PIDS, _NEW_NETWORK = 0x20000, 0x8000000, 0x20000000, 0x40000000
_NO_SUID_NO_DEVICES, _ALL_PRIVATE = 0x6, 0x44000
_SET_INTERFACE_FLAGS, _LOOPBACK_UP = 0x8914, struct.pack("16sH22x", b"lo", 0x49)
CAPABILITIES = {"SETGID": 6, "SETUID": 7, "SETPCAP": 8, "NET_ADMIN": 12, "SYS_ADMIN": 21}
"""What a nursery needs inside bubblewrap. Each of its children gives them all up."""
_libc = ctypes.CDLL(None, use_errno=True)
# Looked up once, and not in each child.
_prctl, _unshare, _mount, _capset = _libc.prctl, _libc.unshare, _libc.mount, _libc.capset


def enter(terms: Terms, ruleset: int | None = None) -> None:
    """Confine this process for good. `ruleset` is Landlock's."""
    os.setsid()
    if "disk" in terms:
        _leave_namespaces(terms)
    os.chdir(terms["scratch"])
    for name, value in terms["limits"].items():
        with suppress(ValueError, OSError):  # A lower limit may be in force already.
            resource.setrlimit(name, (value, value))
    if "filter" not in terms:
        return
    _check(_prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
    _check(_prctl(_SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0))
    if ruleset is not None:
        _check(_libc.syscall(_LANDLOCK_RESTRICT_SELF, ruleset, 0))
        os.close(ruleset)
    _check(_capset(struct.pack("Ii", _CAPABILITIES_VERSION_3, 0), bytes(24)))
    if program := terms["filter"]:
        code = ctypes.create_string_buffer(program)
        header = struct.pack("HP", len(program) // 8, ctypes.addressof(code))
        _check(_prctl(_SET_SECCOMP, _FILTER_MODE, header, 0, 0))


def _leave_namespaces(terms: Terms) -> None:
    """All that a program could change is new: its disk, its network, its queues and its user."""
    _check(_unshare(_NEW_MOUNTS | _NEW_IPC | _NEW_NETWORK))
    _check(_mount(None, b"/", None, _ALL_PRIVATE, None))
    options = f"mode=0777,size={terms['disk']}".encode()
    _check(_mount(b"tmpfs", os.fsencode(terms["scratch"]), b"tmpfs", _NO_SUID_NO_DEVICES, options))
    network = _socket.socket(_socket.AF_INET, _socket.SOCK_DGRAM)
    fcntl.ioctl(network.fileno(), _SET_INTERFACE_FLAGS, _LOOPBACK_UP)
    network.close()
    for capability in CAPABILITIES.values():
        _check(_prctl(_DROP_BOUND, capability, 0, 0, 0))
    if uid := terms.get("uid"):
        os.setgroups([])
        os.setresgid(uid, uid, uid)
        os.setresuid(uid, uid, uid)


def serve(host: Callable[[Any], object]) -> NoReturn:
    """Fork a host for each request, and kill it when told to.

    A program's files only pass through as a descriptor, which is read after the fork. So this
    process never holds anything of one program that the next could find in its memory.
    """
    control = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, 0)
    own_pids = _libc.syscall(_PIDFD_OPEN, 1, 0) if os.getpid() == 1 else None
    children: dict[int, int] = {}
    dying: list[int] = []
    gc.freeze()
    while True:
        message, rights, _, _ = control.recvmsg(1 << 16, _socket.CMSG_SPACE(12))
        if not message:
            for child in children.values():
                _kill(child)
            os._exit(0)
        ticket, terms = marshal.loads(message)
        dying = [child for child in dying if not os.waitpid(child, os.WNOHANG)[0]]
        if terms is None:
            dying.append(children.pop(ticket))
            _kill(dying[-1])
            continue
        descriptors = list(memoryview(rights[0][2]).cast("i"))
        if own_pids is not None:
            # One can only ask for a new namespace of processes from within one's own.
            _check(_libc.setns(own_pids, _NEW_PIDS))
            _check(_unshare(_NEW_PIDS))
        if not (child := os.fork()):
            try:
                os.dup2(descriptors[0], control.detach())
                _start(host, terms, *descriptors[1:])
            finally:
                os._exit(1)
        children[ticket] = child
        for descriptor in descriptors:
            os.close(descriptor)


def _start(
    host: Callable[[Any], object], terms: Terms, parcel: int, ruleset: int | None = None
) -> None:
    enter(terms, ruleset)
    given = marshal.loads(os.pread(parcel, os.fstat(parcel).st_size, 0))
    os.closerange(3, max(parcel, ruleset or 0) + 1)
    os.environ.update(terms["environment"])
    if given is None:  # Only a trial.
        os.write(0, b".")
    else:
        host(given)


def _kill(child: int) -> None:
    """Itself first: it may not lead its group yet."""
    for kill in (os.kill, os.killpg):
        with suppress(OSError):
            kill(child, signal.SIGKILL)


def _check(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
