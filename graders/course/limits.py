"""The `limits` of an exercise."""

from typing import Annotated

from msgspec import Meta

from graders.course.records import Count, Positive, Section


class Limits(Section, frozen=True, kw_only=True):
    """What one run of a submission may use."""

    cpu_seconds: Positive = 2
    wall_seconds: Positive = 8
    memory_mb: Annotated[int, Meta(ge=64)] = 512
    output_kb: Count = 256
    processes: Count = 16
    file_mb: Count = 8
    disk_mb: Count = 32
