"""The students who share a fault, and what has been decided for which of them."""

from msgspec import Struct

from graders.batch.cohort import Cohort
from graders.batch.settle.faults import Fault, Member
from graders.batch.settle.marks import Applied
from graders.batch.settle.overrides import GroupDecision
from graders.review import forms


class Subgroup(Struct, frozen=True):
    """Those of a group for whom one decision was made."""

    key: str
    decision: GroupDecision
    members: list[Member]


def fault_called(key: str, cohort: Cohort) -> Fault | None:
    return next((fault for fault in cohort.faults if fault.key == key), None)


def decided_for(member: Member) -> list[Applied]:
    """By their checks, since a regrade may show a student another fault than when it was made."""
    return [
        applied
        for applied in member.part.group_decisions
        if set(member.checks) & set(applied.share.checks)
    ]


class Group:
    def __init__(self, fault: Fault) -> None:
        self.subgroups: dict[str, Subgroup] = {}
        self.undecided = [member for member in fault.members if not decided_for(member)]
        for member in fault.members:
            for applied in decided_for(member):
                new = Subgroup(applied.key, applied.decision, [])
                self.subgroups.setdefault(applied.key, new).members.append(member)

    @property
    def stamp(self) -> str:
        return forms.stamp(*(subgroup.decision for subgroup in self.subgroups.values()))

    def in_the_form(self, key: str | None) -> Subgroup | None:
        """The one asked for, or the only one. With none, the form is for the undecided."""
        if key not in self.subgroups and len(self.subgroups) == 1 and not self.undecided:
            [key] = self.subgroups
        return self.subgroups.get(key or "")
