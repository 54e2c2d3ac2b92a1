"""From a form that was sent to the changes that it makes in overrides.yaml."""

from graders.batch.cohort import Cohort
from graders.batch.settle.draft import Draft
from graders.results import Phrase, say
from graders.review import group_actions
from graders.review.authorship import attribute
from graders.review.forms import Form, require
from graders.review.student_actions import StudentActions


def perform(form: Form, draft: Draft, cohort: Cohort) -> Phrase:
    """Returns what was done, for the undo button."""
    name = form["do"]
    if name == "author":
        return attribute(form, draft, cohort)
    if action := group_actions.BY_NAME.get(name):
        action(form, draft, cohort)
        return say(f"did.{name}")
    student = StudentActions(form, draft, cohort)
    require(name in student.by_name)
    student.by_name[name]()
    return say(f"did.{name}", name=student.row.name)
