"""A short system-call filter, for what neither namespaces nor Landlock rules cover."""

import errno
import os
import struct

_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
Calls = dict[str, tuple[int | None, int | None]]
"""System calls' numbers on x86-64 and on AArch64."""

# Memory that no rlimit counts, and ways into other processes.
ALWAYS_REFUSED: Calls = {
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "mount": (165, 40),
    "fsopen": (430, 430),
    "io_uring_setup": (425, 425),
    "add_key": (248, 217),
    "keyctl": (250, 219),
    "ptrace": (101, 117),
}
# Without namespaces: any network, and leaving the process group that gets killed.
REFUSED_WITHOUT_NAMESPACES: Calls = {
    "socket": (41, 198),
    "connect": (42, 203),
    "setsid": (112, 157),
    "setpgid": (109, 154),
    "truncate": (76, 45),
    "setpriority": (141, 140),
    "shmat": (30, 196),
    "shmctl": (31, 195),
}
# Landlock does not guard files' metadata. These report success, so copying a file still works.
IGNORED_WITHOUT_NAMESPACES: Calls = {
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "fchmodat2": (452, 452),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
    "setxattrat": (463, 463),
    "removexattrat": (466, 466),
}

_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_NUMBER_OFFSET, _ARCHITECTURE_OFFSET, _X32_CALLS = 0, 4, 0x40000000


def program(refused: Calls, ignored: Calls) -> bytes | None:
    """The filter as classic BPF, or None on a processor whose numbers are not listed."""
    if (known := _ARCHITECTURES.get(os.uname().machine)) is None:
        return None
    column, architecture = known
    refuse = (_RETURN, 0, 0, _ERRNO | errno.EPERM)
    code = [(_LOAD, 0, 0, _ARCHITECTURE_OFFSET), (_IF_EQUAL, 1, 0, architecture), refuse]
    code += [(_LOAD, 0, 0, _NUMBER_OFFSET), (_IF_AT_LEAST, 0, 1, _X32_CALLS), refuse]
    for calls, answer in ((refused, refuse), (ignored, (_RETURN, 0, 0, _ERRNO))):
        for numbers in calls.values():
            if (number := numbers[column]) is not None:
                code += [(_IF_EQUAL, 0, 1, number), answer]
    code.append((_RETURN, 0, 0, _ALLOW))
    return b"".join(struct.pack("HBBI", *instruction) for instruction in code)
