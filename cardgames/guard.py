"""Stops a notebook's cell where a name in quotes would silently miss a card, suit or rank.

`card.suit == "spar"` is true, but a set or a dictionary looks keys up by hash, and a hash can agree
with only one name. So the operands of each lookup are inspected on their way to it. Python still
does the operation, on the same objects and in the same order.
"""

import ast
import builtins
import re
import sys
import threading
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import wraps
from itertools import islice
from types import BuiltinMethodType, FrameType, MethodDescriptorType, MethodType
from typing import Any

from cardgames.cards import Card, Cards, Rank, Suit
from cardgames.language import PlainError, say

MOST_KEYS = 100  # that are inspected in one container, so that a lookup takes constant time

_ALIAS = "__cardgames_guard__"  # what guarded code calls this module
_NAMED = {Card, Rank, Suit}
_TUPLES = {tuple, Cards}
_SEQUENCES = {list, *_TUPLES}
_KEYS = type(dict[str, str]().keys())
# Exact types, since a subclass may look keys up in its own way.
_MAPPINGS = {dict, defaultdict, Counter, OrderedDict}
_HASHED = {*_MAPPINGS, set, frozenset, _KEYS}
_CAN_MISS = {str: _NAMED} | {kind: {str} for kind in _NAMED} | dict.fromkeys(_TUPLES, _TUPLES)

_TAKE_A_KEY = {"get", "pop", "setdefault", "add", "remove", "discard"}
_TAKE_A_KEY |= {"__contains__", "__getitem__"}
_TAKE_KEYS = {"union", "intersection", "difference", "symmetric_difference", "update", "subtract"}
_TAKE_KEYS |= {"intersection_update", "difference_update", "symmetric_difference_update"}
_TAKE_KEYS |= {"issubset", "issuperset", "isdisjoint"}
_SET_OPERATORS = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub, ast.Add)
_COMPILER = re.compile("numba|jit|vectorize")  # decorators that could not compile the added calls


def _refuse_miss(keys: Collection[Any], container: Collection[Any]) -> None:
    """Raises PlainError if a key is not found, although the container has one that equals it."""
    kinds = set(map(type, islice(container, MOST_KEYS)))
    for key in islice(keys, MOST_KEYS):
        if kinds.isdisjoint(_CAN_MISS.get(type(key), ())) or not _is_plain(key) or key in container:
            continue
        for other in [*islice(container, MOST_KEYS)]:
            if _is_plain(other) and _equal(key, other):
                _refuse(key, other)


def _is_plain(key: Any) -> bool:
    """Checks that hashing and comparing it runs none of the cell's own code."""
    return all(map(_is_plain, key)) if type(key) in _TUPLES else type(key) in (str, int, *_NAMED)


def _equal(one: object, other: object) -> bool:
    try:
        return one == other
    except PlainError:  # a text that names no card
        return False


def _refuse(one: Any, other: Any) -> None:
    if type(one) in _TUPLES and type(other) in _TUPLES:
        for pair in zip(one, other, strict=True):
            _refuse(*pair)
    elif hash(one) != hash(other):
        name, value = (one, other) if type(one) is str else (other, one)
        raise PlainError(say("cards.missed.in_set", name=name, kind=type(value).__name__))


# A guarded cell calls the functions below. `a in b` becomes `a in member(a, b)`. If `a` is more
# than a name, and so must be evaluated only once, it becomes `hold(member, a, b) in held()`.


def member(key: Any, container: Any) -> object:
    if type(container) in _HASHED and type(key) in _CAN_MISS:
        _refuse_miss([key], container)
    return container


def item(container: Any, key: Any) -> object:
    if type(container) in _MAPPINGS and type(key) in _CAN_MISS:
        _refuse_miss([key], container)
    return key


def pair(left: Any, right: Any) -> object:
    if type(left) in _HASHED and type(right) in _HASHED:
        _refuse_miss(left, right)
    elif type(left) is _KEYS and type(right) in _SEQUENCES:
        _refuse_miss(right, left)
    elif type(right) is _KEYS and type(left) in _SEQUENCES:
        _refuse_miss(left, right)
    return right


