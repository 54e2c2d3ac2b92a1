"""The pages' templates, kept compiled: that takes longer than to render a small class."""

from contextlib import suppress
from functools import cache
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from graders.cache import cache_folder, engine_digest, write_atomically
from graders.report import html


class _Compiled(jinja2.BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            bucket.bytecode_from_string(self._file(bucket).read_bytes())

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            write_atomically(self._file(bucket), bucket.bytecode_to_string())

    def _file(self, bucket: Bucket) -> Path:
        return cache_folder() / "templates" / f"{engine_digest()}-{bucket.key}"


@cache
def templates() -> jinja2.Environment:
    return html.templates().overlay(bytecode_cache=_Compiled())
