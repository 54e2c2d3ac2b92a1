"""What the records of a course's files are made of."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Positive = Annotated[float, Meta(gt=0)]
Count = Annotated[int, Meta(gt=0)]
Points = Annotated[float, Meta(ge=0, le=10_000)]
Text = dict[Literal["en", "fr"], str] | str
"""One text per language, or a single one for both."""


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass
