"""Where a Java program leaves work to the library, and the edits that let the host count it.

Types are not known here, so a value only passes through the host's `Work`, which looks at its class.
"""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from graders.languages.java import syntax

if TYPE_CHECKING:
    from tree_sitter import Node

Wrap = tuple["Node", str]
"""An expression, and the start of the call that is put around it."""

_WORK = "_croupier.Work"
_READ_THEIR_OBJECT = (
    "contains containsValue indexOf lastIndexOf sort clone toArray toCharArray split replace"
    " replaceAll toLowerCase toUpperCase reverse removeIf forEach matches equals trim strip"
)
_READ_THEIR_ARGUMENT = "sort fill equals toString binarySearch max min reverse frequency"
_HELPERS = ("Arrays", "Collections")
_STREAMERS = ("Arrays", "IntStream", "LongStream")
_COPIERS = ("ArrayList", "LinkedList", "ArrayDeque", "HashSet", "LinkedHashSet", "TreeSet")
_PLAIN = ("identifier", "field_access", "method_invocation", "array_access")


def wraps(node: "Node", own_types: Collection[str], own_methods: Collection[str]) -> Iterator[Wrap]:
    if node.type not in ("method_invocation", "object_creation_expression"):
        return
    listed = node.child_by_field_name("arguments")
    arguments = [one for one in (listed.named_children if listed else ()) if not one.is_extra]
    if node.type == "object_creation_expression":
        kind = syntax.field(node, "type").partition("<")[0].rpartition(".")[2]
        if kind in _COPIERS and len(arguments) == 1 and arguments[0].type in _PLAIN:
            yield arguments[0], f'{_WORK}.of("{kind}",'
    elif owner := node.child_by_field_name("object"):
        name, last = syntax.field(node, "name"), syntax.text(owner).rpartition(".")[2]
        if last in own_types or owner.type in ("super", "this"):
            return
        if last[:1].isupper() and last.isidentifier() and not last.isupper():
            yield from _of_static(node, f"{last}.{name}", arguments)
        else:
            yield from _of_method(node, owner, name, arguments, name in own_methods)


def _of_static(call: "Node", callee: str, arguments: list["Node"]) -> Iterator[Wrap]:
    helper, _, name = callee.partition(".")
    # With more arguments, a helper only reads a part.
    is_whole = 0 < len(arguments) < 3 and arguments[0].type in _PLAIN
    if callee in ("Arrays.copyOf", "Arrays.copyOfRange"):
        yield call, f'{_WORK}.of("{name}",'
    elif name in ("range", "rangeClosed", "stream", "of") and helper in _STREAMERS:
        yield call, f'{_WORK}.flowing("{name}",'
    elif callee == "System.arraycopy" and arguments:
        yield arguments[-1], f"{_WORK}.copied("
    elif callee == "Math.pow" and arguments:
        yield arguments[-1], f"{_WORK}.exponent("
    elif helper in _HELPERS and name in _READ_THEIR_ARGUMENT.split() and is_whole:
        yield arguments[0], f'{_WORK}.of("{name}",'


def _of_method(
    call: "Node", owner: "Node", name: str, arguments: list["Node"], is_own: bool
) -> Iterator[Wrap]:
    is_used = call.parent is not None and call.parent.type != "expression_statement"
    is_at_the_front = len(arguments) == 1 + (name == "add") and syntax.text(arguments[0]) == "0"
    if name in ("stream", "chars", "sorted", "substring"):
        if is_used and not is_own:
            yield call, f'{_WORK}.{"of" if name == "substring" else "flowing"}("{name}",'
    elif (name in ("add", "remove") and is_at_the_front) or (
        name in _READ_THEIR_OBJECT.split() and not (name.endswith("Of") and arguments[1:])
    ):
        variable = syntax.text(owner) if owner.type == "identifier" else ""
        yield owner, f'{_WORK}.on("{name}","{variable}",'
