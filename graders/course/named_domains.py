"""The `domains` of a spec that are written in the notation, put wherever their names stand."""

import re

from msgspec import structs

from graders.course.calls import Arguments, Class
from graders.course.model import Spec

_QUOTED_OR_NAME = re.compile(r"'[^']*'|\"[^\"]*\"|`[^`]*`|\b(\w+)\b(?! *[(=])")


def expanded(spec: Spec) -> Spec:
    """A domain may use the names that come before it."""
    names: dict[str, str] = {}

    def spelt(text: str) -> str:
        return _QUOTED_OR_NAME.sub(lambda found: names.get(found[1], found[0]), text)

    def each(arguments: Arguments) -> Arguments:
        if isinstance(arguments, dict):
            return {name: spelt(text) for name, text in arguments.items()}
        return tuple(map(spelt, arguments))

    def of_class(entry: Class) -> Class:
        methods, settable = entry.methods, entry.settable
        return structs.replace(
            entry,
            arguments=each(entry.arguments),
            methods={n: each(m) for n, m in methods.items()}
            if isinstance(methods, dict)
            else methods,
            settable=each(settable) if isinstance(settable, dict) else settable,
        )

    for name, text in spec.domains.items():
        if isinstance(text, str):
            names[name] = f"({spelt(text)})"
    if not names:
        return spec
    return structs.replace(
        spec,
        domains={name: domain for name, domain in spec.domains.items() if name not in names},
        functions={
            key: structs.replace(entry, arguments=each(entry.arguments))
            for key, entry in spec.functions.items()
        },
        classes={key: of_class(entry) for key, entry in spec.classes.items()},
    )
