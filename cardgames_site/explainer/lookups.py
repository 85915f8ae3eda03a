"""Explains errors with `[ ]`, with keys, and with several names on the left of `=`."""

import ast
import inspect

from cardgames_site.explainer import values
from cardgames_site.explainer.place import UNKNOWN, Place
from cardgames_site.explainer.wording import SEQUENCES, in_words, nearest, sentence


def _subscript(place: Place) -> ast.Subscript | None:
    node = place.node.target if isinstance(place.node, ast.AugAssign) else place.node
    return node if isinstance(node, ast.Subscript) else None


def not_indexable(place: Place) -> str | None:
    node = _subscript(place)
    if not node or not place.says("not subscriptable"):
        return None
    [kind] = place.kinds(node.value)
    code, inside = place.operand(node.value), place.code(node.slice)
    thing, index = place.value(node.value), place.value(node.slice)
    if callable(thing):
        is_a_place = isinstance(node.slice, ast.Slice) or type(index) is int
        if is_a_place and not values.needs_arguments(thing):
            return sentence("not_called", code=code, meant=f"{code}()[{inside}]")
        if not is_a_place or code == "range" or inspect.isfunction(thing):
            return values.missing_owner(place, node.value) or sentence(
                "round_brackets", code=code, meant=f"{code}({inside.replace(':', ', ')})"
            )
    if isinstance(index, str) and index in dir(thing):
        return sentence("dot_not_brackets", meant=f"{code}.{index}")
    if kind in ("none", "function", "view"):
        return values.about(place, node.value, kind)
    if kind == "set" or hasattr(thing, "__iter__"):
        return sentence("no_places", code=code, meant=f"list({code})[{inside}]")
    return sentence("one_thing", code=code, kind=in_words(kind), inside=inside)


def wrong_index(place: Place) -> str | None:
    node = _subscript(place)
    if not node or not place.says("indices must be"):
        return None
    code, index = place.operand(node.value), node.slice
    if isinstance(index, ast.Tuple):
        meant = f"{code}[{':'.join(map(place.code, index.elts))}]"
        return sentence("slice_colon", meant=meant)
    if isinstance(index, ast.Constant) and isinstance(index.value, float) and index.value % 1:
        return sentence("slice_colon", meant=f"{code}[{place.code(index).replace('.', ':')}]")
    parts = [index.lower, index.upper, index.step] if isinstance(index, ast.Slice) else [index]
    for part in parts:
        if part and place.kind(part) not in ("number", "bool"):
            if said := values.whole_number(place, part):
                return said
            value, items = place.value(part), place.value(node.value)
            if isinstance(part, ast.Name) and any(value is item for item in items):
                return sentence("already_the_item", code=part.id, list=code)
            return sentence("index_not_number", **place.what(part), list=code)
    return None


def unchangeable(place: Place) -> str | None:
    if not place.says("support item (assignment|deletion)"):
        return None
    node = _subscript(place)
    changed = node.value if node else next(iter(place.operands()), None)
    if changed is None:
        return None
    kind = place.kind(changed)
    if kind == "text":
        return sentence("text_unchangeable", code=place.code(changed))
    if kind in SEQUENCES:
        return sentence("unchangeable", code=place.code(changed))
    if kind == "none":
        return values.about(place, changed, kind)
    return sentence("not_a_list_to_change", **place.what(changed))


def unpacking(place: Place) -> str | None:
    if not place.says("unpack") or not isinstance(place.node, ast.Tuple | ast.List):
        return None
    targets, parent = place.node.elts, place.parent()
    words = {"code": place.code(), "count": len(targets)}
    if not isinstance(parent, ast.Assign):
        if isinstance(parent, ast.For | ast.comprehension) and len(targets) == 2:
            over = place.operand(parent.iter)
            if place.kind(parent.iter) == "dict":
                return sentence("loop_over_pairs", meant=f"{over}.items()")
            return sentence("loop_with_one_name", meant=f"enumerate({over})")
        return sentence("unpack", **words)
    given = place.value(parent.value)
    if hasattr(given, "__len__"):
        return sentence("unpack_count", **words, given=len(given))
    if isinstance(place.error, TypeError):
        return sentence("unpack_count", **words, given=1)
    return sentence("unpack", **words)


def missing(place: Place) -> str | None:
    """Explains a place, a key or an item that is not there."""
    match place.error, _subscript(place) or place.node:
        case IndexError(), ast.Subscript(owner, index):
            items, code = place.value(owner), place.code(owner)
            if items is UNKNOWN:
                return sentence("no_such_place", code=code)
            if not len(items):
                return _empty(place, owner)
            if _is_stored(place) and place.value(index) == len(items):
                return sentence("append_instead", code=code)
            return sentence("past_the_end", code=code, last=len(items) - 1)
        case KeyError(), ast.Subscript(owner, index):
            key, items = place.error.args[0], place.value(owner)
            texts = (
                [each for each in items if isinstance(each, str)] if items is not UNKNOWN else []
            )
            words = {"code": place.operand(owner), "index": place.code(index)}
            if isinstance(key, str) and (meant := nearest(key, texts)):
                return sentence("near_key", **words, key=key, meant=meant)
            return sentence("no_key", **words, key=repr(key).replace("'", '"'))
        case IndexError(), ast.Call(ast.Attribute(owner, "pop")):
            if not place.value(owner):
                return _empty(place, owner)
            return sentence("no_such_place", code=place.code(owner))
        case ((IndexError() | ValueError()), ast.Call(_, [given])) if place.says("empty"):
            if not place.says("range"):
                return _empty(place, given)
        case ((KeyError() | ValueError()), ast.Call(ast.Attribute(owner, name), [item])):
            if name in ("remove", "index", "pop"):
                return sentence("not_in_it", item=place.code(item), code=place.code(owner))
    return None


def _is_stored(place: Place) -> bool:
    return isinstance(place.node, ast.Subscript) and isinstance(place.node.ctx, ast.Store)


def _empty(place: Place, node: ast.expr) -> str:
    match node:
        case ast.Name() | ast.Attribute():
            key = "append_instead" if _is_stored(place) else "empty"
            return sentence(key, code=place.code(node))
    return sentence("nothing_chosen", code=place.code(node))
