"""The files that an example of a call names, or the functions do. Students need them too."""

import re
from collections.abc import Iterator

from graders import languages
from graders.authoring.solution import Given
from graders.languages.routines import routines_of
from graders.submission.files import Files

_MAX_BYTES = 1_000_000
_QUOTED_NAME = re.compile(r"""["']([\w-][\w./-]*\.\w+)["']""")
_NAME = re.compile(r"[\w-][\w./ -]{0,200}\.\w+")


def needed_by(given: Given) -> Files:
    found = {}
    for name in sorted({*_in_examples(given), *_in_functions(given)}):
        if ".." in name or name.endswith(languages.SUFFIXES):
            continue
        for path in (folder / name for folder in reversed(given.data_folders)):
            if path.is_file() and path.stat().st_size <= _MAX_BYTES:
                found[name] = path.read_bytes()
    return found


def _in_examples(given: Given) -> Iterator[str]:
    for line in (line for passage in given.passages for line in passage.text.splitlines()):
        if ">>>" in line or "assert" in line:
            yield from _QUOTED_NAME.findall(line)


def _in_functions(given: Given) -> list[str]:
    """The runs of a main program bring their own."""
    if any(re.search(r"(?m)^\s*\$ ", passage.text) for passage in given.passages):
        return []
    constants = (c for routine in routines_of(given.solution).values() for c in routine.constants)
    return [c for c in constants if isinstance(c, str) and _NAME.fullmatch(c)]
