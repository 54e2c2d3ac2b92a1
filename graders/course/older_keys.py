"""A `function` check over named `domains`, as the `functions` entry and the check that it means."""

from msgspec import structs

from graders.course.calls import ANY_EXCEPTION, Function
from graders.course.checks import CallsCheck, Check, SweepCheck
from graders.course.model import Domain, Spec


def translated(spec: Spec) -> Spec:
    functions, checks = dict(spec.functions), list[Check]()
    for check in spec.checks:
        if isinstance(check, SweepCheck):
            # Two checks may try one function on different domains.
            key = check.function if check.function not in functions else check.id
            functions[key] = _entry(check, spec, key)
            shared = {name: getattr(check, name) for name in Check.__struct_fields__}
            check = CallsCheck(calls=key, **shared)
        checks.append(check)
    return structs.replace(spec, functions=functions, checks=tuple(checks), domains={})


def _entry(check: SweepCheck, spec: Spec, key: str) -> Function:
    domains = [_named(name, spec) for name in check.arguments]
    return Function(
        name=check.function if key != check.function else "",
        arguments=tuple(_notation(domain, spec) for domain in domains),
        labels=tuple(d.label or "" for d in domains) if any(d.label for d in domains) else (),
        calls=tuple(f"{check.function}({', '.join(example)})" for example in check.examples),
        raises=ANY_EXCEPTION,
        prints=check.prints,
        distinct=check.distinct,
        laws=check.laws,
        truthy=True,
    )


def _named(name: str, spec: Spec) -> Domain:
    domain = spec.domains[name]
    assert isinstance(domain, Domain)
    return domain


def _notation(domain: Domain, spec: Spec) -> str:
    span = f"{domain.min}..{domain.max}"
    match domain.type:
        case "list":
            return f"list[{_notation(_named(domain.items or '', spec), spec)}] {span}"
        case "text":
            # A hyphen goes first, where it cannot be read as a range.
            alphabet = "".join(sorted(domain.alphabet, key=lambda letter: letter != "-"))
            return f"str {span} of {alphabet!r}"
    return "bool" if domain.type == "boolean" else f"int {span}"