def identity(left: object, right: object) -> object:
    if type(left) in _NAMED and _equal(left, right):
        raise PlainError(say("cards.missed.by_is"))
    return right


class _Operands(threading.local):
    def __init__(self) -> None:
        self.stack: list[object] = []


_operands = _Operands()


def hold(inspect: Callable[[Any, Any], object], left: object, right: object) -> object:
    _operands.stack.append(inspect(left, right))
    return left


def held() -> object:
    return _operands.stack.pop()


def changed_item(container: Any, key: Any) -> object:
    """Holds the item that `-=` or its like will change, if a lookup can have no side effect."""
    found = None
    if type(container) in (list, *_MAPPINGS) and _is_plain(key):
        with suppress(LookupError, TypeError):
            found = container[key] if type(container) is list else container.get(key)
    _operands.stack.append(found)
    return item(container, key)


def changed_attribute(owner: object, name: str) -> object:
    """Holds the attribute that `-=` or its like will change, without running a property."""
    found = None
    with suppress(AttributeError, TypeError):
        found = object.__getattribute__(owner, "__dict__").get(name)
    _operands.stack.append(found)
    return owner


def method(found: Any) -> Any:
    if type(found) is MethodDescriptorType and found.__objclass__ in _HASHED:  # `set.union`
        return wraps(found)(lambda own, /, *a, **k: method(found.__get__(own))(*a, **k))
    is_bound = type(found) in (BuiltinMethodType, MethodType)
    return _Method(found) if is_bound and type(found.__self__) in _HASHED else found


class _Method:
    """Stands in for a set's or a dictionary's method, which `map` or `key=` may call later."""

    def __init__(self, bound: Any) -> None:
        self.bound = bound

    def __call__(self, /, *given: Any, **keywords: Any) -> Any:
        container, name = self.__self__, self.__name__

        def seen(key: object) -> object:
            _refuse_miss([key], container)
            return key

        def all_seen(keys: Any) -> object:
            if type(keys) in _HASHED:
                _refuse_miss(keys, container)
            elif type(container) in _MAPPINGS - {Counter}:
                pass  # it takes pairs
            elif type(keys) in _SEQUENCES:
                _refuse_miss(keys, container)
            elif isinstance(keys, Iterator):
                return map(seen, keys)
            return keys

        if name in _TAKE_KEYS:
            given = tuple(map(all_seen, given))
        elif given:
            seen(given[0])
        return _bound(self)(*given, **keywords)

    def __getattribute__(self, name: str) -> Any:
        return getattr(_bound(self), name)

    def __eq__(self, other: object) -> bool:
        return other == _bound(self)

    def __hash__(self) -> int:
        return hash(_bound(self))

    def __repr__(self) -> str:
        return repr(_bound(self))


def _bound(stand_in: _Method) -> Callable[..., Any]:
    return object.__getattribute__(stand_in, "bound")  # type: ignore[no-any-return]


def _named(function: Callable[..., object]) -> ast.expr:
    return ast.Attribute(ast.Name(_ALIAS, ast.Load()), function.__name__, ast.Load())


def _call(function: Callable[..., object], *given: ast.expr) -> ast.expr:
    return ast.Call(_named(function), [*given], [])


def _through(inspect: Any, left: ast.expr, right: ast.expr) -> tuple[ast.expr, ast.expr]:
    if isinstance(left, ast.Name):
        return left, _call(inspect, left, right)
    return _call(hold, _named(inspect), left, right), _call(held)


def _may_be_sets(*operands: ast.expr) -> bool:
    return not any(isinstance(each, ast.Constant | ast.JoinedStr) for each in operands)


def _may_be_key(index: ast.expr) -> bool:
    is_number = isinstance(index, ast.Constant) and type(index.value) is int
    return not is_number and not any(isinstance(each, ast.Slice) for each in ast.walk(index))


