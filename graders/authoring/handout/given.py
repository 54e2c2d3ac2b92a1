"""Which parts of a solution its teacher gives to students, in a skeleton or in the statement."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from msgspec import Struct, field

from graders import languages
from graders.authoring.handout import markup
from graders.authoring.handout.code_search import declared_in, is_telling
from graders.authoring.material import Passage
from graders.course import examples, transcript
from graders.languages.declarations import Declaration
from graders.submission import Submission
from graders.submission.files import Files, is_source


class GivenCode(Struct, frozen=True, kw_only=True):
    names: list[str] = field(default_factory=list)
    """Functions, variables, classes and methods, as `Class.method`. None of them is graded."""
    withheld: list[str] = field(default_factory=list)
    """Those of them that may as well be a correction, and so stay out of the starter."""
    modules: list[str] = field(default_factory=list)
    """The solution's files that hold nothing for students to write."""
    skeletons: list[str] = field(default_factory=list)
    """The statement's code that is left to complete."""


def in_starter(solution: Submission, starter: Files) -> GivenCode:
    """Whatever the teacher's skeleton has as the solution does."""
    shown = [one for _, one in declared_in({n: d for n, d in starter.items() if is_source(n)})]
    declared = list(declared_in(solution.files))
    whole = [one for _, one in declared if any(_is_copy(other, one) for other in shown)]
    modules = [name for name in starter if name in _complete_files(solution, declared, whole)]
    # Its other variables are steps of a main program, or the data of a demonstration.
    used = _words(one.body for _, one in declared if one.kind == "routine")
    defined = [one for one in whole if one.kind != "variable" or one.own_name in used]
    return GivenCode(names=_names(defined, declared), modules=modules)


def in_statement(
    solution: Submission, statement: str, passages: Sequence[Passage], *, is_one_file: bool
) -> GivenCode:
    """Whatever it shows whole and unfolded, provided that it leaves something to write.

    `is_one_file` says that the solution is its entry, and what that imports merely lies beside it.
    """
    declared = list(declared_in(solution.files))
    others = (file for file in solution.files if file != solution.entry)
    beside = [f for f in others if _is_a_library(f, declared, passages, statement, is_one_file)]
    lent = [one for file, one in declared if file in beside]
    ours = [one for _, one in declared]
    whole, in_skeletons, skeletons = _shown(solution, statement, ours)
    left = _left_to_write([one for one in ours if one not in (*whole, *lent)], passages)
    # A statement that leaves nothing to write shows a correction.
    whole = [one for one in whole if left and one.kind != "script"]
    cleared = _needed(whole, in_skeletons, left)
    doubtful = [one for one in whole if one.kind != "variable"]
    withheld = [one for one in (*doubtful, *lent) if one not in cleared]
    return GivenCode(
        names=_names([*cleared, *withheld], declared),
        withheld=_names(withheld, declared),
        modules=sorted({*beside, *_complete_files(solution, declared, cleared)}),
        skeletons=skeletons,
    )


def _left_to_write(rest: list[Declaration], passages: Sequence[Passage]) -> list[Declaration]:
    """What is not shown, if any of it is asked for. A mere demonstration is no part of the work."""
    words, has_runs = _words(p.text for p in passages if not p.is_code), _has_runs(passages)
    if not any(_is_asked(one, words, has_runs) for one in rest):
        return []
    return [one for one in rest if one.kind != "script" or has_runs]


def holds_answer(code: str, solution: Submission, given: GivenCode) -> bool:
    """Whether this code has a part of the solution that is not given."""
    shown = list(languages.of(solution.entry).declarations(code))
    secret = (one for _, one in declared_in(solution.files) if is_telling(one))
    return any(
        _is_copy(other, one)
        for one in secret
        if not {one.name, one.owner} & set(given.names)
        for other in shown
    )


