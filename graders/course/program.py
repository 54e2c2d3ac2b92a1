"""The `program` of a spec: a console program, learnt from its solution."""

from graders.course.checks import Check
from graders.course.records import Section


class ProgramSpec(Section, frozen=True, kw_only=True):
    def checks(self, points: float) -> list[Check]:
        """The checks that it gets when the spec lists none of its own."""
        return []