def _inspection(left: ast.expr, sign: ast.cmpop, right: ast.expr) -> Any:
    """Returns the function that inspects the operands of a comparison, or None."""
    if isinstance(sign, ast.In | ast.NotIn):
        return member
    if isinstance(sign, ast.Is | ast.IsNot):
        is_name = isinstance(right, ast.Constant) and type(right.value) in (str, int)
        return identity if is_name else None
    return pair if _may_be_sets(left, right) else None


class _Guard(ast.NodeTransformer):
    """Passes the operands of each operation that may look a key up through the functions above."""

    def visit(self, node: ast.AST) -> Any:
        if any(_COMPILER.search(ast.unparse(each)) for each in getattr(node, "decorator_list", ())):
            return node
        # Annotations may be kept as text, and a pattern can hold no call.
        kept = {
            name: getattr(node, name)
            for name in ("annotation", "returns", "pattern")
            if hasattr(node, name)
        }
        vars(node).update(dict.fromkeys(kept))
        if isinstance(node, ast.AugAssign) and self._changes_set(node):
            return self._guard_change(node)
        self.generic_visit(node)
        vars(node).update(kept)
        match node:
            case ast.Subscript(container, key) if _may_be_key(key):
                node.value, node.slice = _through(item, container, key)
            case ast.Compare(left, signs, [*rights]):
                if inspect := _inspection(left, signs[0], rights[0]):
                    node.left, node.comparators[0] = _through(inspect, left, rights[0])
                # Further along a chain, an operand can be read again only if it is a name.
                for at, middle in enumerate(rights[:-1], 1):
                    inspect = _inspection(middle, signs[at], rights[at])
                    if inspect and isinstance(middle, ast.Name):
                        node.comparators[at] = _call(inspect, middle, rights[at])
            case ast.BinOp(left, sign, right) if isinstance(sign, _SET_OPERATORS):
                if _may_be_sets(left, right):
                    node.left, node.right = _through(pair, left, right)
            case ast.Attribute(_, name, ast.Load()) if name in _TAKE_A_KEY | _TAKE_KEYS:
                return ast.copy_location(_call(method, node), node)
        return ast.fix_missing_locations(node) if isinstance(node, ast.stmt) else node

    @staticmethod
    def _changes_set(node: ast.AugAssign) -> bool:
        is_slice = any(isinstance(each, ast.Slice) for each in ast.walk(node.target))
        return isinstance(node.op, _SET_OPERATORS) and _may_be_sets(node.value) and not is_slice

    def _guard_change(self, node: ast.AugAssign) -> ast.AugAssign:
        """Guards `a -= b`, whose target must be evaluated only once."""
        target, old = node.target, _call(held)
        self.generic_visit(target)
        match target:
            case ast.Name(name):
                old = ast.Name(name, ast.Load())
            case ast.Subscript(container, key):
                target.value = _call(hold, _named(changed_item), container, key)
                target.slice = _call(held)
            case ast.Attribute(owner, name):
                target.value = _call(changed_attribute, owner, ast.Constant(name))
        node.value = _call(pair, old, self.visit(node.value))
        return ast.fix_missing_locations(node)


def guarded(tree: ast.Module, variables: dict[str, Any]) -> ast.Module:
    """Adds the guard to a cell that will run with these global variables."""
    variables[_ALIAS] = sys.modules[__name__]
    return _Guard().visit(tree)  # type: ignore[no-any-return]


def guard_ipython(shell: Any = None) -> None:
    """In IPython, guards the rest of the running cell and all later ones."""
    shell = shell or getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if shell is None or any(type(each).__module__ == __name__ for each in shell.ast_transformers):
        return
    shell.ast_transformers.append(_Guard())
    # The built-in outlasts `%reset`. The global goes along when a function is pickled.
    vars(builtins)[_ALIAS] = sys.modules[__name__]
    shell.push({_ALIAS: sys.modules[__name__]}, interactive=False)
    frame: FrameType | None = sys._getframe()
    while frame := frame and frame.f_back:
        if frame.f_code.co_name == "run_ast_nodes":  # which compiles one statement at a time
            for statement in frame.f_locals.get("nodelist", ()):
                _Guard().visit(statement)
