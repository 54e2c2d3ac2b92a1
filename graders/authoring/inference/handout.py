"""What students get besides the headers: the names that they need, and a draft statement."""

import re

from graders.authoring.inference import gathering
from graders.checks.calls.observing import Observed
from graders.course import examples as notation
from graders.course.calls import CONSTRUCTOR, Class, Function
from graders.languages.routines import Routines
from graders.values import Made, everything_in


def given(
    routines: Routines, statement: str, specs: dict[str, Function | Class], used: list[Observed]
) -> list[str]:
    made = (
        part for e in used for s in e.sightings if not s.is_nested for part in everything_in(s.call)
    )
    names = {part.name.partition(".")[0] for part in made if isinstance(part, Made)}
    names |= {kind for spec in specs.values() for kind in spec.raises}
    words = set(re.findall(r"\w+", statement))
    names |= {
        n
        for n, r in routines.items()
        if r.kind == "variable" and n in words and (n.isupper() or "_" in n)
    }
    return sorted(names - specs.keys())


def section(routines: Routines, name: str, spec: Function | Class, used: list[Observed]) -> str:
    routine = routines.get(name) or routines.get(f"{name}.{CONSTRUCTOR}")
    parameters = ", ".join(p.name for p in routine.parameters) if routine else ""
    documentation = routine.documentation.partition(">>>")[0].strip() if routine else ""
    members = ", ".join(f"`{member}`" for member in spec.members) if isinstance(spec, Class) else ""
    examples = notation.write(
        gathering.completed(example) for example in used if example.direct(name)
    )
    blocks = [
        f"## `{name}({parameters})`",
        documentation,
        members,
        f"```\n{examples}```" if examples else "",
    ]
    return "".join(f"{block}\n\n" for block in blocks if block).removesuffix("\n")
