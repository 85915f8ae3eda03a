"""Explains `thing.name`, where the thing has no such name."""

import ast
from typing import Any

from cardgames import Card, tasks
from cardgames.rules.game import Event
from cardgames_site.explainer import names, values
from cardgames_site.explainer.place import UNKNOWN, Place
from cardgames_site.explainer.wording import SEQUENCES, in_words, kind_of, nearest, sentence

_TRANSLATED = {
    "suit": "farge färg color colour sort type",
    "rank": "valør valör verdi värde value number nummer tall tal",
    "points": "poeng poäng score",
    "hand": "hånd hånden handen cards kort",
    "trick": "stikk stick table bord",
    "legal_moves": "legal moves legal_cards lovlige lovlige_trekk tillåtna",
    "taking_card": "taking winner highest",
    "history": "historie historia historikk",
    "player": "spiller spelare seat",
    "seat": "spiller spelare player",
    "wanted": "valør valör want card kort",
    "name": "navn namn",
    "check": "sjekk kolla kontrollera test",
    "append": "add push put legg_til lägg_till",
    "add": "append push",
    "count": "tell räkna antall antal",
    "index": "find indexof",
    "remove": "delete fjern",
    "upper": "touppercase uppercase",
    "lower": "tolowercase lowercase",
}
# What to write for a method that other languages have.
_INSTEAD = {
    "len({})": "length len size lengde längd",
    "max({})": "max highest",
    "min({})": "min lowest",
    "sum({})": "sum",
    "sorted({})": "sorted",
    "{}[0]": "first første första",
    "{}[-1]": "last siste sista",
    "… in {}": "contains includes has",
}
_CHANGING = ("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort", "add")


def explain(place: Place) -> str | None:
    node = place.node.target if isinstance(place.node, ast.AugAssign) else place.node
    if not isinstance(node, ast.Attribute):
        return None
    owner, name, thing = place.operand(node.value), node.attr, place.value(node.value)
    if not isinstance(node.ctx, ast.Load):
        return sentence("read_only", code=place.code(node))
    if thing is UNKNOWN:
        thing = getattr(place.error, "obj", None)
    kind = kind_of(thing)
    words = {"code": owner, "kind": in_words(kind), "name": name}
    if kind == "none" or (kind == "function" and not isinstance(thing, type)):
        return values.about(place, node.value, kind)
    if kind == "task" and name in tasks.__all__:
        return sentence("dot_for_comma", name=name)
    if meant := names.translation(name, _own(thing)) or nearest(name, dir(thing), 0.8):
        return sentence("near_attribute", **words, meant=f"{owner}.{meant}")
    if said := _on_a_collection(thing, words):
        return said
    if kind == "text" and name in dir(Card):
        return sentence("text_not_card", **words)
    if kind in ("suit", "rank", "number") and name in ("suit", "rank", "points"):
        return sentence("not_a_whole_card", **words)
    for inner in _members(thing):
        if kind != "view" and name in _members(getattr(thing, inner)):
            return sentence("near_attribute", **words, meant=f"{owner}.{inner}.{name}")
    if isinstance(thing, Event):
        for other in Event.__subclasses__():
            if name in _members(other) and other.__module__ == type(thing).__module__:
                return sentence("other_event", **words, event=other.__name__)
    if other_owner := names.owner_of(place, name):
        return sentence("near_attribute", **words, meant=f"{other_owner}.{name}")
    if name in _CHANGING and kind != "other":
        return sentence("not_a_list_to_change", **words)
    if meant := nearest(name, dir(thing), 0.7):
        return sentence("near_attribute", **words, meant=f"{owner}.{meant}")
    if type(thing).__module__.startswith("cardgames.") and kind != "cards":
        return sentence("choose_attribute", **words, names=_members(thing)[:20])
    return sentence("no_attribute", **words)


def _own(thing: object) -> dict[str, str]:
    return {name: words for name, words in _TRANSLATED.items() if name in dir(thing)}


def _members(thing: Any) -> list[str]:
    """Returns the fields of one of the package's objects."""
    if isinstance(thing, Card):
        return ["suit", "rank", "points"]
    return [name for name in getattr(thing, "__dataclass_fields__", ()) if name[0] != "_"]


def _on_a_collection(thing: Any, words: dict[str, str]) -> str | None:
    kind, owner, name = kind_of(thing), words["code"], words["name"]
    if kind not in (*SEQUENCES, "text", "set", "dict"):
        return None
    if instead := names.translation(name, _INSTEAD):
        return sentence("near_attribute", **words, meant=instead.format(owner))
    if kind == "dict" and name in thing:
        return sentence("near_attribute", **words, meant=f'{owner}["{name}"]')
    if kind not in SEQUENCES:
        return None
    if name == "shuffle":
        return sentence("shuffle", **words)
    if name in _CHANGING:
        if type(thing) is tuple and not thing and owner.isidentifier():
            return sentence("empty_tuple", **words)
        key = "sort" if name == "sort" else "unchangeable"
        return sentence(key, **words)
    if name in dir(thing[0] if thing else Card):
        return sentence("one_of_many", **words)
    return None
