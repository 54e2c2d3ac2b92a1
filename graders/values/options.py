"""Which of a domain's options a value is meant for."""

from graders.values import Earlier, Value, kind_name, parts
from graders.values import domains as d


def option_for(value: Value, domain: d.Domain, whole: d.Domain) -> d.Domain | None:
    """The part of a domain that is about values of this type, though it may not hold this one."""
    match domain:
        case d.Either():
            exact = (
                o for o in domain.options if isinstance(o, d.Exactly) and o.holds(value, whole)
            )
            others = (option_for(value, o, whole) for o in domain.options)
            return next(exact, None) or min(
                filter(None, others), key=lambda o: _misfit(value, o), default=None
            )
        case d.Itself():
            return option_for(value, domain.within(whole), whole)
        case d.Tree():
            return option_for(value, domain.tree, whole)
    is_shared = isinstance(value, Earlier) == isinstance(domain, d.Shared)
    return domain if is_shared and _kind(domain) == kind_name(value) else None


def _misfit(value: Value, option: d.Domain) -> int:
    if isinstance(option, d.Record):
        held = [] if isinstance(value, dict) else parts(value)
        pairs = zip(option.fields, held, strict=False)
        is_other_sort = any(isinstance(f, d.Whole if type(v) is str else d.Text) for f, v in pairs)
        return 2 * abs(len(option.fields) - len(parts(value))) + is_other_sort
    return isinstance(option, d.Exactly)


def _kind(domain: d.Domain) -> str:
    match domain:
        case d.Whole():
            return "int"
        case d.Real():
            return "float"
        case d.Exactly():
            return kind_name(domain.value)
        case d.Text(as_bytes=True):
            return "bytes"
        case d.Mapping():
            return "dict"
        case d.Series() | d.Record() | d.Built() | d.Shared():
            return domain.kind
    return "str"
