"""Questions in a terminal: shown, and asked one key at a time."""

import sys
from collections.abc import Iterator

import click

from graders.cli.output import echo, width
from graders.questions.interview import Interview
from graders.questions.question import Question
from graders.report import questions as worded
from graders.report.layout import style, wrap
from graders.report.words import Words, command_line
from graders.text import printable, shorten

_NAMED = 6
_KEYS = {"y": "yes", "o": "yes", "n": "no", "s": "see", "v": "see", "l": "later", "p": "later"}
_KEYS |= {"u": "undo", "a": "undo", "e": "each", "c": "each", "q": "quit", "\x1b": "quit"}


def is_attended() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def offer(interview: Interview, words: Words) -> None:
    """At the end of another command. With nobody at the keyboard, it asks nothing."""
    if not is_attended() or not (count := len(interview.questions)):
        return
    blocking = sum(question.is_blocking for question in interview.questions)
    kind = "offer-blocking" if blocking else "offer-optional"
    if not any(question.programs for question in interview.questions):
        kind = "offer-early"
    text = words(f"interview.{kind}", count=count, blocking=blocking)
    echo("\n" + "\n".join([*wrap(text, width(), ""), words("interview.offer")]))
    if click.getchar().lower() in ("y", "o", "\r", "\n"):
        ask(interview, words)
    else:
        echo(words("interview.later", command=_command(interview)))


def ask(interview: Interview, words: Words) -> None:
    postponed, apart, answered = set[str](), set[str](), list[str]()
    while left := [q for q in _in_turn(interview, apart) if q.id not in postponed]:
        question, label = left[0], words("interview.left", count=len(left))
        echo("\n" + "\n".join(_lines(question, words, label)))
        choice = _choice(question, interview, words, can_undo=bool(answered))
        if choice == "quit":
            break
        if choice == "later":
            postponed.add(question.id)
        elif choice == "each":
            apart.update(part.id for part in question.parts)
        elif choice == "undo":
            interview.answer({answered.pop(): None})
        else:
            interview.answer({question.id: choice == "yes"})
            answered.append(question.id)
    echo("")
    sum_up(interview, words)


def _in_turn(interview: Interview, apart: set[str]) -> Iterator[Question]:
    """`apart` holds the ids of the parts that are to be asked one by one."""
    for question in interview.questions:
        is_split = any(part.id in apart for part in question.parts)
        yield from question.parts if is_split else [question]


def _choice(question: Question, interview: Interview, words: Words, can_undo: bool) -> str:
    choices = [
        "yes",
        "no",
        *["each"] * bool(question.parts),
        *["see"] * bool(question.programs),
        "later",
        *["undo"] * can_undo,
        "quit",
    ]
    programs = [*question.programs]
    while True:
        echo(style("  ".join(words(f"interview.key-{choice}") for choice in choices), dim=True))
        while (choice := _KEYS.get(click.getchar().lower(), "")) not in choices:
            pass
        if choice != "see":
            echo(style(words(f"interview.said-{choice}"), bold=True))
            return choice
        for name, code in interview.code(question, programs[0]).items():
            echo(style(f"\n{printable(programs[0])} · {printable(name)}", bold=True))
            echo("\n".join(f"    {line}" for line in printable(code).rstrip().split("\n")) + "\n\n")
        programs.append(programs.pop(0))
        echo("\n".join(wrap(words(worded.asking(question)), width(), "", bold=True)))


def show(interview: Interview, words: Words) -> None:
    for question in interview.questions:
        echo("\n".join(_lines(question, words, question.id)) + "\n\n")
    sum_up(interview, words)


def sum_up(interview: Interview, words: Words) -> None:
    questions = interview.questions
    blocking = sum(question.is_blocking for question in questions)
    if not questions:
        echo(style(words("interview.none"), fg="green"))
        return
    key = "interview.blocking" if blocking else "interview.optional"
    text = words(key, count=len(questions), blocking=blocking)
    echo("\n".join(wrap(text, width(), "", fg="yellow" if blocking else None)))
    echo(f"    {_command(interview)}")


def _command(interview: Interview) -> str:
    return command_line("grade", "questions", *interview.command())


def _lines(question: Question, words: Words, label: str) -> list[str]:
    room, is_blocking = width(), question.is_blocking
    status = words("interview.holds-marks" if is_blocking else "interview.is-optional")
    title = " · ".join([question.exercise, status, label])
    lines = [style(title, fg="yellow" if is_blocking else None, dim=not is_blocking)]
    lines += wrap(words(worded.heading(question, bool(question.programs))), room, "")
    for remark in question.domain:
        lines += wrap(words(remark), room, "  ")
    lines += wrap(words("question.oddest"), room, "") if question.domain else []
    lines += [f"    {style(line, fg='cyan')}" for line in printable(question.input).splitlines()]
    if question.got:
        lines += wrap(words("question.yours", result=question.expected), room, "      ", fg="green")
        lines += wrap(words(worded.results(question)), room, "      ", fg="red")
    for remark in worded.remarks(question):
        lines += wrap(words(remark), room, "")
    if names := question.programs:
        listed = ", ".join(shorten(printable(name), 30) for name in names[:_NAMED])
        listed += ", …" if names[_NAMED:] else ""
        lines += wrap(words("interview.students", names=listed), room, "", dim=True)
    return lines + wrap(words(worded.asking(question)), room, "", bold=True)
