"""Flags the students whose programs are alike. It changes no mark."""

from collections import defaultdict

from graders.batch.grade.answers import Answers
from graders.batch.settle.marks import Row
from graders.batch.task import Task
from graders.results import say
from graders.similarity import Comparison, Likeness

_NAMED = 5


def likeness_of(rows: list[Row], index: int, answers: Answers) -> Likeness:
    """Among the answers to the task's exercise `index`. Students go by their ids."""
    parts = {row.id: row.parts[index] for row in rows if row.parts[index].result.digest}
    teams = {row.id: _team(row, index) for row in rows if row.id in parts}
    exercises = [part.exercise for part in parts.values()][:1]

    def compare() -> Likeness:
        comparison = Comparison(exercises)
        for name, part in parts.items():
            if program := answers.program(part.result, part.exercise.id):
                comparison.add(name, program.used_sources())
        return comparison.likeness(lambda one, other: not teams[one].isdisjoint(teams[other]))

    facts = [(name, part.result.job, sorted(teams[name])) for name, part in parts.items()]
    return answers.remembered(f"likeness-{index}", facts, Likeness, compare)


def flag_likenesses(rows: list[Row], task: Task, answers: Answers) -> None:
    names = {row.id: row.name for row in rows}
    for index in range(len(task.exercises)):
        found = likeness_of(rows, index, answers)
        alike: dict[tuple[str, str], list[str]] = defaultdict(list)
        for pair in (pair for pair in found.pairs if pair.flagged):
            code = "identical" if pair.identical else "similar"
            alike[pair.one, code].append(names[pair.other])
            alike[pair.other, code].append(names[pair.one])
        for row in rows:
            if row.id in found.like_reference:
                row.flag(row.parts[index], "like-reference", say("flag.like-reference"))
                continue
            for code in ("identical", "similar"):
                if others := alike.get((row.id, code)):
                    listed = ", ".join(others[:_NAMED]) + (", …" if others[_NAMED:] else "")
                    row.flag(row.parts[index], code, say(f"flag.{code}", names=listed))
                    break


def _team(row: Row, index: int) -> set[str]:
    """What partners have in common: a hand-in, or in older Moodles a group and a copy each."""
    result = row.parts[index].result
    signs = {f"{result.handin.source}/{result.handin.shown}"} if result.handin else set()
    if "moodle" in row.person.keys and row.person.group:
        signs.add(f"{row.person.group} {result.digest}")
    return signs
