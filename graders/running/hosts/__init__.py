"""The grader's side of each language's host. The other side is in that language's `host/`."""

from graders.course.model import Exercise
from graders.running.hosts.host import Host as Host
from graders.submission import Submission


def host_for(submission: Submission, exercise: Exercise, sandbox: str) -> Host:
    if submission.language == "java":
        from graders.running.hosts.java import JavaHost

        return JavaHost(submission, exercise, sandbox)
    from graders.running.hosts.python import host_class

    return host_class()(submission, exercise, sandbox)
