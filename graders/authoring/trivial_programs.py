"""Programs that do no real work. An exercise on which one scores well is not to be trusted."""

import math
from collections import Counter
from collections.abc import Iterator

from graders.course import transcript
from graders.course.model import Exercise
from graders.oracle import Oracle
from graders.submission import Submission
from graders.values import reprs, wire

_READ_ALL = "\ntry:\n    for _ in range({count}):\n        typed = input()\n        {each}\nexcept EOFError:\n    pass\n"


def idlers(exercise: Exercise, oracle: Oracle) -> Iterator[tuple[str, Submission]]:
    """Each by its key in the catalogue. The oracle has graded the solution already."""
    functions = [entry.name or key for key, entry in exercise.spec.functions.items()]
    commonest = {name: _commonest(exercise, oracle, name) for name in functions}
    outputs, inputs = _first_run(exercise)
    reads = _READ_ALL.replace("{count}", str(len(inputs))) if outputs else ""
    bodies = {
        "nothing": (dict.fromkeys(functions, "None"), "None", reads.format(each="pass")),
        "constant": (
            commonest,
            "0",
            reads.format(each="pass") + (f"print({outputs[-1]!r})\n" if outputs else ""),
        ),
        "echo": (
            dict.fromkeys(functions, "(*given, None)[0]"),
            "(*given, None)[0]",
            reads.format(each="print(typed)"),
        ),
    }
    for key, (results, in_methods, main) in bodies.items():
        lines = [f"def {name}(*given, **_): return {result}" for name, result in results.items()]
        for name, spec in exercise.spec.classes.items():
            lines += [f"class {spec.name or name}:", "    def __init__(self, *given, **_): pass"]
            lines += [
                f"    def {method}(self, *given, **_): return {in_methods}"
                for method in spec.methods
            ]
            lines += [
                f"    {attribute} = 0" for attribute in spec.attributes if attribute.isidentifier()
            ]
        yield key, Submission({"main.py": "\n".join([*lines, main]).encode()}, "main.py")


def _commonest(exercise: Exercise, oracle: Oracle, name: str) -> str:
    suites = oracle.stored.suites
    own = (key for key, entry in exercise.spec.functions.items() if name in (key, entry.name))
    cases = (case for key in own if key in suites for case in suites[key].calls)
    values = [case.expected.value for case in cases if case.standing in ("vouched", "likely")]
    texts = Counter(reprs.source(value) for value in map(wire.decode, values) if _is_literal(value))
    return texts.most_common(1)[0][0] if texts else "0"


def _is_literal(value: object) -> bool:
    is_finite = type(value) is float and math.isfinite(value)
    return is_finite or value in ([], ()) or type(value) in (bool, int, str)


def _first_run(exercise: Exercise) -> tuple[list[str], list[str]]:
    texts = [recorded.text for recorded in exercise.transcripts.values()]
    if texts or not exercise.spec.program:
        return transcript.split(texts[0]) if texts else ([], [])
    return ["0"], [""]
