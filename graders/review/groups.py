"""The groups that the app shows: the class's faults, and those that decisions still hold together."""

from msgspec import structs

from graders.batch.settle.audit import OF_AN_AUDIT
from graders.batch.settle.faults import Fault, Member, causes_in
from graders.batch.standing import Standing


def groups_of(standing: Standing) -> dict[str, Fault]:
    """A regrade may show a student another fault. They stay in sight of the decision made for them."""
    groups = {fault.key: fault for fault in standing.faults}
    known = {(fault.key, member.row.id) for fault in standing.faults for member in fault.members}
    for row in standing.rows:
        for part in row.parts:
            for applied in part.rulings:
                key, report = applied.key, part.result.outcome.report
                if (key, row.id) in known or key.endswith(OF_AN_AUDIT) or not report:
                    continue
                members = (Member(row, part, problem) for problem in causes_in(report))
                own = [m for m in members if set(m.checks) & set(applied.share.checks)][:1]
                group = groups.get(key) or Fault(key, [], True, standing.task.share(part.exercise))
                if own:
                    groups[key] = structs.replace(group, members=group.members + own)
    return groups
