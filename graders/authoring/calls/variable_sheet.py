"""A solution that defines nothing and prints nothing: the variables that it sets are the work."""

import re

from graders.authoring.material import Learnt, Material
from graders.checks.calls.function_examples import variable_case
from graders.course.calls import Function
from graders.course.calls_file import written
from graders.languages.routines import routines_of
from graders.running.program import Program
from graders.running.sandbox import TRUSTED


def learn(material: Material) -> Learnt | None:
    """Those that the statement or an example names. Where neither names any, all of them."""
    routines = routines_of(material.solution)
    if any(routine.kind != "variable" for routine in routines.values()):
        return None
    names = [n for n in routines if n.isidentifier() and n[0] != "_" and n not in material.given]
    lines = (line for passage in material.passages for line in passage.text.splitlines())
    texts = [material.statement, *(line for line in lines if re.search(r">>>|\bassert\b", line))]
    words = {*re.findall(r"\w+", "\n".join(texts))}
    with Program(material.solution, material.exercise, TRUSTED) as solution:
        # One that waits for a line to be typed is a main program, and needs an example.
        if solution.load().error or solution.load_problems:
            return None
        chosen = [name for name in names if name in words] or names
        entries = {n: Function(variable=True) for n in chosen if variable_case(solution, n)}
    return Learnt(yaml=written({"functions": entries})) if entries else None
