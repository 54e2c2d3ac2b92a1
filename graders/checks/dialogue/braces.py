"""A printed dictionary or set, whose order is no part of its value."""

import re

_BRACES = re.compile(r"\{([^{}\n]{1,5000})\}")
_ITEM = re.compile(r"""(?:'[^']*'|"[^"]*"|\([^()]*\)|\[[^\[\]]*\]|[^,])++""")
_KEY = re.compile(r"""'[^']*'|"[^"]*"|\([^()]*\)|[^:=]*""")


def in_order_of(expected: str, got: str) -> str:
    """The second text, with the items between each pair of braces in the order of the first's."""
    models = iter(_BRACES.findall(expected))

    def reordered(found: re.Match[str]) -> str:
        keys, items = [*map(_key, _items(next(models, "")))], _items(found[1])
        own = [*map(_key, items)]
        if own == keys or sorted(own) != sorted(keys):
            return found[0]
        return "{" + ", ".join(sorted(items, key=lambda item: keys.index(_key(item)))) + "}"

    return _BRACES.sub(reordered, got) if "{" in expected else got


def _items(text: str) -> list[str]:
    return [item.strip() for item in _ITEM.findall(text)]


def _key(item: str) -> str:
    found = _KEY.match(item)
    return found[0].strip("'\" ") if found else item
