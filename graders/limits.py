"""The `limits` of an exercise. They stand apart, as a sandbox starts before any course is read."""

from typing import Annotated

from msgspec import Meta, Struct

Seconds = Annotated[float, Meta(gt=0)]
Amount = Annotated[int, Meta(gt=0)]


class Limits(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What one run of a submission may use."""

    cpu_seconds: Seconds = 2
    wall_seconds: Seconds = 8
    memory_mb: Annotated[int, Meta(ge=64)] = 512
    output_kb: Amount = 256
    processes: Amount = 16
    file_mb: Amount = 8
    disk_mb: Amount = 32