def _shown(
    solution: Submission, statement: str, ours: list[Declaration]
) -> tuple[list[Declaration], list[Declaration], list[str]]:
    """What is shown whole, those of them that stand beside blanks, and the code with blanks."""
    language = languages.of(solution.entry)
    whole, in_skeletons, skeletons, unfinished = [], [], [], list[Declaration]()
    for block in markup.blocks(markup.unfolded(statement)):
        shown = list(language.declarations(block.code))
        copies = [one for one in ours if any(_is_copy(other, one) for other in shown)]
        begun = [
            one
            for one in ours
            if one.kind == "routine"
            and one not in copies
            and any(_is_namesake(other, one) for other in shown)
        ]
        whole += copies
        unfinished += begun
        if begun:
            in_skeletons += copies
            skeletons.append(block.code)
    # Where a function is shown both with blanks and whole, the second is its correction.
    return [one for one in ours if one in whole and one not in unfinished], in_skeletons, skeletons


def _needed(
    whole: list[Declaration], in_skeletons: list[Declaration], left: list[Declaration]
) -> list[Declaration]:
    """Those that are in a skeleton, or that the work which is left relies on."""
    found = [one for one in whole if one in in_skeletons]
    while True:
        users = [*left, *found]
        words = _words(one.body for one in users)
        owners = {one.owner for one in users} | {o.owner for o in whole if o.own_name in words}
        if not (fresh := [one for one in whole if one not in found and one.owner in owners]):
            return found
        found += fresh


def _is_a_library(
    file: str,
    declared: list[tuple[str, Declaration]],
    passages: Sequence[Passage],
    statement: str,
    is_one_file: bool,
) -> bool:
    """Whether students are told of this file, and no example tries it on its own."""
    homes = {one.owner: name for name, one in declared if one.kind != "variable"}
    own = {owner for owner, name in homes.items() if name == file}
    tried = [_words([text]) for text in _examples(passages, file)]
    if any(words & own and not words & (homes.keys() - own) for words in tried):
        return False
    told, path = _words([statement]).union(*tried), PurePosixPath(file)
    return path.name in statement or (is_one_file and bool(told & {*own, path.stem}))


def _examples(passages: Sequence[Passage], but_for: str) -> list[str]:
    found = []
    for passage in (p for p in passages if p.origin.name != PurePosixPath(but_for).name):
        found += re.findall(r"(?m)^\s*(?:assert\b.*|\w+\(.*\) *(?:->|→|=>|==).*)", passage.text)
        for example in examples.read(passage.text):
            found.append("\n".join(step.source for step in example.steps))
    return found


def _has_runs(passages: Sequence[Passage]) -> bool:
    return any(next(transcript.blocks(passage.text), None) for passage in passages)


def _is_asked(declaration: Declaration, words: set[str], has_runs: bool) -> bool:
    if declaration.kind == "script" or declaration.name == "main":
        return has_runs and is_telling(declaration)
    is_named = bool({declaration.own_name, declaration.owner} & words)
    return declaration.kind == "routine" and is_named and not declaration.name.startswith("test")


def _complete_files(
    solution: Submission, declared: list[tuple[str, Declaration]], whole: list[Declaration]
) -> list[str]:
    lacking = {file for file, one in declared if one not in whole and one.kind != "script"}
    return [file for file in solution.files if file not in (solution.entry, *lacking)]


def _names(chosen: list[Declaration], declared: list[tuple[str, Declaration]]) -> list[str]:
    """A class stands for its methods when all of them are there."""
    partial = {one.owner for _, one in declared if one not in chosen and one.kind != "variable"}
    names = (
        one.name if one.owner in partial else one.owner
        for _, one in declared
        if one in chosen
        and one.kind != "script"
        and not (one.kind == "class" and one.name in partial)
    )
    return list(dict.fromkeys(names))


def _is_namesake(shown: Declaration, ours: Declaration) -> bool:
    """A method may be shown without its class."""
    return shown.kind == ours.kind and shown.name in (ours.name, ours.own_name)


def _is_copy(shown: Declaration, ours: Declaration) -> bool:
    return _is_namesake(shown, ours) and shown.code == ours.code


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in re.findall(r"\w+", text)}
