"""Which lines to look at when a program goes wrong. Each comes with what it was seen to do.

The strongest evidence is a line that acts oddly, or a way that only failing inputs take.
After it come the lines that made the wrong value, the nearest first.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from graders.grading.contrast import Contrast, Way
from graders.grading.history import History, Visit
from graders.languages.flow import Node
from graders.results import Finding, Phrase, Place, say
from graders.text import shorten, squash

MOST = 3
_ENOUGH_INPUTS = 3
_NEAR, _FAR = 0.95, 0.9
"""What a cause weighs, as a share of its effect: through a variable, or a call or a test."""
_SURE, _ODD, _TELLING, _FAINT = 3, 1.5, 1.1, 0.6
_USUAL = ("clue.sets", "clue.in-turn", "clue.ends", "clue.ends-at-once")
_CHANGED = ("call.changed", "call.wrong-after", "call.not-in-place")


class Lead(NamedTuple):
    visit: Visit
    why: Phrase
    weight: float


def of_result(finding: Finding, history: History, contrast: Contrast) -> list[Lead]:
    symptoms = list(_symptoms(finding, history))
    found = list(_oddities(history)) or [
        *(lead._replace(weight=_TELLING) for lead in symptoms if not _hands_on(lead.visit)),
        *_causes(symptoms, history),
    ]
    found += [
        *_habits(history, contrast),
        *_contrasts(history, contrast),
    ]
    return _ranked([one._replace(weight=one.weight * _suspicion(one, contrast)) for one in found])


def of_output(history: History, printer: Place, printed: str) -> list[Lead]:
    """In a dialogue, what led that line to print that text."""
    own = (visit for visit in history.visits if visit.place == (printer.file, printer.line))
    wrong = [visit for visit in own if squash(printed) in squash(visit.moment.printed)]
    causes = _causes([Lead(visit, say("clue.prints"), 1) for visit in wrong[-1:]], history)
    # Every value goes back to a line that was typed, which is no clue.
    return _ranked([lead for lead in causes if "⏎" not in lead.visit.moment.printed])


def of_stop(history: History, endless: Place | None = None) -> list[Lead]:
    """An error or an endless loop has its own line. These gave it its values, or failed to."""
    if endless:
        stops = [visit for visit in history.visits if visit.place == (endless.file, endless.line)]
    else:
        raised = (visit for visit in history.visits if visit.moment.raised)
        stops = [visit for visit in raised if not any(one.moment.raised for one in visit.answers)]
    found: list[Lead] = []
    for visit in stops[-1:]:
        found += _sources(visit, history)
        loop = history.decider(visit)
        found += (
            [Lead(loop, _goes(loop, history), _FAR)] if loop and loop.node.kind == "while" else []
        )
    visits = {lead.visit for lead in found}
    return _ranked([*found, *(lead for lead in _oddities(history) if lead.visit in visits)])


def _ranked(found: list[Lead]) -> list[Lead]:
    """One for each line. A loop that goes through its items as any other does is no clue."""
    best: dict[tuple[str, int], Lead] = {}
    for lead in sorted(found, key=lambda lead: -lead.weight):
        node, is_usual = lead.visit.node, lead.why.key in _USUAL
        if node.kind != "function" and not (node.kind == "for" and is_usual and not node.computes):
            best.setdefault(lead.visit.place, lead)
    return list(best.values())


def _symptoms(finding: Finding, history: History) -> Iterator[Lead]:
    """Where the wrong value comes out."""
    visits, key = history.visits[::-1], finding.summary.key
    if key == "call.wrong-print":
        yield from _first_wrong_print(finding, history)
    elif key in _CHANGED:
        changes = ((v, name) for v in visits for name in v.node.alters if name in v.changed)
        yield from (Lead(visit, _sets(visit, name), 1) for visit, name in changes)
    elif names := history.looked_at(finding):
        writers = ((visit, name) for visit in visits for name in names if visit.writes(name))
        yield from [Lead(visit, _sets(visit, name), 1) for visit, name in writers][:1]
    elif visits and visits[0].moment.returned is not None:
        last = visits[0]
        yield Lead(last, _goes(last, history) if last.node.is_branch else _ends(last), 1)


def _first_wrong_print(finding: Finding, history: History) -> list[Lead]:
    wanted = (finding.expected or "").split("\n")
    texts = {visit: visit.moment.printed.strip("\n") for visit in history.visits}
    wrong = [visit for visit, text in texts.items() if text.strip() and text not in wanted]
    return [Lead(visit, say("clue.prints"), 1) for visit in wrong[:1]]


def _causes(symptoms: list[Lead], history: History) -> Iterator[Lead]:
    """Back through the values, calls and tests that led to them."""
    leads = {lead.visit: lead for lead in symptoms}
    for visit in reversed(history.visits):
        if lead := leads.get(visit):
            yield lead._replace(weight=lead.weight * _likelihood(visit.node))
            # A function that falls off its end gives None, whatever its last line reads.
            sources = () if lead.why.key == "clue.no-return" else _sources(visit, history)
            for cause in (*sources, *_deciders(visit, history)):
                weight = cause.weight * lead.weight
                if cause.visit not in leads or leads[cause.visit].weight < weight:
                    leads[cause.visit] = cause._replace(weight=weight)


def _hands_on(visit: Visit) -> bool:
    return visit.node.kind == "return" and bool(visit.node.subject)


def _likelihood(node: Node) -> float:
    """A line that only hands a value on has seldom made it wrong."""
    return (1 if node.is_branch else 0.85) if node.computes else 0.5


def _sources(visit: Visit, history: History) -> Iterator[Lead]:
    """What gave it its values, and what kept them from being changed."""
    for answer in visit.answers:
        if answer.moment.returned is not None and (visit.node.sets or visit.node.kind != "plain"):
            yield Lead(answer, _ends(answer), _FAR)
        inner = (answer, *history.before(answer)) if visit.changed else ()
        changes = ((one, name) for one in inner for name in one.node.alters if name in one.changed)
        yield from (Lead(one, _sets(one, name), _FAR) for one, name in changes)
    for name in visit.node.reads:
        if writer := history.writer(name, visit):
            yield Lead(writer, _sets(writer, name), _NEAR)
        for branch, kept in history.passed_by(name, visit, writer):
            if any(name in (*one.sets, *one.alters) for one in (*kept, branch.node)):
                yield Lead(branch, _goes(branch, history), _NEAR)


def _deciders(visit: Visit, history: History) -> Iterator[Lead]:
    """The test or loop that let it run and, for a return, the last that might have left earlier."""
    found = [history.decider(visit)]
    if visit.moment.returned is not None:
        passed = history.passed_by("", visit, None)
        exits = (b for b, kept in passed if any(n.kind in ("return", "leave") for n in kept))
        leaving = (one for one in history.before(visit) if one.node.kind == "leave")
        found += [*islice(exits, 0 if found[0] else 2), *map(history.decider, leaving)]
    yield from (Lead(branch, _goes(branch, history), _FAR) for branch in filter(None, found))


def _oddities(history: History) -> Iterator[Lead]:
    """What is seldom meant, whatever the exercise."""
    for visit in history.visits:
        node = visit.node
        if node.in_place and "None" in (visit.moment.returned, *map(visit.values.get, node.sets)):
            yield Lead(visit, say("clue.in-place", method=node.in_place), _SURE)
        if node.is_idle and not (visit.answers or visit.changed or visit.moment.raised):
            yield Lead(visit, say("clue.idle"), _ODD)
        for loop in history.loops_around(visit) if visit.following else ():
            if loop.subject in visit.changed and loop.subject in node.resizes:
                goes_on = history.comes_back_to(loop, visit)
                yield from [Lead(visit, say("clue.alters", name=loop.subject), _ODD)] * goes_on


def _habits(history: History, contrast: Contrast) -> Iterator[Lead]:
    """A loop that runs no times, and tests and loops that do one thing whatever the input."""
    ways = [*contrast.right, *contrast.wrong]
    for visit in (one for one in history.visits if one.node.is_branch and not one.moment.raised):
        reaching = [way for way in ways if _reaches(way, visit)]
        is_enough = len(reaching) >= max(_ENOUGH_INPUTS, len(ways) / 2)
        if is_enough and (key := _sameness(visit, reaching + contrast.crashed)):
            yield Lead(visit, say(f"clue.{key}", inputs=len(ways + contrast.crashed)), _ODD)
        if visit.node.is_loop and not history.turns(visit):
            reaching = [way for way in contrast.right if _reaches(way, visit)]
            if all(_goes_in(way, visit, True) for way in reaching):
                yield Lead(visit, say("clue.no-turn"), _TELLING)


def _sameness(visit: Visit, ways: list[Way]) -> str:
    enters, leaves = (any(_goes_in(way, visit, side) for way in ways) for side in (True, False))
    if not visit.node.is_loop:
        return "" if enters and leaves else "always-true" if visit.goes_in else "never-true"
    jumps = (jump for way in ways for jump in way if (jump[0], jump[2]) == visit.place)
    comes_back = any(origin in visit.node.body for _, origin, _ in jumps)
    return "" if comes_back else "one-turn" if visit.goes_in else "" if enters else "never-turns"


def _contrasts(history: History, contrast: Contrast) -> Iterator[Lead]:
    """Where this input goes a way that no working one does."""
    right = contrast.right
    for visit in history.visits if len(right) >= _ENOUGH_INPUTS else ():
        if not any(_reaches(way, visit) for way in right):
            yield Lead(visit, say("clue.only-failing", inputs=len(right)), _FAINT)
        elif visit.node.is_branch and not any(_goes_in(w, visit, visit.goes_in) for w in right):
            kind = "loop" if visit.node.is_loop else "test"
            key = f"clue.only-{kind}-{'in' if visit.goes_in else 'out'}"
            yield Lead(visit, say(key, inputs=len(right)), _TELLING)


def _suspicion(lead: Lead, contrast: Contrast) -> float:
    """Higher for a line that failing inputs reach, and working ones do not."""
    right, wrong = (
        sum(_reaches(way, lead.visit) for way in ways) / len(ways) if ways else 1
        for ways in (contrast.right, contrast.wrong + contrast.crashed)
    )
    return (1 + wrong) * (1 - 0.3 * right)


def _reaches(way: Way, visit: Visit) -> bool:
    return any((file, line) == visit.place for file, _, line in way)


def _goes_in(way: Way, branch: Visit, side: bool) -> bool:
    """Whether it ever enters the body or, with `side` false, ever does not."""
    return any(j[:2] == branch.place and (j[2] in branch.node.body) == side for j in way)


def _ends(visit: Visit) -> Phrase:
    name = visit.moment.function
    if visit.node.kind != "return" and visit.moment.returned == "None":
        return say("clue.no-return", name=name)
    return say("clue.returns", name=name, value=shorten(visit.moment.returned or "", 60))


def _sets(visit: Visit, name: str) -> Phrase:
    return say("clue.sets", name=name, value=shorten(visit.values.get(name, "…"), 60))


def _goes(visit: Visit, history: History) -> Phrase:
    if visit.node.is_loop:
        turns = history.turns(visit)
        key = "in-turn" if visit.goes_in else ("no-turn", "ends-at-once", "ends")[min(turns, 2)]
        return say(f"clue.{key}", turns=turns)
    known = [f"{n} = {shorten(visit.values[n], 40)}" for n in visit.node.reads if n in visit.values]
    key = "clue.true" if visit.goes_in else "clue.false"
    return say(f"{key}-with", values=", ".join(known[:4])) if known else say(key)
