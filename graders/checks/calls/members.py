"""How each member of a class is used in a line of Python."""

from graders.values import Made, showing

_OPERATORS = {
    "eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "add": "+", "sub": "-",
    "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**", "matmul": "@",
    "and": "&", "or": "|", "xor": "^",
}  # fmt: skip
SPECIAL = {
    **{f"__{name}__": f"{{it}} {sign} {{0}}" for name, sign in _OPERATORS.items()},
    **{f"__r{name}__": f"{{0}} {_OPERATORS[name]} {{it}}" for name in ("add", "sub", "mul")},
    **{f"__i{name}__": f"{{it}} {_OPERATORS[name]}= {{0}}" for name in ("add", "sub", "mul")},
    **{f"__{name}__": f"{name}({{it}})" for name in ("str", "repr", "len", "bool", "abs", "int", "float", "next")},
    "__iter__": "list({it})",
    "__reversed__": "list(reversed({it}))",
    "__neg__": "-{it}",
    "__contains__": "{0} in {it}",
    "__getitem__": "{it}[{0}]",
    "__setitem__": "{it}[{0}] = {1}",
    "__delitem__": "del {it}[{0}]",
    "__hash__": "len({{{it}, {0}}})",
}  # fmt: skip


def use(variable: str, call: Made) -> str:
    """`call` is named after the member, or is `name=` to set an attribute."""
    texts = [showing.source(argument) for argument in call.arguments]
    if call.name in SPECIAL:
        return SPECIAL[call.name].format(*texts, it=variable)
    if call.name.endswith("="):
        return f"{variable}.{call.name[:-1]} = {texts[0]}"
    return f"{variable}.{showing.source(call)}".replace(".__call__(", "(")
