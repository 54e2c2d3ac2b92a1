"""Only calls can be hidden one by one. So a run that is secret is no example at all."""

from msgspec import structs

from graders.authoring.handout import markup
from graders.authoring.material import Passage
from graders.course import transcript
from graders.course.examples import HIDDEN
from graders.results import Phrase, say


def left_out(passages: list[Passage]) -> tuple[list[Passage], list[Phrase]]:
    """The passages with blank lines in their place, and a notice for each."""
    kept, told = [], []
    for passage in passages:
        lines, secret = passage.text.splitlines(), markup.secret_lines(passage.text)
        for line, run in transcript.blocks(passage.text):
            if passage.is_secret or line in secret or ["", *lines][line - 1].strip() == HIDDEN:
                lines[line - 1 : line - 1 + run.count("\n")] = [""] * run.count("\n")
                where = f"{passage.origin}:{line + passage.first_line - 1}"
                told.append(say("left-out.secret-run", place=where))
        kept.append(structs.replace(passage, text="\n".join(lines) + "\n"))
    return kept, told
