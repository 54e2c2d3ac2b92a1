"""The starter and the draft statement of a new exercise."""

import re
from collections.abc import Iterator

from graders import languages
from graders.authoring.handout.code_search import declared_in
from graders.authoring.handout.given import GivenCode
from graders.course.calls import CONSTRUCTOR
from graders.course.model import Spec
from graders.languages.declarations import Declaration, Wanted
from graders.languages.routines import routines_of
from graders.messages import word
from graders.results import say
from graders.submission import Submission
from graders.submission.files import Files


def graded(solution: Submission, spec: Spec) -> set[str]:
    """The declarations that earn points. An inherited method goes by the name of its own class."""
    routines = routines_of(solution)
    names = {name for name in spec.called_names if name not in spec.classes}
    for name, entry in spec.classes.items():
        members = (f"{name}.{member}" for member in (CONSTRUCTOR, *entry.members))
        names |= {routines[member].name if member in routines else member for member in members}
    return {name for name in names if not {name, name.partition(".")[0]} & set(spec.given)}


def from_headers(
    solution: Submission,
    spec: Spec,
    given: GivenCode,
    examples: str,
    lang: str,
    *,
    is_documented: bool,
) -> Files:
    """Of what is graded, and of the classes that it needs. Only given code is whole."""
    language, prompt = languages.of(solution.entry), word(say("new.your-code"), lang)
    declared = list(declared_in(solution.files))
    whole = [name for name in given.names if name not in given.withheld]
    modules = [file.removesuffix(language.suffix).replace("/", ".") for file in given.modules]
    raised = (str(entry.raises) for entry in (*spec.functions.values(), *spec.classes.values()))
    needed, headers = " ".join([examples, *raised, *spec.classes]), graded(solution, spec)
    while True:
        wanted = Wanted(headers, whole, modules, prompt, is_documented)
        texts = {n: language.starter(language.text(d), wanted) for n, d in solution.files.items()}
        parents = _parents(solution, headers)
        fresh = set(_classes(declared, f"{needed} {parents}", given)) - headers
        if not fresh:
            break
        headers = headers | fresh
    texts[solution.entry] = texts[solution.entry] or f"{language.comment} {prompt}\n"
    return {
        name: text.encode()
        for name, text in texts.items()
        if name == solution.entry or any(language.declarations(text))
    }


def _parents(solution: Submission, headers: set[str]) -> str:
    """The words in the headers of the classes that are wanted."""
    owners = "|".join(re.escape(name.partition(".")[0]) for name in headers)
    texts = (languages.of(name).text(data) for name, data in solution.files.items())
    return " ".join(re.findall(rf"\bclass +(?:{owners})\b([^:{{\n]*)", "\n".join(texts)))


def _classes(declared: list[tuple[str, Declaration]], text: str, given: GivenCode) -> Iterator[str]:
    """Those that the text names, with their constructors and the methods that it names."""
    words = set(re.findall(r"\w+", text))
    classes = {one.name for _, one in declared if one.kind == "class"} & words - set(given.names)
    for _, one in declared:
        if one.owner in classes and one.own_name in (*words, CONSTRUCTOR):
            yield one.name


def draft_statement(title: str, starter: Submission, spec: Spec, runs: str, lang: str) -> str:
    """It says only what the starter does. Other examples may be secret tests, and stay out."""
    routines, language = routines_of(starter), languages.of(starter.entry)
    of_classes = {
        (name, line): text
        for name, data in starter.files.items()
        for line, text in language.docstrings(language.text(data))
    }
    places = {one.name: (file, one.line + 1) for file, one in declared_in(starter.files)}
    parts = [f"# {title}", f"<!-- {word(say('new.stub-comment'), lang)} -->"]
    for name in dict.fromkeys([*spec.entries, *(spec.tests.names if spec.tests else ())]):
        routine = routines.get(name) or routines.get(f"{name}.{CONSTRUCTOR}")
        parameters = ", ".join(p.name for p in routine.parameters) if routine else ""
        documentation = routine.documentation if routine else ""
        members = spec.classes[name].members if name in spec.classes else []
        if members:
            documentation = of_classes.get(places.get(name, ("", 0)), documentation)
        prose, prompt, examples = documentation.partition(">>>")
        is_variable = name in spec.functions and spec.functions[name].variable
        is_variable = is_variable or not (routine or name in spec.entries)
        parts += [f"## `{name}`" if is_variable else f"## `{name}({parameters})`", prose.strip()]
        parts += [", ".join(f"`{member}`" for member in members)]
        parts += [f"```\n{prompt}{examples.rstrip()}\n```"] if prompt else []
    return "\n\n".join(filter(None, [*parts, runs.strip()])) + "\n"
