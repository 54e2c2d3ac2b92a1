"""From a form that was sent to the changes that it makes in overrides.yaml."""

from graders.batch.settle.draft import Draft
from graders.batch.standing import Standing
from graders.results import Phrase, say
from graders.review import group_actions
from graders.review.authorship import attribute
from graders.review.forms import Form, require
from graders.review.student_actions import StudentActions


def perform(form: Form, draft: Draft, standing: Standing) -> Phrase:
    """Returns what was done, for the undo button."""
    name = form["do"]
    if name == "author":
        return attribute(form, draft, standing)
    if action := group_actions.BY_NAME.get(name):
        action(form, draft, standing)
        return say(f"did.{name}")
    student = StudentActions(form, draft, standing)
    require(name in student.by_name)
    student.by_name[name]()
    return say(f"did.{name}", name=student.row.name)
